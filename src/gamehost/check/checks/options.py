"""The check of other values of a game's options than those it is checked with."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, get_args

from gamehost.check.location import Location
from gamehost.check.trial import drop_events, take_snapshot
from gamehost.core.game import Game
from gamehost.core.options import OptionSpec, option_specs
from gamehost.core.setup import Setup

_MOVES = 400  # in each game
_LOOK_EVERY = 7  # moves


def variations(game: type[Game], given: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """The given options, with one other changed to each of its choices and bounds in turn."""
    for spec in option_specs(game.Options).values():
        if spec.name not in given:
            for value in _notable_values(spec):
                if value != spec.default:
                    yield {**given, spec.name: value}


def _notable_values(spec: OptionSpec) -> list[Any]:
    kinds = get_args(spec.type) or [spec.type]
    return [
        *spec.values(),
        *([False, True] if bool in kinds else []),
        *([None] if type(None) in kinds else []),
        *(bound for bound in (spec.least, spec.most) if bound is not None),
    ]


def play_briefly(setup: Setup, location: Location, moves: int = _MOVES) -> None:
    """Raises whatever the game does."""
    location.begin(len(setup.players), setup.seed)
    table, random = setup.table(), Random(setup.seed)
    for number in range(moves):
        if table.turn is None:
            break
        if number % _LOOK_EVERY == 0:
            take_snapshot(table)
        location.push(move := random.choice(table.legal))
        table.play(move)
        drop_events(table)
    take_snapshot(table)
