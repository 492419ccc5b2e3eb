"""The pictures on Commerce's screen."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from gamehost import Event
from gamehost.widgets import GOLD, MUTED, beside, button, cards, chips, stack, symbols
from gamehost_commerce.hands import hand_name, strength
from gamehost_commerce.messages import CommerceView

_KINDS = ("nothing", "a two-card point", "a three-card point", "a sequence", "a tricon")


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
    prompt: str,
    small: bool,
) -> RenderableType:
    """`box` is on the widow once a card is `leaving` the hand. Place 3 is the Knock button."""
    boxed = [] if box is None else [box]
    widow = cards(view["widow"], boxed=boxed if leaving is not None else [], small=small)
    hand = cards(
        view["hand"],
        boxed=boxed if leaving is None else [],
        raised=[] if leaving is None else [leaving],
        small=small,
    )
    drop = "\n" * (1 if small else 2)
    knock = button("Knock", boxed=box == 3) if box is not None else Text(" " * 9)
    return stack(
        Text(title, MUTED),
        players,
        *([] if small else [""]),
        beside(Text(f"{drop}{'Widow':>9}", MUTED), widow, " " * 9),
        beside(Text(f"{drop}\n{owner[:9]:>9}", MUTED), hand, Text(drop) + knock),
        Text(_capital(hand_name(strength(view["hand"]))), GOLD),
        prompt,
    )


def showdown(
    title: str, event: Event, names: Sequence[str], dealer: int, width: int, height: int
) -> RenderableType:
    has_room = height >= 3 * len(names) + 4 and width >= 46
    grid = Table.grid(padding=(0, 1))
    for seat, name in enumerate(names):
        style = GOLD if seat == event["winner"] else ""
        hand, worth = event["hands"][seat], _capital(event["names"][seat])
        mark = "★" if seat == event["winner"] else " "
        who = Text.assemble((name, style or "bold"), (f"  {event['wins'][seat]} won", MUTED))
        about = who + Text.assemble("\n", (worth, style))
        if has_room:
            grid.add_row(Text(f"\n{mark}", GOLD), cards(hand, small=True), Text("\n") + about)
        else:
            grid.add_row(Text(mark, GOLD), chips(symbols(*hand)), about)
    reason = Text(verdict(event, names, dealer), GOLD, justify="center")
    spacer = [""] if height >= (3 if has_room else 2) * len(names) + 7 else []
    return stack(Text(f"{title}: the showdown", MUTED), *spacer, grid, *spacer, reason)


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
        return Text("knocked", "bold reverse")
    return Text("dealer" if seat == view["dealer"] else " ", MUTED)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
