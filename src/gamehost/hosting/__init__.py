"""Starting a game, the link to a seat, and the table that several people share."""
