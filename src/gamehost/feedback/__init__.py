"""What each entrant of a run may be told about their own bot."""
