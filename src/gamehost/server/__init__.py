"""The protocol, as it is served to the client of `serve` and to a program that is a guest."""
