"""Picking a move by the cards, or the dice, that it names."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from gamehost.core.errors import IllegalMove
from gamehost.widgets.keys import Key
from gamehost.widgets.pieces import fan
from gamehost.widgets.shapes import shown_move


class CardPicker:
    """A hand with a cursor. Where a move names several cards, they are marked one by one.

    Make one for each turn, and pass `keys`, `on_tap` and `point_at` on to it.
    """

    def __init__(self, hand: Sequence[str | None], legal: Sequence[str] = ()) -> None:
        self._hand = list(hand)
        self.places: dict[str, set[int]] = {}
        for move in legal:
            places = self.places[move] = set()
            for word in move.split():
                free = [n for n, card in enumerate(hand) if card == word and n not in places]
                places.update(free[:1])
        self._named = {move: self._names(places) for move, places in self.places.items()}
        self.takes_several = any(len(places) > 1 for places in self.places.values())
        self.marked: set[int] = set()
        self._nth = 0  # of the moves that name the same cards
        self.cursor = min(self._offered(), default=0)

    @property
    def move(self) -> str | None:
        """The move that Enter would play."""
        moves = self.fitting()
        return moves[self._nth % len(moves)] if moves else None

    def draw(self, width: int) -> Text:
        """The fanned hand, with the cards that cannot be picked dimmed."""
        offered, places = self._offered(), range(len(self._hand))
        return fan(
            self._hand,
            width,
            raised=self._picked() & offered,
            dimmed=set(places) - offered if offered else (),
            cursor=self.cursor if self.takes_several else None,
            taps=[str(place) if place in offered else None for place in places],
        )

    def keys(self) -> list[Key]:
        """There are none if no move names a card."""
        if not self._offered():
            return []
        keys = [Key("left right", "choose", self._step)]
        if self.takes_several:
            mark = "unmark" if self.cursor in self.marked else "mark"
            keys += [Key("space", mark, self._mark), Key("up down", "", self._mark)]
            keys += [Key("escape", "unmark all" * bool(self.marked), self._unmark)]
        move = self.move
        keys += [Key("enter", shown_move(move or "")[:24], move or self._mark_next)]
        return keys + [Key("tab", "another move", self._next_move)] * (len(self.fitting()) > 1)

    def on_tap(self, name: str) -> str | None:
        """A card that is a whole move is played. Otherwise it is marked, or unmarked."""
        if name in map(str, self._offered()):
            self.cursor = int(name)
            if self.takes_several:
                self._mark(name)
            elif len(self.fitting()) == 1:
                return self.move
        return None

    def point_at(self, move: str) -> None:
        places = self.places.get(move, set())
        self.marked = set(places) if self.takes_several else set()
        self.cursor = min(places, default=self.cursor)
        self._nth = self.fitting().index(move) if move in self.fitting() else 0

    def _picked(self) -> set[int]:
        return self.marked if self.takes_several else {self.cursor}

    def _names(self, places: set[int]) -> Counter[str | None]:
        """Like cards, or dice of one face, stand for each other."""
        return Counter(self._hand[place] for place in places if place < len(self._hand))

    def fitting(self) -> list[str]:
        """The moves that name just what is picked."""
        picked = self._names(self._picked())
        return [move for move, names in self._named.items() if names == picked]

    def _offered(self) -> set[int]:
        marked = self._names(self.marked)
        named = [names for names in self._named.values() if marked.keys() <= names.keys()]
        more = {card for names in named if marked <= names for card in names - marked}
        return self.marked | {place for place, card in enumerate(self._hand) if card in more}

    def _step(self, key: str) -> None:
        step, size = (1 if key == "right" else -1), len(self._hand)
        self.cursor = min(self._offered(), key=lambda n: ((n - self.cursor) * step - 1) % size)

    def _mark(self, key: str) -> None:
        if self.cursor not in self._offered():
            raise IllegalMove("No move has that as well as those that are marked.")
        self.marked, self._nth = self.marked ^ {self.cursor}, 0

    def _mark_next(self, key: str) -> None:
        """Until the marks make a move, Enter adds to them."""
        if self.cursor not in self._offered() - self.marked:
            self.cursor = min(self._offered() - self.marked)
        self._mark(key)

    def _unmark(self, key: str) -> None:
        self.marked = set()

    def _next_move(self, key: str) -> None:
        self._nth += 1
