"""Frames, keys and pages for any terminal. It knows nothing about games."""
