"""People's results, added up from the records in the home folder."""

from collections.abc import Callable, Iterator
from statistics import fmean
from typing import NamedTuple

import msgspec

from gamehost.core.errors import GamehostError
from gamehost.core.outcome import winners, winning_sides
from gamehost.records.index import Entry, SavedGames

_TREND_GAMES = 12


class Summary(msgspec.Struct):
    """One person's results in one game. Only `contests`, games against rivals, are won or drawn."""

    game: str
    player: str
    games: int
    contests: int
    wins: int
    draws: int
    best: float
    mean: float
    trend: list[float]


class _Result(NamedTuple):
    score: float
    is_contest: bool
    is_first: bool
    is_shared: bool


def summaries(skip: Callable[[str], None]) -> list[Summary]:
    """`skip` is told of each record that cannot be used."""
    results: dict[tuple[str, str], list[_Result]] = {}
    with SavedGames() as saved:
        for file in saved.files:
            try:
                for key, result in _results(saved, saved.entry(file)):
                    results.setdefault(key, []).append(result)
            except GamehostError as error:
                is_named = file.name in str(error)
                skip(f"{error} It is skipped." if is_named else f"{file.path}: {error}")
    return [_summary(*key, results[key]) for key in sorted(results)]


def _summary(game: str, player: str, results: list[_Result]) -> Summary:
    scores = [result.score for result in results]
    firsts = [result for result in results if result.is_contest and result.is_first]
    draws = sum(result.is_shared for result in firsts)
    contests = sum(result.is_contest for result in results)
    figures = len(results), contests, len(firsts) - draws, draws, max(scores), fmean(scores)
    return Summary(game, player, *figures, scores[-_TREND_GAMES:])


def _results(saved: SavedGames, entry: Entry) -> Iterator[tuple[tuple[str, str], _Result]]:
    if (outcome := saved.outcome(entry)) is None:
        return
    game = saved.installed(entry)
    is_contest = len(entry.seats) > 1 and not (game and game.cooperative)
    first, is_shared = winners(outcome), winning_sides(outcome) > 1
    for seat, player in enumerate(entry.seats):
        if not player.is_bot:
            name = "you" if player.name == player.kind and not player.labelled else player.name
            result = _Result(outcome.scores[seat], is_contest, seat in first, is_shared)
            yield (entry.game, name), result
