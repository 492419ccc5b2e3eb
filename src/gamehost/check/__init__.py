"""`gamehost check`: the conformance suite for any game."""
