"""Perfect solitaire play, from tables that `solve` builds, and play to win at a table."""
