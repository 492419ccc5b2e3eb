"""Cutting a byte stream into lines, without ever holding an overlong one whole."""

from gamehost.core.limits import MAX_LINE_BYTES


class LineSplitter:
    """An overlong line comes out as soon as it passes the limit, cut short but still over it."""

    def __init__(self) -> None:
        self._pending = bytearray()
        self._skipping = False  # through the rest of a line that came out as too long

    def feed(self, chunk: bytes) -> list[bytes]:
        """The lines that `chunk` completes. An empty chunk is the end of input."""
        lines = (chunk or b"\n").split(b"\n")
        rest = lines.pop()
        if lines and self._skipping:
            del lines[0]
            self._skipping = False
        elif lines and self._pending:
            lines[0] = (bytes(self._pending) + lines[0]).removesuffix(b"\r")
            self._pending.clear()
        if rest and not self._skipping:
            self._pending += rest
            if len(self._pending) > MAX_LINE_BYTES + len(b"\r"):
                lines.append(bytes(self._pending))
                self._pending.clear()
                self._skipping = True
        return lines
