"""Reading what people type, and making outside text safe to show."""

from collections.abc import Iterable
from itertools import pairwise

from gamehost.core.cards import parse_card
from gamehost.core.errors import UsageError

_DIRECTION_CONTROLS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def words(text: str) -> list[str]:
    """Split a typed move into lower-case words, with cards in canonical form.

    Commas, and hyphens between letters, count as spaces; `$10` is `10`.
    """
    found: list[str] = []
    for word in text.lower().replace(",", " ").split():
        parts = word.split("-")
        if not all(a[-1:].isalpha() and b[:1].isalpha() for a, b in pairwise(parts)):
            parts = [word]
        for part in parts:
            is_money = part.startswith("$") and part[1:2].isdigit()
            found.append(part[1:] if is_money else parse_card(part) or part)
    return found


def printable(text: str, keep: str = "") -> str:
    """`text` with each character that could steer a terminal spelled out, but those in `keep`."""
    if text.isprintable():
        return text
    return "".join(ascii(c)[1:-1] if _steers(c) and c not in keep else c for c in text)


def _steers(character: str) -> bool:
    return (
        character < " "
        or "\x7f" <= character <= "\x9f"
        or "\ud800" <= character <= "\udfff"
        or character in "\u2028\u2029"
        or character in _DIRECTION_CONTROLS
    )


def quoted(text: object, width: int = 60) -> str:
    """Outside text as an error message shows it: short, safe and in quotes."""
    whole = str(text)
    return f"'{printable(whole[:width])}{'...' if len(whole) > width else ''}'"


def plain_text(text: object) -> str:
    """A bot's or plugin's text as an exact `str` that any encoder takes."""
    exact = str.__str__(text) if isinstance(text, str) else str(text)
    return exact.encode(errors="replace").decode()


def valid_text(text: str) -> str:
    """Refuse an argument whose bytes were not in the system's encoding: no record could hold it."""
    try:
        text.encode()
    except UnicodeError:
        raise UsageError(f"{quoted(text)} is not valid text.") from None
    return text


def suggestion(name: str, known: Iterable[str], plural: str) -> str:
    """A sentence that offers the nearest of the `known` names, or else lists them."""
    from difflib import get_close_matches  # slow to import, and only mistakes need it

    names = list(known)
    if nearest := get_close_matches(name[:100].lower(), names, n=1, cutoff=0.5):
        return f"Did you mean '{nearest[0]}'?"
    if not names:
        return f"There are no {plural}."
    return f"The {plural} are {', '.join(names[:20])}{', ...' if len(names) > 20 else '.'}"


def as_utf8(saved: bytes) -> bytes:
    """A text file's bytes as UTF-8 with no byte-order mark, from UTF-8, UTF-16 or UTF-32."""
    from json import detect_encoding

    encoding = detect_encoding(saved)
    return saved if encoding == "utf-8" else saved.decode(encoding, "replace").encode()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def number(value: float) -> str:
    """Two decimals at most, or three below 1."""
    text = f"{value:,.{3 if abs(value) < 1 else 2}f}".rstrip("0").removesuffix(".")
    return "0" if text == "-0" else text
