"""The pictures on poker's screen."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Self

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gamehost import Event
from gamehost.widgets import GOLD, MUTED, Page, beside, cards, chips, stack, symbols
from gamehost_poker.hands import hand_name, in_order, strength
from gamehost_poker.screen_words import deed, pot_words

_EXAMPLES = {
    "Straight flush": "9h 8h 7h 6h 5h",
    "Four of a kind": "Qc Qd Qh Qs 3d",
    "Full house": "8c 8d 8s Kh Ks",
    "Flush": "Ad Jd 8d 4d 2d",
    "Straight": "9c 8d 7s 6h 5c",
    "Three of a kind": "7c 7h 7s Kd 2c",
    "Two pair": "Jh Js 4c 4d Ac",
    "Pair": "Kc Kh As 7d 3h",
    "High card": "Ks Jd 8c 5h 3s",
}


@dataclass
class Hand:
    """A hand as its events tell it. The view will not do: at a showdown it is of the next hand."""

    number: int
    dealer: int
    limit: int
    stacks: list[int]
    pot: int = 0
    owed: int = 0
    held: dict[int, list[str]] = field(default_factory=dict)
    drew: dict[int, int] = field(default_factory=dict)
    did: dict[int, str] = field(default_factory=dict)
    is_shown: bool = False
    result: str = ""

    @classmethod
    def dealt(cls, deal: Event) -> Self:
        stacks = list(deal["stacks"])
        return cls(deal["hand_number"], deal["dealer"], deal["limit"], stacks, 2 * deal["ante"])

    def see(self, event: Event, names: Sequence[str]) -> None:
        kind, seat = event["type"], event.get("seat", 0)
        if words := deed(event):
            self.did[seat] = words
        if kind in ("dealt", "replaced"):
            self.held[seat] = in_order(event["hand"])
        elif kind == "draw":
            self.drew[seat] = event["count"]
        elif kind in ("bet", "raise", "call"):
            paid = event["amount"] + (self.owed if kind == "raise" else 0)
            self.owed = 0 if kind == "call" else event["amount"]
            self.stacks[seat] -= paid
            self.pot += paid
        elif kind == "showdown":
            self.held, self.is_shown = dict(enumerate(map(in_order, event["hands"]))), True
        elif kind == "pot":
            self.owed = 0
            self.stacks, self.result = list(event["stacks"]), pot_words(event, names)


def table(
    hand: Hand,
    names: Sequence[str],
    seat: int,
    *,
    hands: int,
    marked: Collection[int] | None,
    prompt: Text,
    small: bool,
    is_last: bool,
) -> RenderableType:
    """`marked` holds the places of the cards to throw, and is None outside the draw."""
    rival = 1 - seat
    down: list[str | None] = [None] * 5
    labels: list[str] = []
    if marked is not None:
        labels = ["throw" if place in marked else str(place + 1) for place in range(5)]
    held, taps = hand.held.get(seat, down), "12345" if labels else ""
    own = cards(held, raised=marked or (), labels=labels, small=small, taps=taps)
    result = Text(f"Last hand: {hand.result}", MUTED) if is_last else Text(hand.result, GOLD)
    return stack(
        Text(f"Hand {hand.number}{f' of {hands}' if hands else ''} · limit ${hand.limit}", MUTED),
        _player(hand, names, rival),
        cards(hand.held.get(rival, down), small=small),
        _caption(hand, rival),
        "",
        _pot(hand),
        own,
        _caption(hand, seat),
        _player(hand, names, seat),
        *([] if labels else [result if hand.result else prompt]),
    )


def cut(event: Event, names: Sequence[str], seat: int) -> RenderableType:
    columns = [
        cards([event["cards"][each]]) + Text(f"\n{names[each]:^7}", "bold")
        for each in (seat, 1 - seat)
    ]
    dealer = event["dealer"]
    verdict = "A tie: cut again." if dealer is None else f"{names[dealer]} won the deal."
    return stack(
        Text("The cut: the higher card deals", MUTED),
        "",
        beside(*columns, gap=6),
        "",
        Text(verdict, GOLD),
    )


def offer(hand: Hand, names: Sequence[str], seat: int) -> RenderableType:
    """The question of higher stakes, which comes between hands."""
    return stack(
        Text(f"Before hand {hand.number}", MUTED),
        "",
        _player(hand, names, 1 - seat),
        _caption(hand, 1 - seat),
        "",
        Text(f"Double the limit, from ${hand.limit} to ${2 * hand.limit}?", GOLD),
        Text("Both must agree. The ante stays.", MUTED),
        "",
        "",
        _player(hand, names, seat),
    )


def ranking() -> Page:
    grid = Table.grid(padding=(0, 2))
    for name, example in _EXAMPLES.items():
        grid.add_row(Text(name, "bold"), chips(symbols(*example.split())))
        grid.add_row()
    return Page("Hands, best first", Group(grid, "Suits never rank. A-2-3-4-5 is a straight."))


def _player(hand: Hand, names: Sequence[str], seat: int) -> Text:
    line = Text.assemble((names[seat], "bold"), "  ", (f"${hand.stacks[seat]:,}", GOLD))
    if seat == hand.dealer:
        line.append("  dealer", MUTED)
    if (count := hand.drew.get(seat)) is not None:
        line.append("  drew " if count else "  stood pat", MUTED).append("●" * count, GOLD)
    return line


def _caption(hand: Hand, seat: int) -> Text:
    """What a hand is, if it can be seen, and otherwise what its player last did."""
    if seat in hand.held:
        return Text(hand_name(strength(hand.held[seat])).capitalize(), "bold")
    return Text(hand.did.get(seat, " ").capitalize(), "italic")


def _pot(hand: Hand) -> Text:
    return Text.assemble(
        (f" Pot ${hand.pot:,} ", "bold #000000 on #ffd75f"),
        (f"   To call ${hand.owed}", GOLD if hand.owed else MUTED),
    )
