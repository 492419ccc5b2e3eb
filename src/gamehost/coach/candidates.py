"""A hint's moves as a person tells them apart: the rows of the table of candidates."""

from collections.abc import Mapping
from typing import NamedTuple

from gamehost.core.advice import Hint

TRIFLE = 0.0005  # a gap in value that would be printed as 0


class Measure(NamedTuple):
    """What a hint's values are."""

    name: str
    unit: str
    is_chance: bool


class Candidate(NamedTuple):
    """Moves that are one answer. The first is the best of them, and has that `value`."""

    moves: list[str]
    words: str
    value: float


def measure_of(hint: Hint) -> Measure:
    are_shares = all(0 <= value <= 1 for _, value in hint.moves)
    return Measure(hint.measure, hint.unit, are_shares and hint.measure.startswith("chance"))


def spoken(hint: Hint, move: str) -> str:
    return hint.words.get(move, move)


def candidates(hint: Hint) -> list[Candidate]:
    """The best first. Moves with the same words are one, and so is a run of sizes of one worth."""
    rows: dict[str, Candidate] = {}
    left, sized = dict(hint.moves), _verbs_with_sizes(hint)
    for move, value in hint.moves:
        if move not in left:
            continue
        run = [move]
        if move.partition(" ")[0] in sized:
            least = value - max(hint.noise, TRIFLE)
            run = [*reversed(_run(move, -1, left, least)), move, *_run(move, 1, left, least)]
        words = _range_words(spoken(hint, run[0]), spoken(hint, run[-1]))
        row = rows.setdefault(words, Candidate([], words, value))
        row.moves.extend(sorted(run, key=lambda each: each != move))
        for each in run:
            del left[each]
    return list(rows.values())


def _verbs_with_sizes(hint: Hint) -> set[str]:
    """Those that are only ever followed by one number."""
    parts = [move.partition(" ") for move, _ in hint.moves]
    return {verb for verb, _, _ in parts} - {v for v, _, size in parts if not size.isdecimal()}


def _run(move: str, step: int, values: Mapping[str, float], least: float) -> list[str]:
    """The next sizes in one direction, for as long as they are worth `least`."""
    verb, _, size = move.partition(" ")
    run: list[str] = []
    while (following := f"{verb} {int(size) + step * (len(run) + 1)}") in values:
        if values[following] < least:
            break
        run.append(following)
    return run


def _range_words(first: str, last: str) -> str:
    """Such as "bet $1 to $10"."""
    verb = first.rpartition(" ")[0]
    return first if first == last else f"{first} to {last.removeprefix(f'{verb} ')}"
