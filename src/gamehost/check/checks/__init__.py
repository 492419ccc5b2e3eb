"""The conformance checks. Each looks at one random game, and raises `Finding` at a fault."""
