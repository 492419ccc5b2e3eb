"""A hint's reasons, themes and habits, in a person's words."""
