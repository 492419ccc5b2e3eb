"""Any view or event as text, for a game with no screen of its own."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from gamehost.core.cards import DECK
from gamehost.core.game import Event, View
from gamehost.core.text import printable
from gamehost.widgets.layout import ACCENT
from gamehost.widgets.pieces import cards


def event_words(event: Event, names: Sequence[str]) -> str:
    fields = dict(event)
    kind = _label(fields.pop("type", "event"))
    seat = fields.get("seat")
    if type(seat) is int and 0 <= seat < len(names):
        del fields["seat"]
        kind = f"{names[seat]}: {kind}"
    else:
        kind = kind.capitalize()
    return f"{kind} ({_inline(fields)})" if fields else kind


def view_words(view: View) -> str:
    return "\n".join(_field(name, value).plain for name, value in view.items())


def view_picture(view: View, width: int) -> RenderableType:
    parts: list[Text] = []
    for name, value in view.items():
        if _is_list(value) and 0 < len(value) <= width // 6 and all(c in DECK for c in value):
            parts += [_field(name, ""), cards(value, small=True)]
        else:
            parts.append(_field(name, value))
    return Group(*parts)


def differences(
    view: View, names: Sequence[str], revealed: Sequence[View]
) -> Iterator[tuple[str, View]]:
    """What each of the other seats sees that `view` does not have."""
    for name, other in zip(names, revealed, strict=False):
        if own := {field: value for field, value in other.items() if value != view.get(field)}:
            yield name, own


def _field(name: str, value: Any) -> Text:
    rows = [f"\n  {row}" for row in _rows(value)] or [" ", _inline(value) if value != "" else ""]
    return Text.assemble((f"{_label(name).capitalize()}:", ACCENT), *rows)


def _rows(value: Any) -> list[str]:
    """The lines of a value that reads best as several: a board, say."""
    if isinstance(value, str) and "\n" in value:
        return [printable(line.expandtabs()) for line in value.splitlines()]
    if not _is_list(value) or not value:
        return []
    if all(_is_list(row) and len(row) == len(value[0]) > 0 for row in value):
        grid = [["." if cell in (None, "", " ") else _inline(cell) for cell in r] for r in value]
        width = max(len(cell) for row in grid for cell in row)
        return [" ".join(cell.rjust(width) for cell in row) for row in grid]
    is_board = all(isinstance(row, str) and len(row) == len(value[0]) > 2 for row in value)
    if (is_board and len(value) > 1) or all(isinstance(row, Mapping) for row in value):
        return [_inline(row) for row in value]
    return []


def _inline(value: Any, nested: bool = False) -> str:
    if isinstance(value, Mapping):
        text = ", ".join(f"{_label(name)} {_inline(part, True)}" for name, part in value.items())
    elif _is_list(value):
        has_lists = any(map(_is_list, value))
        text = (" " if nested and not has_lists else ", ").join(_inline(p, True) for p in value)
        nested = nested and has_lists
    elif isinstance(value, bool):
        return "yes" if value else "no"
    else:
        return "none" if value is None else printable(str(value))
    return f"({text})" if nested and text else text or "none"


def _label(name: object) -> str:
    return printable(str(name)).replace("_", " ")


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)
