"""Guests in a browser: the page, its server, and a display that sends frames to it."""
