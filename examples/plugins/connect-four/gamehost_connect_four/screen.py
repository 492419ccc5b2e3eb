"""The rack, with a disc that the arrow keys move along the top."""

from rich.console import RenderableType
from rich.text import Text

from gamehost import Event
from gamehost.widgets import Key, Screen, disc, stack, tappable
from gamehost_connect_four.rules import COLUMNS, MARKS

DISCS = {"X": "bold #ffffff on #d70000", "O": "bold #000000 on #ffd700"}


class Rack(Screen):
    background = "#00005f"
    intro = "Be the first with four discs in a line: across, up or diagonally."

    def setup(self) -> None:
        self.cursor = COLUMNS // 2

    def point_at(self, move: str) -> None:
        self.cursor = int(move.split()[1]) - 1

    def describe(self, event: Event) -> str:
        return f"{self.names[event['seat']]} dropped a disc in column {event['column']}."

    def pause(self, event: Event) -> float:
        return 0 if event["seat"] == self.seat else 0.3

    def draw(self, width: int, height: int) -> RenderableType:
        held = " " * self.cursor + MARKS[self.seat] if self.legal else ""
        rows = [held.ljust(COLUMNS), *self.view["board"], "1234567"]
        return stack(Text("\n\n" if height > 16 else "\n").join(map(self._row, rows)))

    def summary(self) -> str:
        return "\n".join([f"You play {MARKS[self.seat]}.", *self.view["board"], "1234567"])

    def keys(self) -> list[Key]:
        if not self.legal:
            return []
        return [
            Key("left right", "choose", self._slide),
            Key("enter", "drop", f"drop {self.cursor + 1}"),
            Key("1 2 3 4 5 6 7", "drop there", lambda key: f"drop {key}"),
        ]

    def _slide(self, key: str) -> None:
        self.cursor = (self.cursor + (1 if key == "right" else -1)) % COLUMNS

    def _row(self, marks: str) -> Text:
        places = []
        for column, mark in enumerate(marks, 1):
            place = disc(mark, DISCS[mark]) if mark in DISCS else disc() if mark == "." else None
            places.append(tappable(place or f" {mark} ", f"drop {column}" if self.legal else None))
        return Text(" ").join(places)
