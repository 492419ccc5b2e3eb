"""The JSON-lines protocol: its messages, its state machine and its stdio loop."""
