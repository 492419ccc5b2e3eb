"""Records: their format, writing and replaying them, and the games in the home folder."""
