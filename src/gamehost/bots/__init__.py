"""Bots that are programs: starting them, talking to them and ending them."""
