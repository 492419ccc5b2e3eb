"""The scorecards on Yatz's screen."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from gamehost import Event
from gamehost.widgets import GOLD, MUTED, beside, stack, tappable
from gamehost_yatz.scoring import SLOTS, UPPER, UPPER_BONUS, UPPER_TARGET, Card
from gamehost_yatz.types import YatzView

TITLES = {
    slot: slot.capitalize().replace("-kind", " of a kind").replace("-", " ") for slot in SLOTS
}
_SHORT_TITLES = TITLES | {
    "three-kind": "Three alike",
    "four-kind": "Four alike",
    "small-straight": "Sm straight",
    "large-straight": "Lg straight",
}
_CURSOR = "bold #000000 on #ffd75f"


def par(slot: str) -> int:
    """Three of each face make the bonus exactly."""
    return 3 * (UPPER.index(slot) + 1)


def par_words(card: Card) -> str:
    """How the upper half stands for the bonus."""
    lead = sum(points - par(slot) for slot in UPPER if (points := card[slot]) is not None)
    return f"{abs(lead)} {'above' if lead > 0 else 'below'} par" if lead else "at par"


def sums(view: YatzView, seat: int) -> list[tuple[str, int]]:
    parts = view["subtotals"][seat]
    has_extra = any(each["yatz_bonus"] for each in view["subtotals"])
    return [
        ("Upper total", parts["upper"]),
        ("Bonus", parts["upper_bonus"]),
        ("Lower total", parts["lower"]),
        *([("Yatz bonus", parts["yatz_bonus"])] if has_extra else []),
        ("Grand total", view["totals"][seat]),
    ]


def with_score(view: YatzView, score: Event) -> YatzView:
    """The view as a score leaves it, before the next roll."""
    after, seat, slot = deepcopy(view), score["seat"], score["slot"]
    card = after["scorecards"][seat]
    card[slot] = (card[slot] or 0) + score["points"]
    after["totals"][seat] = score["total"]
    sums = after["subtotals"][seat]
    sums["upper"] = sum(card[slot] or 0 for slot in UPPER)
    sums["upper_bonus"] = UPPER_BONUS * (sums["upper"] >= UPPER_TARGET)
    return after


def scorecard(
    view: YatzView,
    seat: int,
    offers: Mapping[str, int],
    cursor: int | None,
    width: int,
    has_taps: bool = False,
) -> Text:
    """The two halves side by side. What the dice would add to a slot has a plus sign."""
    card = view["scorecards"][seat]
    titles, upper_width, lower_width = (TITLES, 11, 15) if width >= 46 else (_SHORT_TITLES, 8, 11)
    lines = [
        _slot_line(
            f"{number + 1:2} {titles[slot]:{upper_width if slot in UPPER else lower_width}}",
            card[slot],
            offers.get(slot),
            number == cursor,
        )
        for number, slot in enumerate(SLOTS)
    ]
    taps = [slot if has_taps and slot in offers else None for slot in SLOTS]
    lines = list(map(tappable, lines, taps))
    parts = view["subtotals"][seat]
    standing = f"bonus {parts['upper_bonus']}" if parts["upper_bonus"] else par_words(card)
    if width >= 46:
        standing = f"{parts['upper']}/{UPPER_TARGET}, {standing}"
    upper = [*lines[: len(UPPER)], Text(f"{standing} ".rjust(upper_width + 9), MUTED)]
    return beside(Text("\n").join(upper), Text("\n").join(lines[len(UPPER) :]), gap=2)


def totals(view: YatzView, names: Sequence[str], width: int) -> Text:
    if len(names) == 1:
        return Text()
    room = (width + 1) // len(names) - 5
    if room < 3:
        return Text.assemble("Totals ", ("  ".join(map(str, view["totals"])), GOLD))
    pairs = zip(names, view["totals"], strict=True)
    parts = [Text.assemble(_squeezed(name, room), (f" {total}", GOLD)) for name, total in pairs]
    return Text("  " if room > 5 else " ").join(parts)


@dataclass
class WholeCard:
    """Every player's card, fitted to whatever width it is given."""

    view: YatzView
    names: Sequence[str]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        is_wide = options.max_width >= 60
        titles = TITLES if is_wide else _SHORT_TITLES
        grid, cards = _grid(self.names, options.max_width - 4 * is_wide), self.view["scorecards"]
        for number, slot in enumerate(SLOTS, 1):
            points = ("·" if card[slot] is None else str(card[slot]) for card in cards)
            grid.add_row(f"{number:2} {titles[slot]}", *points)
        _add_sums(grid, self.view, "bold", "bold")
        yield grid


def ending(
    view: YatzView, names: Sequence[str], seat: int, width: int, height: int
) -> RenderableType:
    grid = _grid(names, width)
    _add_sums(grid, view, "", GOLD)
    spacer = [""] if height >= 18 else []
    last_dice = f"The last dice: {' '.join(map(str, view['dice']))}"
    title = Text(last_dice if names[seat] == "You" else f"{names[seat]}'s card", MUTED)
    return stack(title, *spacer, scorecard(view, seat, {}, None, width), *spacer, grid)


def _slot_line(title: str, written: int | None, offer: int | None, is_chosen: bool) -> Text:
    if offer is None:
        value = ("·" if written is None else str(written)).rjust(4), "bold"
    else:
        value = f"+{offer}".rjust(4), GOLD if offer else MUTED
    if is_chosen:
        return Text(f"▸{title}{value[0]} ", _CURSOR)
    return Text.assemble(" ", (title, MUTED if offer is None else ""), value, " ")


def _grid(names: Sequence[str], width: int) -> Table:
    room = min((width - 15) // len(names), 12)
    grid = Table.grid()
    grid.add_column(no_wrap=True)
    for _ in names:
        grid.add_column(justify="right", min_width=room, no_wrap=True)
    grid.add_row("", *(Text(_squeezed(name, room - 1), "bold") for name in names))
    return grid


def _squeezed(name: str, room: int) -> str:
    """The last letter stays, since it tells casual#2 from casual#3."""
    return name if len(name) <= room else name[: max(room - 1, 0)] + name[-1]


def _add_sums(grid: Table, view: YatzView, style: str, last_style: str) -> None:
    rows = list(zip(*(sums(view, seat) for seat in range(len(view["totals"]))), strict=True))
    for row in rows:
        cells = (str(points) for _, points in row)
        grid.add_row(row[0][0], *cells, style=last_style if row is rows[-1] else style)
