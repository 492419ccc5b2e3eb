"""Finding the key that was pressed, and naming keys in the key bar."""

import re
from collections.abc import Iterable, Sequence
from unicodedata import normalize

from gamehost.widgets import Key, Page

Legend = Sequence[tuple[str, str]]  # keys as they are shown, each with what it does

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_LABELS = {**_ARROWS, "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "c-c": "^C"}
_KEY_NAME = re.compile(
    r"enter|escape|space|tab|backspace|s-tab|c-[a-z]"
    r"|(c-)?(s-)?(left|right|up|down|home|end|pageup|pagedown|insert|delete|f[1-9]|f1\d|f2[0-4])"
)
_LAYOUTS = (
    ("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms"),
    ("ερτυθιοπασδφγηξκλζχψωβνμ", "ertyuiopasdfghjklzxcvbnm"),
)
_US_LAYOUT = str.maketrans(
    "".join(theirs + theirs.upper() for theirs, _ in _LAYOUTS) + "Ж",
    "".join(ours + ours.upper() for _, ours in _LAYOUTS) + ":",
)


def as_latin(key: str) -> str:
    """A Russian, Ukrainian, Greek or full-width character as its key in the US layout."""
    return key if key.isascii() else normalize("NFKC", key).translate(_US_LAYOUT)


def is_key_name(name: str) -> bool:
    """Whether some press has this name. Ctrl and Shift go as in `c-a` and `s-tab`."""
    return len(name) == 1 or bool(_KEY_NAME.fullmatch(name.lower()))


def find_key(keys: Iterable[Key], pressed: str) -> Key | None:
    return next((key for key in keys if pressed in key.names.lower().split()), None)


def result_of(key: Key, pressed: str) -> str | Page | None:
    result = key.action(pressed) if callable(key.action) else key.action
    if not isinstance(result, str | Page | None):
        raise TypeError(f"a key must give a move, a Page or None, not {type(result).__name__}")
    return result


def legend(keys: Sequence[Key]) -> list[tuple[str, str]]:
    return [
        (label_of(names), key.help)
        for place, key in enumerate(keys)
        if key.help and (names := free_names(keys, place))
    ]


def free_names(keys: Sequence[Key], place: int) -> list[str]:
    """Those of one of the keys. A name that is given twice does what comes first."""
    return [name for name in keys[place].names.split() if not find_key(keys[:place], name.lower())]


def label_of(names: list[str]) -> str:
    if len(names) > 2 and all(name.isdecimal() for name in names):
        return f"{names[0]}-{names[-1]}"
    joint = "" if all(name in _ARROWS for name in names) else "/"
    return joint.join(_LABELS.get(name, name.capitalize()) for name in names)


def names_in(label: str) -> list[str]:
    """The keys that a label of the key bar stands for."""
    if re.fullmatch(r"\d-\d", label):
        return list(map(str, range(int(label[0]), int(label[2]) + 1)))
    names = {shown: name for name, shown in _LABELS.items()}
    parts = list(label) if {*label} <= {*_ARROWS.values()} else label.split("/")
    return [names.get(part, part.lower()) for part in parts]
