"""A frame's keys and legal moves, as the buttons that the page shows."""

from collections.abc import Sequence
from typing import Any

from gamehost.core.text import printable
from gamehost.terminal.html.board import BoardPicture
from gamehost.terminal.html.text import span
from gamehost.terminal.screen.move_picker import MovePicker
from gamehost.terminal.screen.seat_screen import TableParts
from gamehost.terminal.toolkit.keys import Legend, free_names, label_of, names_in
from gamehost.widgets import Key
from gamehost.widgets.shapes import shown_move

Fields = dict[str, Any]

_MOST_IN_VIEW, _MOST_IN_DRAWER = 60, 1000  # moves
_NO_MOVE = "No move is wanted just now."
_COMMANDS = [("talk", "Table talk off or on"), ("help", "Help"), ("quit", "Leave")]
_MOST_WITH_THEIR_VERB = 4  # moves; more that share a verb have it once, as a caption


def table_controls(parts: TableParts, picture: BoardPicture, has_keys: bool) -> Fields:
    """What matters now is in view, and all that works is in view or in the drawer."""
    keys = parts.keys if has_keys else ()
    caption, listed, replaced = _picking(parts.picker, picture) if parts.picker else ("", (), ())
    if parts.picker and parts.move and parts.move.forms:  # the listed moves are only examples
        caption = _how_to_type(parts.move.forms)
    in_view, spare = list[Fields](), list[Fields]()
    for place, key in enumerate(keys):
        if not (names := [name.lower() for name in free_names(keys, place)]):
            continue
        if not callable(key.action):  # then all its names do the same
            names = ["enter"] if "enter" in names else names[:1]
        is_cursor = len(names) > 1 and (picture.taps or key.slider or parts.picker)
        is_wanted = key.help and not (is_cursor or key in replaced)
        (in_view if is_wanted else spare).append(_button(names, key.help))
    return {
        "controls": {
            "keys": in_view,
            "caption": printable(caption),
            "moves": _moves(listed, caption),
        },
        "drawer": {"keys": spare, "commands": _COMMANDS, **_all_moves(parts)},
        "slider": next(([printable(key.help), *key.slider] for key in keys if key.slider), None),
        "has_hint": bool(parts.move and parts.move.has_hints),
    }


def _picking(picker: MovePicker, picture: BoardPicture) -> tuple[str, Sequence[str], Sequence[Key]]:
    """For a screen with no keys: a caption, the moves to show, and the keys that need no button."""
    moves, keys = picker.matches, picker.keys()
    if not moves and picture.taps:
        return picker.what_to_mark(), (), [key for key in keys if key.names != "escape"]
    if len(moves) > 1 and all(map(picture.fits_a_finger, moves)):
        return "Tap your move on the board", (), keys
    if not 1 < len(moves) <= _MOST_IN_VIEW:  # one alone has its key
        return "", (), [key for key in keys if key.names == "space" and picture.taps]
    verbs = {move.partition(" ")[0] for move in moves if " " in move}
    has_caption = len(verbs) == 1 and len(moves) > _MOST_WITH_THEIR_VERB
    return verbs.pop() if has_caption else "", moves, keys


def _how_to_type(forms: Sequence[str]) -> str:
    return f"Type {' or '.join(forms)}."


def _all_moves(parts: TableParts) -> Fields:
    if not parts.move:
        return {"note": _NO_MOVE, "moves": []}
    legal, forms = parts.feed.screen.legal, parts.move.forms
    note = _how_to_type(forms) if forms else ""
    if len(legal) > _MOST_IN_DRAWER:
        note += f" These are the first of {len(legal):,} moves. Type any other."
    return {"note": printable(note), "moves": _moves(legal[:_MOST_IN_DRAWER])}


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
