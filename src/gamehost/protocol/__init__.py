"""The JSON-lines protocol: its messages and their schemas. No I/O."""
