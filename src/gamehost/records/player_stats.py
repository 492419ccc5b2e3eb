"""People's results, added up from the records in the home folder."""

from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import msgspec

from gamehost.core.errors import BrokenPlugin, GamehostError, UnknownGame
from gamehost.core.outcome import Outcome, winners, winning_sides
from gamehost.core.table import is_endless
from gamehost.records.format import Record, ResultLine, read_record
from gamehost.records.paths import saved_games
from gamehost.records.playback import Playback
from gamehost.registry.catalog import find_game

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
    for path in saved_games():
        try:
            for key, result in list(_results(path)):
                results.setdefault(key, []).append(result)
        except GamehostError as error:
            skip(f"{error} It is skipped." if path.name in str(error) else f"{path}: {error}")
    return [_summary(*key, results[key]) for key in sorted(results)]


def _summary(game: str, player: str, results: list[_Result]) -> Summary:
    scores = [result.score for result in results]
    firsts = [result for result in results if result.is_contest and result.is_first]
    draws = sum(result.is_shared for result in firsts)
    contests = sum(result.is_contest for result in results)
    figures = len(results), contests, len(firsts) - draws, draws, max(scores), fmean(scores)
    return Summary(game, player, *figures, scores[-_TREND_GAMES:])


def _results(path: Path) -> Iterator[tuple[tuple[str, str], _Result]]:
    record = read_record(path)
    outcome, is_cooperative = _outcome(record)
    if outcome is None:
        return
    seats, first = record.header.seats, winners(outcome)
    for seat, player in enumerate(seats):
        if not player.is_bot:
            name = "you" if player.name == player.kind and not player.labelled else player.name
            is_contest = len(seats) > 1 and not is_cooperative
            result = _Result(
                outcome.scores[seat], is_contest, seat in first, winning_sides(outcome) > 1
            )
            yield (record.header.game, name), result


def _outcome(record: Record) -> tuple[Outcome | None, bool]:
    """The result, if the game counts, and whether it was played together."""
    try:
        _, game = find_game(record.header.game)
    except (UnknownGame, BrokenPlugin):
        return _stored_outcome(record), False
    if game.rules_version != record.header.rules_version:
        return _stored_outcome(record), game.cooperative
    playback = Playback(record, game)
    playback.verify()
    table, outcome = playback.table, playback.loop.outcome
    if outcome is None and is_endless(table) and any(table.scores()):
        outcome = playback.loop.finish()
    return outcome, game.cooperative


def _stored_outcome(record: Record) -> Outcome | None:
    """A game that can no longer be replayed is taken at its word."""
    for number, line in record.lines():
        if isinstance(line, ResultLine):
            if {len(line.scores), len(line.ranks), len(line.faults)} != {len(record.header.seats)}:
                raise record.error(f"line {number} is damaged (it does not fit the seats).")
            return Outcome(line.scores, line.ranks, line.reason, line.faults)
    return None
