"""The SSH transport: who gets in, and a connection as a terminal or as a program."""
