"""The game author's tools: scaffold, install and check."""
