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
_MOST_CARDS = 13  # a hand so long is too narrow for a finger, so its moves are buttons too


def table_controls(parts: TableParts, taps: Collection[str], has_keys: bool) -> Fields:
    """What matters now is in view, and all that works is in view or in the drawer."""
    keys = parts.keys if has_keys else ()
    legal = parts.feed.screen.legal if parts.move else ()
    in_view, spare = list[Fields](), list[Fields]()
    for place, key in enumerate(keys):
        names = [name for name in key.names.lower().split() if not find_key(keys[:place], name)]
        if not callable(key.action):  # then all its names do the same
            names = ["enter"] if "enter" in names else names[:1]
        is_replaced = (len(names) > 1 and bool(taps or key.slider)) or _is_pickers(key, parts)
        if names:
            (in_view if key.help and not is_replaced else spare).append(_button(names, key.help))
    listed = [] if parts.picker is None else list(parts.picker.matches)
    if len(listed) > _MOST_IN_VIEW or (len(listed) > _MOST_CARDS and {*listed} <= {*taps}):
        listed = []
    verbs = {move.partition(" ")[0] for move in listed if " " in move}
    caption = verbs.pop() if len(verbs) == 1 and len(listed) > 4 else ""
    forms = parts.move.forms if parts.move else ()
    note = (
        f"Type {' or '.join(forms)}." if forms else "" if legal else "No move is wanted just now."
    )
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
        "drawer": {"keys": [], "note": "No move is wanted just now.", "moves": []},
        "slider": None,
        "has_hint": False,
    }


def _is_pickers(key: Key, parts: TableParts) -> bool:
    """A list of moves needs no cursor where each is a button."""
    return parts.picker is not None and key in parts.picker.keys()  # noqa: SIM118


def _button(names: Sequence[str], does: str) -> Fields:
    is_primary = does == "new game" or (names[0] == "enter" and does not in ("", "leave"))
    labels = [label_of([name]) for name in names]
    return {
        "names": names,
        "labels": labels,
        "help": printable(does),
        "html": span(does, None),
        "primary": is_primary,
    }


def _moves(moves: Sequence[str], verb: str = "") -> list[tuple[str, str]]:
    return [(move, span(shown_move(move).removeprefix(f"{verb} "), None)) for move in moves]


def _slider(key: Key) -> list[object]:
    return [printable(key.help), *map(int, key.slider or ())]
