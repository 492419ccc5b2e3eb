"""Screens, keys and plain mode: all that a person sees of a game."""
