"""A plugin written against version 0.1.0, whose screen uses every widget. Never change it."""

from rich.text import Text

from gamehost import Game, IllegalMove
from gamehost.widgets import (
    GOLD,
    MUTED,
    WAIT,
    Key,
    Page,
    Screen,
    beside,
    button,
    cards,
    chips,
    dice,
    heading,
    stack,
    symbols,
)


class Pile(Game):
    """Take one or two. Whoever takes the last wins."""

    screen = "released_plugin:PileScreen"

    def setup(self):
        self.left, self.last = 5, None

    def legal(self):
        return ["one", "two"][: self.left]

    def play(self, move):
        self.left -= 1 + (move == "two")
        self.announce({"type": "take", "seat": self.turn, "move": move})
        self.last = self.turn
        self.turn = 1 - self.turn if self.left else None

    def view(self, seat):
        return {"left": self.left}

    def scores(self):
        return [int(seat == self.last and not self.left) for seat in range(2)]


class BrokenPile(Pile):
    """Refuses the moves that it lists, so `check` has a failure to report."""

    screen = None

    def play(self, move):
        raise IllegalMove("Never.")


class PileScreen(Screen):
    background = "#005f00"
    intro = "pile-intro"
    wait_help = "pile-wait"

    def setup(self):
        self.taken, self.turns, self.cursor = 0, 0, "one"
        for seat in self.unnamed_bots:
            self.names[seat] = "Robot"

    def see(self, event):
        self.taken += event["type"] == "take"
        self.bell = True

    def describe(self, event):
        return heading(f"{self.names[event['seat']]}-took-{event['move']}")

    def pause(self, event):
        return WAIT if self.taken == 1 else 0

    def begin_turn(self):
        self.turns += 1

    def draw(self, width, height):
        pieces = beside(cards(["Ah", None], boxed=[0], small=True), dice([3], small=True), gap=2)
        return stack(
            beside(pieces, button("pile-button", boxed=True)),
            chips(symbols("Td")),
            Text(f"left={self.view['left']} cursor={self.cursor} turns={self.turns}", GOLD),
            Text(f"seat={self.seat} over={self.over} revealed={len(self.revealed)}", MUTED),
            f"fits={width >= 40 and height >= 10} options={self.options is not None}",
        )

    def summary(self):
        return f"left={self.view['left']} plain={self.plain} {self.spell('Ah')}"

    def keys(self):
        if not self.legal:
            return []
        return [
            Key("1", "pile-one", "one"),
            Key("left right", "", self.point),
            Key("space", "take", lambda key: self.cursor),
            Key("p", "page", Page("Pile", "pile-page")),
            Key("x", "", self.refuse),
        ]

    def point(self, key):
        self.cursor = "two" if key == "right" else "one"

    def refuse(self, key):
        raise IllegalMove("pile-refusal")
