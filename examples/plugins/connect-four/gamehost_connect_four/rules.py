"""The rules. The screen and the bot are named as text, so they load only when needed."""

from gamehost import Game, IllegalMove, View

COLUMNS, ROWS = 7, 6
MARKS = "XO"
MOVES = [f"drop {number}" for number in range(1, COLUMNS + 1)]


class ConnectFour(Game):
    """Drop discs into seven columns, and be the first with four in a line.

    `drop 4`, or just `4`, lets a disc fall to the lowest free place of column 4. Seat 0 plays X
    and seat 1 plays O. A line runs across, up or diagonally. A full board is a draw.
    """

    api_version = 3
    perfect_information = True
    screen = "gamehost_connect_four.screen:Rack"
    bots = {"alphabeta": "gamehost_connect_four.alphabeta:alphabeta"}
    encoding = "gamehost_connect_four.encoding:ConnectFourEncoding"

    def setup(self) -> None:
        self.columns = [""] * COLUMNS  # the marks in each, from the bottom
        self.winner: int | None = None

    def legal(self) -> list[str]:
        return [MOVES[x] for x, column in enumerate(self.columns) if len(column) < ROWS]

    def interpret(self, text: str) -> str | None:
        number = text.lower().removeprefix("drop").strip()
        if number not in list("1234567"):
            return None
        if f"drop {number}" not in self.legal():
            raise IllegalMove(f"Column {number} is full.")
        return f"drop {number}"

    def play(self, move: str) -> None:
        column = MOVES.index(move)
        self.columns[column] += MARKS[self.turn]
        self.announce({"type": "drop", "seat": self.turn, "column": column + 1})
        if self._makes_four(column, len(self.columns[column]) - 1):
            self.winner, self.turn = self.turn, None
        else:
            self.turn = 1 - self.turn if len("".join(self.columns)) < COLUMNS * ROWS else None

    def view(self, seat: int) -> View:
        rows = zip(*(column.ljust(ROWS, ".") for column in self.columns), strict=True)
        return {"board": ["".join(row) for row in rows][::-1]}

    def scores(self) -> list[int]:
        return [0, 0] if self.winner is None else [[1, -1], [-1, 1]][self.winner]

    def _makes_four(self, x: int, y: int) -> bool:
        columns, mark = self.columns, self.columns[x][y]
        if columns[x].endswith(mark * 4):
            return True
        for slope in (0, 1, -1):
            length = 1
            for step in (1, -1):
                i, j = x + step, y + step * slope
                while 0 <= i < COLUMNS and 0 <= j < len(columns[i]) and columns[i][j] == mark:
                    i, j, length = i + step, j + step * slope, length + 1
            if length >= 4:
                return True
        return False
