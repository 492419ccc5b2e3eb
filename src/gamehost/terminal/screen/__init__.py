"""Games, replays and the menu on the full screen."""
