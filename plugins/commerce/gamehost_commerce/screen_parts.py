"""The pictures on Commerce's screen."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gamehost import Event
from gamehost.widgets import GOLD, MUTED, Page, beside, button, cards, chips, stack, symbols
from gamehost_commerce.hands import hand_name, strength
from gamehost_commerce.types import CommerceView

_KINDS = ("nothing", "a two-card point", "a three-card point", "a sequence", "a tricon")
_EXAMPLES = (
    ("Tricon", "8c 8d 8s", "three of a rank"),
    ("Sequence", "9h Th Jh", "three in a row, in one suit"),
    ("Three-card point", "As Js 4s", "three of a suit, added up: 25"),
    ("Two-card point", "Kd 9d 5c", "two of a suit, added up: 19"),
    ("Nothing", "Qc Qh 7s", "three suits, even with a pair"),
)
TAPS = ("hand 0", "hand 1", "hand 2", "widow 0", "widow 1", "widow 2", "knock")


def ranking() -> Page:
    grid = Table.grid(padding=(1, 2))
    for name, example, meaning in _EXAMPLES:
        grid.add_row(Text(name, "bold"), chips(symbols(*example.split())), meaning)
    return Page("Hands, best first", Group(grid, "\nAn ace counts 11, and a picture card 10."))


def tally(
    view: CommerceView, names: Sequence[str], revealed: Sequence[CommerceView], width: int
) -> Table:
    """Each player's name, wins and standing in this hand; with all cards up, its cards too."""
    grid = Table.grid()
    column = min(width // len(names), 12)
    for _ in names:
        grid.add_column(justify="center", width=column, no_wrap=True)
    grid.add_row(*(Text(name, "bold") for name in names))
    grid.add_row(*(Text(f"{won} won", GOLD if won else MUTED) for won in view["wins"]))
    grid.add_row(*(_standing(view, seat) for seat in range(len(names))))
    if revealed:
        spelled = (symbols(*seen["hand"]) for seen in revealed)
        grid.add_row(*(chips(text.replace(" ", " " * (len(text) < column))) for text in spelled))
    return grid


def table(
    title: str,
    players: RenderableType,
    view: CommerceView,
    owner: str,
    *,
    box: int | None,
    leaving: int | None,
    dealers_choice: str,
    prompt: str,
    small: bool,
) -> RenderableType:
    """`box` is on the widow once a card is `leaving` the hand. Place 3 is the Knock button.

    The `dealers_choice`, if any, boxes the three cards that it keeps.
    """
    boxed = [] if box is None else [box]
    taps = TAPS if boxed else ()
    on_hand, on_widow = (boxed, []) if leaving is None else ([], boxed)
    if dealers_choice:
        on_hand, on_widow = ([0, 1, 2], []) if dealers_choice == "keep-hand" else ([], [0, 1, 2])
    widow = cards(view["widow"], boxed=on_widow, small=small, taps=taps[3:6])
    hand = cards(
        view["hand"],
        boxed=on_hand,
        raised=[] if leaving is None else [leaving],
        small=small,
        taps=taps[:3],
    )
    drop = "\n" * (1 if small else 2)
    knock = button("Knock", boxed=box == 3, tap="knock") if box is not None else Text(" " * 9)
    return stack(
        Text(title, MUTED),
        players,
        *([] if small else [""]),
        beside(Text(f"{drop}{'Widow':>9}", MUTED), widow, " " * 9),
        "",
        beside(Text(f"{drop}\n{owner[:9]:>9}", MUTED), hand, Text(drop) + knock),
        Text(_capital(hand_name(strength(view["hand"]))), GOLD),
        prompt,
    )


def showdown(
    title: str, event: Event, names: Sequence[str], dealer: int, width: int, height: int
) -> RenderableType:
    is_roomy = width >= 46 and height >= 5 * ((len(names) + 1) // 2) + 4
    is_tall = width >= 40 and height >= 3 * len(names) + 7  # as a phone is
    seats = [_shown_hand(event, seat, name, is_roomy, is_tall) for seat, name in enumerate(names)]
    if is_roomy:
        rows = [beside(*seats[first : first + 2], gap=2) for first in range(0, len(seats), 2)]
    else:
        rows = [Text("\n").join(seats)]
    spare = height - sum(row.plain.count("\n") + 1 for row in rows) - 4
    gap = [Text()] if spare > len(rows) else []
    reason = Text(verdict(event, names, dealer).replace(": ", ":\n"), GOLD, justify="center")
    spaced = [part for row in rows for part in (row, *gap)]
    return stack(Text(f"{title}: the showdown", MUTED), *gap, *spaced, reason)


def _shown_hand(event: Event, seat: int, name: str, is_roomy: bool, is_tall: bool) -> Text:
    has_won = seat == event["winner"]
    who = Text.assemble(
        (f"★ {name}", GOLD) if has_won else (name, "bold"), (f"  {event['wins'][seat]} won", MUTED)
    )
    hand, worth = event["hands"][seat], Text(_capital(event["names"][seat]), GOLD * has_won)
    if is_tall and not is_roomy:
        return beside(cards(hand, small=True), Text("\n").join([who, worth]))
    if not is_roomy:
        return Text.assemble(chips(symbols(*hand).ljust(12)), who, "\n", " " * 12, worth)
    lines = [who, *cards(hand, small=True).split(), worth]
    return Text("\n").join(_centred(line, 22) for line in lines)


def _centred(line: Text, width: int) -> Text:
    spare = max(width - line.cell_len, 0)
    return Text.assemble(" " * (spare // 2), line, " " * (spare - spare // 2))


def verdict(event: Event, names: Sequence[str], dealer: int) -> str:
    """Who won the hand, and why."""
    winner, best = event["winner"], event["best"]
    cause = "The swaps ran out. " if event["cause"] == "max_swaps" else ""
    won = f"{cause}{names[winner]} won"
    if len(best) > 1:
        others = " and ".join(names[seat] for seat in best if seat != winner)
        rule = "the dealer" if winner == dealer else "the first after the dealer"
        return f"{won}, level with {others}: a tie goes to {rule}."
    top, second = sorted((strength(hand) for hand in event["hands"]), reverse=True)[:2]
    kind, other_kind = _KINDS[top // 100], _KINDS[second // 100]
    if kind != other_kind:
        return f"{won}: {kind} beats {other_kind}."
    return f"{won} with the higher {kind[2:]}: {_value(top)} beats {_value(second)}."


def _value(hand_strength: int) -> str:
    return hand_name(hand_strength).split()[-1]


def _standing(view: CommerceView, seat: int) -> Text:
    if seat in view["knocked"]:
        return Text.assemble(("knocked", "bold #000000 on #ffd75f"))
    return Text("dealer" if seat == view["dealer"] else " ", MUTED)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
