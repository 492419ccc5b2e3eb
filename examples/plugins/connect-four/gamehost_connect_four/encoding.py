"""The game as numbers, which is all that `gamehost.rl` needs."""

from gamehost import View
from gamehost.rl import Encoding
from gamehost_connect_four.rules import COLUMNS, MARKS, ROWS


class ConnectFourEncoding(Encoding):
    """An action is a column. A seat sees its own discs, then the other's, from the top left."""

    actions = COLUMNS
    features = 2 * ROWS * COLUMNS

    def action(self, move: str, view: View) -> int:
        return int(move.split()[1]) - 1

    def observe(self, view: View) -> list[bool]:
        marks = MARKS[self.seat], MARKS[1 - self.seat]
        return [cell == mark for mark in marks for row in view["board"] for cell in row]
