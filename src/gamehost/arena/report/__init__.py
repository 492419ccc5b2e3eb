"""The result of a run, as text, JSON or CSV."""
