"""A frame's keys and legal moves, as the buttons that the page shows."""

from collections.abc import Collection, Sequence
from typing import Any

from gamehost.core.text import printable
from gamehost.terminal.html.text import span
from gamehost.terminal.screen.seat_screen import TableParts
from gamehost.terminal.toolkit.keys import Legend, find_key, label_of, names_in
from gamehost.widgets import Key
from gamehost.widgets.shapes import shown_move

Fields = dict[str, Any]

_MOST_IN_VIEW, _MOST_IN_DRAWER = 60, 1000  # moves
_NO_MOVE = "No move is wanted just now."
_COMMANDS = [("talk", "Table talk off or on"), ("help", "Help"), ("quit", "Leave")]
_MOST_CARDS = 13  # a hand so long is too narrow for a finger, so its moves are buttons too


def table_controls(parts: TableParts, taps: Collection[str], has_keys: bool) -> Fields:
    """What matters now is in view, and all that works is in view or in the drawer."""
    keys = parts.keys if has_keys else ()
    legal = parts.feed.screen.legal if parts.move else ()
    listed = list(parts.picker.matches if parts.picker else ())
    are_tapped = len(listed) > _MOST_CARDS and {*listed} <= {*taps}
    if are_tapped or not 1 < len(listed) <= _MOST_IN_VIEW:  # one alone has its key
        listed = []
    needless = parts.picker.keys() if parts.picker and (listed or are_tapped) else ()
    in_view, spare = list[Fields](), list[Fields]()
    for place, key in enumerate(keys):
        names = [name for name in key.names.lower().split() if not find_key(keys[:place], name)]
        if not callable(key.action):  # then all its names do the same
            names = ["enter"] if "enter" in names else names[:1]
        is_replaced = key in needless or (
            len(names) > 1 and bool(taps or key.slider or parts.picker)
        )
        if names:
            (in_view if key.help and not is_replaced else spare).append(_button(names, key.help))
    verbs = {move.partition(" ")[0] for move in listed if " " in move}
    caption = verbs.pop() if len(verbs) == 1 and len(listed) > 4 else ""
    forms = parts.move.forms if parts.move else ()
    note = f"Type {' or '.join(forms)}." if forms else "" if legal else _NO_MOVE
    if len(legal) > _MOST_IN_DRAWER:
        note += f" These are the first of {len(legal):,} moves. Type any other."
    return {
        "controls": {
            "keys": in_view,
            "caption": printable(caption),
            "moves": _moves(listed, caption),
        },
        "drawer": {
            "keys": spare,
            "commands": _COMMANDS,
            "note": printable(note),
            "moves": _moves(legal[:_MOST_IN_DRAWER]),
        },
        "slider": next((_slider(key) for key in keys if key.slider), None),
        "has_hint": bool(parts.move and parts.move.has_hints),
    }


def legend_controls(legend: Legend) -> Fields:
    """For a frame that is not of the table. The page has its own talk, rules and way out."""
    keys = [
        _button(names_in(label), does)
        for label, does in legend
        if does not in ("say", "rules") and label != "^C"
    ]
    return {
        "controls": {"keys": keys, "caption": "", "moves": []},
        "drawer": {"keys": [], "commands": [], "note": _NO_MOVE, "moves": []},
        "slider": None,
        "has_hint": False,
    }


def _button(names: Sequence[str], does: str) -> Fields:
    is_primary = does == "new game" or (names[0] == "enter" and does not in ("", "leave"))
    labels = [label_of([name]) for name in names]
    return {
        "names": names,
        "labels": labels,
        "help": printable(does),
        "html": span(does),
        "primary": is_primary,
    }


def _moves(moves: Sequence[str], verb: str = "") -> list[tuple[str, str]]:
    return [(move, span(shown_move(move).removeprefix(f"{verb} "))) for move in moves]


def _slider(key: Key) -> list[object]:
    return [printable(key.help), *map(int, key.slider or ())]
