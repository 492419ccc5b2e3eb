"""The rules. The screen and the bot are named as text, so they load only when needed."""

from gamehost import Game, IllegalMove, View

COLUMNS, ROWS = 7, 6
MARKS = "XO"


class ConnectFour(Game):
    """Drop discs into seven columns, and be the first with four in a line.

    `drop 4`, or just `4`, lets a disc fall to the lowest free place of column 4. Seat 0 plays X
    and seat 1 plays O. A line runs across, up or diagonally. A full board is a draw.
    """

    screen = "gamehost_connect_four.screen:Rack"
    bots = {"search": "gamehost_connect_four.search:search"}
    default_bot = "search"
    adviser = "gamehost_connect_four.search:advise"

    def setup(self) -> None:
        self.columns = [""] * COLUMNS  # the marks in each, from the bottom
        self.winner: int | None = None

    def legal(self) -> list[str]:
        return [f"drop {n}" for n, column in enumerate(self.columns, 1) if len(column) < ROWS]

    def interpret(self, text: str) -> str | None:
        number = text.lower().removeprefix("drop").strip()
        if number not in list("1234567"):
            return None
        if f"drop {number}" not in self.legal():
            raise IllegalMove(f"Column {number} is full.")
        return f"drop {number}"

    def play(self, move: str) -> None:
        column = int(move.split()[1]) - 1
        self.columns[column] += MARKS[self.turn]
        self.announce({"type": "drop", "seat": self.turn, "column": column + 1})
        if self._makes_four(column, len(self.columns[column]) - 1):
            self.winner, self.turn = self.turn, None
        else:
            self.turn = 1 - self.turn if self.legal() else None

    def view(self, seat: int) -> View:
        rows = reversed(range(ROWS))
        return {"board": ["".join(self._at(x, y) for x in range(COLUMNS)) for y in rows]}

    def scores(self) -> list[int]:
        return [0, 0] if self.winner is None else [[1, -1], [-1, 1]][self.winner]

    def imagine(self, seat: int, view: View) -> None:
        """Nothing is hidden, so the view is the whole game."""
        columns = zip(*reversed(view["board"]), strict=True)
        self.columns = ["".join(column).rstrip(".") for column in columns]

    def _at(self, x: int, y: int) -> str:
        return self.columns[x][y] if 0 <= x < COLUMNS and 0 <= y < len(self.columns[x]) else "."

    def _makes_four(self, x: int, y: int) -> bool:
        return any(
            self._at(x, y) * 4 in "".join(self._at(x + n * dx, y + n * dy) for n in range(-3, 4))
            for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
        )
