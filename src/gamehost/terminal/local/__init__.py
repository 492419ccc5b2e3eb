"""The terminal that this process was started in. Only here are its streams and signals touched."""
