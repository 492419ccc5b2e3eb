"""The scorecards on Yatz's screen."""

from collections.abc import Mapping, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from gamehost.widgets import GOLD, MUTED, Page, beside, stack
from gamehost_yatz.messages import YatzView
from gamehost_yatz.scoring import SLOTS, UPPER, UPPER_TARGET, Card

TITLES = {slot: slot.capitalize().replace("-", " ") for slot in SLOTS} | {
    "three-kind": "3 of a kind",
    "four-kind": "4 of a kind",
}
_SHORT_TITLES = TITLES | {"small-straight": "Sm straight", "large-straight": "Lg straight"}
_CURSOR = "bold #000000 on #ffd75f"


def par(slot: str) -> int:
    """Three of each face make the bonus exactly."""
    return 3 * (UPPER.index(slot) + 1)


def par_words(card: Card) -> str:
    lead = _lead(card)
    standing = f"{abs(lead)} {'above' if lead > 0 else 'below'} par" if lead else "at par"
    return f"Upper half {sum(card[slot] or 0 for slot in UPPER)} of {UPPER_TARGET}, {standing}"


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


def scorecard(
    view: YatzView, seat: int, offers: Mapping[str, int], cursor: int | None, width: int
) -> Text:
    """The two halves side by side. What the dice would add to a slot has a plus sign."""
    card = view["scorecards"][seat]
    titles, upper_width, lower_width = (TITLES, 10, 14) if width >= 46 else (_SHORT_TITLES, 8, 11)
    lines = [
        _slot_line(
            f"{number + 1:2} {titles[slot]:{upper_width if slot in UPPER else lower_width}}",
            card[slot],
            offers.get(slot),
            number == cursor,
        )
        for number, slot in enumerate(SLOTS)
    ]
    parts, lead = view["subtotals"][seat], _lead(card)
    standing = f"{parts['upper']}/{UPPER_TARGET}, par {lead:+}".replace("par +0", "at par")
    if parts["upper_bonus"]:
        standing = f"{parts['upper']}, bonus {parts['upper_bonus']}"
    upper = [*lines[: len(UPPER)], Text(f"{standing} ".rjust(upper_width + 9), MUTED)]
    return beside(Text("\n").join(upper), Text("\n").join(lines[len(UPPER) :]), gap=2)


def totals(view: YatzView, names: Sequence[str], width: int) -> Text:
    if len(names) == 1:
        return Text(par_words(view["scorecards"][0]), MUTED)
    room = width // len(names) - 5
    pairs = zip(names, view["totals"], strict=True)
    return Text("  ").join(Text.assemble(name[:room], (f" {total}", GOLD)) for name, total in pairs)


def whole_card(view: YatzView, names: Sequence[str]) -> Page:
    grid = _grid(names, "bold")
    for number, slot in enumerate(SLOTS, 1):
        points = ("·" if card[slot] is None else str(card[slot]) for card in view["scorecards"])
        grid.add_row(f"{number:2} {_SHORT_TITLES[slot]}", *points)
    _add_sums(grid, view, "bold", "bold")
    return Page("The whole card", grid)


def ending(
    view: YatzView, names: Sequence[str], seat: int, width: int, height: int
) -> RenderableType:
    grid = _grid(names, "bold")
    _add_sums(grid, view, "", GOLD)
    spacer = [""] if height >= 18 else []
    title = Text(f"The last dice: {' '.join(map(str, view['dice']))}", MUTED)
    return stack(title, *spacer, scorecard(view, seat, {}, None, width), "", grid)


def _slot_line(title: str, written: int | None, offer: int | None, is_chosen: bool) -> Text:
    if offer is None:
        value = ("·" if written is None else str(written)).rjust(4), "bold"
    else:
        value = f"+{offer}".rjust(4), GOLD if offer else MUTED
    if is_chosen:
        return Text(f"▸{title}{value[0]} ", _CURSOR)
    return Text.assemble(" ", (title, MUTED if offer is None else ""), value, " ")


def _lead(card: Card) -> int:
    return sum(points - par(slot) for slot in UPPER if (points := card[slot]) is not None)


def _grid(names: Sequence[str], style: str) -> Table:
    grid = Table.grid(padding=(0, 1 if len(names) > 3 else 3))
    grid.add_column(no_wrap=True)
    for _ in names:
        grid.add_column(justify="right", min_width=3, max_width=9, overflow="crop")
    grid.add_row("", *(Text(name, style, no_wrap=True) for name in names))
    return grid


def _add_sums(grid: Table, view: YatzView, style: str, last_style: str) -> None:
    rows = list(zip(*(sums(view, seat) for seat in range(len(view["totals"]))), strict=True))
    for row in rows:
        cells = (str(points) for _, points in row)
        grid.add_row(row[0][0], *cells, style=last_style if row is rows[-1] else style)
