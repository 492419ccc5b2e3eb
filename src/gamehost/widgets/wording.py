"""Any view or event in words, for a game that supplies none."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from gamehost.core.game import Event, View
from gamehost.core.text import printable
from gamehost.widgets.declared import is_declared
from gamehost.widgets.shapes import (
    OWN_SEAT_FIELDS,
    as_plays,
    is_card,
    is_list,
    is_per_seat,
    names_a_seat,
    text_lines,
)

_REGULAR = """
    accept add answer ask attack bank block call capture challenge check claim count
    cross declare decline defend discard double doubt exchange fire fold guess jump knock mark move
    offer open order pass pick place play raise receive remove reroll resign reveal roll score
    show trade turn use vote
"""
_PAST = {verb: verb.removesuffix("e") + "ed" for verb in _REGULAR.split()} | dict(
    pair.split(":")
    for pair in """
        bet:bet bid:bid build:built buy:bought choose:chose cut:cut deal:dealt draw:drew
        drop:dropped flip:flipped give:gave hit:hit hold:held keep:kept lead:led leave:left
        lose:lost make:made pay:paid put:put sell:sold shoot:shot skip:skipped stand:stood
        steal:stole stop:stopped swap:swapped take:took throw:threw win:won
    """.split()  # noqa: SIM905
)
# Fields whose value follows the verb with no label, as in "guessed crane".
_OBJECTS = ("move", "word", "card", "cards", "cell", "square", "amount", "value", "face", "dice")


class Wording:
    """Puts JSON data into words, with names for seats. `spell` writes cards."""

    def __init__(self, names: Sequence[str], spell: Callable[..., str], opening: View) -> None:
        self._opening = opening
        self._names = names
        self._spell = spell

    def sentence(self, event: Event) -> str:
        """The type is taken for a verb, and `seat` for who did it."""
        fields = dict(event)
        kind = label(fields.pop("type", "event"))
        verb, space, rest = kind.partition(" ")
        actor = self._name(fields.get("seat"))
        if actor:
            del fields["seat"]
        towards = "".join(
            f" {way.partition('_')[0]} {self._name(fields.pop(way))}"
            for way in list(fields)
            if way in ("to", "from", "to_seat", "from_seat")
            and names_a_seat(way)
            and self._name(fields[way])
        )
        # Beside a seat, a list is as likely to be all that seat's own.
        shared = {
            name: self.by_seat(name, value)
            for name, value in fields.items()
            if is_per_seat(name, value, {}, len(self._names))
            and (not actor or is_declared(name, "by seat") or self._is_by_seat_in_view(name))
        }
        subject = None if rest.startswith("the ") else next(iter(fields), None)
        first = "" if subject is None else self._object(kind, subject, fields[subject])
        if subject in shared:
            first = shared[subject] if subject == kind else ""
        if first and subject is not None:
            del fields[subject]
        if actor and kind == subject == "move":
            words = f"{actor} played {first}"
        elif actor and verb in _PAST:
            words = f"{actor} {_PAST[verb]}{space}{rest} {first}"
        elif actor:
            words = f"{actor}: {kind} {first}"
        else:
            words = f"{kind.capitalize()}: {first}" if first else kind.capitalize()
        details = ", ".join(
            f"{label(name)}: {shared[name]}" if name in shared else self._detail(name, value)
            for name, value in fields.items()
        )
        return words.rstrip() + towards + (f" ({details})." if details else ".")

    def summary(self, view: View) -> str:
        """A line for each field, or several for a board."""
        lines = []
        for name, value in view.items():
            if is_per_seat(name, value, self._opening, len(self._names)):
                lines.append(f"{title(name)}: {self.by_seat(name, value)}")
            elif not self._plays(name, value) and (
                rows := text_lines(name, value) or self._records(value)
            ):
                lines += [f"{title(name)}:", *(f"  {row}" for row in rows)]
            else:
                lines.append(f"{title(name)}: {self.value(name, value)}")
        return "\n".join(lines)

    def by_seat(self, name: str, values: Sequence[Any]) -> str:
        pairs = zip(self._names, values, strict=True)
        return ", ".join(f"{who} {self.value(name, value, nested=True)}" for who, value in pairs)

    def value(self, name: object, value: Any, nested: bool = False) -> str:
        """The value of the field `name`, on one line."""
        is_guessed = not is_declared(name, "as is")
        if isinstance(value, Mapping):
            text = ", ".join(f"{_key(k)} {self.value(k, v, True)}" for k, v in value.items())
        elif plays := self._plays(name, value):
            text = plays
        elif value and is_list(value) and all(map(is_card, value)) and is_guessed:
            return self._spell(*value)
        elif is_list(value):
            has_lists = any(map(is_list, value))
            parts = [self.value(name, part, True) for part in value]
            text = (" " if nested and not has_lists else ", ").join(parts)
            nested = nested and has_lists
        elif isinstance(value, bool):
            return "yes" if value else "no"
        elif is_card(value) and is_guessed:
            return self._spell(value)
        elif names_a_seat(name) and (who := self._name(value)):
            return who
        else:
            return "none" if value is None else printable(str(value))
        return f"({text})" if nested and text else text or "none"

    def _plays(self, name: object, value: Any) -> str:
        plays = [] if is_declared(name, "as is") else as_plays(name, value, len(self._names))
        return ", ".join(f"{self._names[seat]} {self._spell(card)}" for seat, card in plays)

    def _object(self, kind: str, name: str, value: Any) -> str:
        """An event's first field as the object of its verb, if it reads as one."""
        if name in (kind, *_OBJECTS) or is_card(value):
            return self.value(name, value)
        if names_a_seat(name) and is_list(value):
            return " and ".join(self.value(name, seat) for seat in value)
        return _counted(name, value)

    def _detail(self, name: str, value: Any) -> str:
        return _counted(name, value) or f"{label(name)} {self.value(name, value, nested=True)}"

    def _is_by_seat_in_view(self, name: str) -> bool:
        return is_per_seat(name, self._opening.get(name), self._opening, len(self._names))

    def _records(self, value: Any) -> list[str]:
        is_records = is_list(value) and all(isinstance(row, Mapping) for row in value)
        return [self.value("", row) for row in value] if is_records else []

    def _name(self, seat: object) -> str:
        return self._names[seat] if type(seat) is int and 0 <= seat < len(self._names) else ""


def differences(
    view: View, names: Sequence[str], revealed: Sequence[View]
) -> Iterator[tuple[str, View]]:
    """What each of the other seats sees that `view` does not have."""
    for name, other in zip(names, revealed, strict=False):
        own = {field: value for field, value in other.items() if value != view.get(field)}
        if own := {field: value for field, value in own.items() if field not in OWN_SEAT_FIELDS}:
            yield name, own


def label(name: object) -> str:
    return printable(str(name)).replace("_", " ")


def title(name: object) -> str:
    return label(name).capitalize()


def _key(name: object) -> str:
    """A colon keeps a number apart from the one that follows."""
    return label(name) + ":" * str(name)[-1:].isdecimal()


def _counted(name: str, value: Any) -> str:
    """Such as "2 stones", if the field is a number with a plural name."""
    if type(value) not in (int, float) or not re.fullmatch(r"[a-z]+[^su]s", str(name)):
        return ""
    return f"{value} {name[:-1] if value == 1 and not name.endswith(('ies', 'ses')) else name}"
