"""A player that counts cards: it infers the hidden ones, and plays each move out many times."""
