"""Games, replays and the menu line by line: for pipes and screen readers."""
