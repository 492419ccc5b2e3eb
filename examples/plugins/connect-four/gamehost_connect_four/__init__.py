"""Connect Four for gamehost."""

from gamehost_connect_four.rules import ConnectFour

__all__ = ["ConnectFour"]
