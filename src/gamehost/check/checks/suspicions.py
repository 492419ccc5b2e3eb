"""What is likely to be a mistake, but may be meant. These give notes, and never fail."""

from collections.abc import Iterator
from difflib import get_close_matches
from inspect import signature
from operator import length_hint
from unittest.mock import patch

from gamehost.check.trial import Survey, Trial, drop_events
from gamehost.core.game import Game
from gamehost.core.luck import Luck
from gamehost.core.parts import NEWER_MEMBERS, api_of, traits_of

_ALIKE = 0.85  # as difflib has it: advisor and adviser are 0.86
_ENOUGH_GAMES = 2


def declaration_notes(game: type[Game]) -> Iterator[str]:
    """Members that the host will not see."""
    own = {name for base in game.__mro__ if base not in Game.__mro__ for name in vars(base)}
    known = {name for name in vars(Game) if not name.startswith("_")} | {*NEWER_MEMBERS}
    unused = sorted(known - own)
    for name in sorted(own - known):
        if not name.startswith("_"):
            for meant in get_close_matches(name, unused, 1, _ALIKE):
                yield f"The host knows no `{name}`. Did you mean `{meant}`?"
    api = api_of(game)
    # A parent that holds its subclasses at an older API means its newer members to be ignored.
    holding = [base for base in game.__mro__[1:] if "subclass_api_version" in vars(base)]
    stated = own.difference(*map(vars, holding)) | vars(game).keys()
    needs = {f"`{name}`": since for name, since in NEWER_MEMBERS.items() if name in stated}
    if "imagine" in own and len(signature(game.imagine).parameters) > 3:
        needs["the third parameter of `imagine`"] = 2
    if ignored := " and ".join(name for name, since in needs.items() if since > api):
        needed = max(needs.values())
        yield f"The host ignores {ignored} unless the game says api_version = {needed}."


class Sameness(Survey):
    """Looks for luck that repeats within a game, and for scores that never differ."""

    def __init__(self) -> None:
        self._repeated_stream: str | None = None
        self._results: list[list[float]] = []
        self._is_contest = False

    def __call__(self, trial: Trial) -> None:
        if not traits_of(trial.game).has_estimate:  # there it is a failure
            self._repeated_stream = self._repeated_stream or repeated_stream(trial)
        self._results.append(trial.snapshots[-1].scores)
        self._is_contest |= trial.seats > 1 and not trial.game.cooperative

    def conclusions(self) -> Iterator[str]:
        if self._repeated_stream:
            yield self._repeated_stream
        if len(self._results) < _ENOUGH_GAMES:
            return
        if len({score for scores in self._results for score in scores}) == 1:
            yield f"Every score of every game was {self._results[0][0]}. Does scores() follow play?"
        elif self._is_contest and all(len(set(scores)) == 1 for scores in self._results):
            yield "The seats' scores never differed. If all win together, say cooperative = True."


def repeated_stream(trial: Trial) -> str | None:
    """A complaint, if one is drawn from afresh twice. A parent of other streams may recur."""
    opened: list[tuple[str, Luck]] = []
    open_stream = Luck.stream

    def stream(parent: Luck, name: str) -> Luck:
        opened.append((name, open_stream(parent, name)))
        return opened[-1][1]

    with patch.object(Luck, "stream", stream):
        for _, table in trial.positions():
            drop_events(table)
    used = set()
    for name, luck in opened:
        if luck._blocks > 1 or length_hint(luck._bytes) < len(luck._block):
            if luck._prefix in used:
                return (
                    f"The stream {name!r} is opened twice in one game, and gives the same luck "
                    'each time. Number it: f"deal {number}".'
                )
            used.add(luck._prefix)
    return None
