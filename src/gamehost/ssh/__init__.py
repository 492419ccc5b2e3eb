"""Guests on other computers: their invitations, and a connection as a terminal or a client."""
