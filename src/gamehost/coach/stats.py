"""What `gamehost stats` shows: results, and what stored reviews say. No adviser is run."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from math import fsum
from statistics import fmean

import msgspec

from gamehost.coach.grading import accuracy
from gamehost.coach.habits import Tendencies, Theme
from gamehost.coach.journal import ReviewNote, review_notes
from gamehost.coach.trend import Direction, direction
from gamehost.core.errors import GamehostError
from gamehost.core.parts import traits_of
from gamehost.records.player_stats import Result, results_by_player
from gamehost.registry.catalog import find_game

_TREND_GAMES = 12


class Against(msgspec.Struct):
    opponent: str
    games: int
    wins: int
    draws: int
    best: float
    mean: float
    direction: Direction | None


class ThemeCost(msgspec.Struct):
    theme: str
    loss_per_game: float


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
    direction: Direction | None
    opponents: list[Against]
    reviewed: int
    accuracy: float | None
    accuracy_trend: list[float]
    accuracy_direction: Direction | None
    themes: list[ThemeCost]
    outdated: int  # reviews by an earlier yardstick, which are left out


def summaries(skip: Callable[[str], None]) -> list[Summary]:
    """`skip` is told of each record that cannot be used."""
    results, notes = results_by_player(skip), review_notes()
    return [_summary(*key, results[key], notes) for key in sorted(results)]


def _summary(
    game: str, player: str, results: list[Result], all_notes: Mapping[tuple[str, int], ReviewNote]
) -> Summary:
    by_opponent: dict[str, list[Result]] = {}
    for result in results:
        if result.opponent is not None:
            by_opponent.setdefault(result.opponent, []).append(result)
    best = _best_of(game)
    opponents = [_against(name, by_opponent[name], best) for name in sorted(by_opponent)]
    scores = [result.score for result in results]
    found = [note for each in results if (note := all_notes.get((each.entry.digest, each.seat)))]
    yardstick = max((note.yardstick for note in found), default=0)
    notes = [note for note in found if note.yardstick == yardstick]
    graded = [note for note in notes if not note.is_rough]
    accuracies = [accuracy(note.sure_loss, note.random_loss) for note in graded]
    losses = fsum(note.sure_loss for note in graded), fsum(note.random_loss for note in graded)
    return Summary(
        game,
        player,
        games=len(results),
        contests=sum(each.games for each in opponents),
        wins=sum(each.wins for each in opponents),
        draws=sum(each.draws for each in opponents),
        best=best(scores),
        mean=fmean(scores),
        trend=scores[-_TREND_GAMES:],
        direction=_direction(results),
        opponents=opponents,
        reviewed=len(notes),
        accuracy=accuracy(*losses) if graded else None,
        accuracy_trend=accuracies[-_TREND_GAMES:],
        accuracy_direction=direction(accuracies),
        themes=_themes(notes),
        outdated=len(found) - len(notes),
    )


def _best_of(game: str) -> Callable[[list[float]], float]:
    with suppress(GamehostError):  # it may have been uninstalled
        if traits_of(find_game(game)[1]).low_wins:
            return min
    return max


def _against(opponent: str, results: list[Result], best: Callable[[list[float]], float]) -> Against:
    scores = [result.score for result in results]
    wins, draws = sum(each.is_win for each in results), sum(each.is_draw for each in results)
    return Against(
        opponent, len(results), wins, draws, best(scores), fmean(scores), _direction(results)
    )


def _direction(results: list[Result]) -> Direction | None:
    """Only games like the latest are compared: an easier table is no improvement."""
    opponent, options = results[-1].opponent, results[-1].entry.options
    return direction(
        [
            each.score
            for each in results
            if (each.opponent, each.entry.options) == (opponent, options)
        ]
    )


def _themes(notes: list[ReviewNote]) -> list[ThemeCost]:
    tendencies = Tendencies()
    for note in notes:
        plain = [(Theme(name), loss) for name, loss in note.themes.items()]
        tendencies.add(note.habits, [*plain, *note.directed])
    return [ThemeCost(each.theme, each.loss_per_game) for each in tendencies.themes(len(notes))]
