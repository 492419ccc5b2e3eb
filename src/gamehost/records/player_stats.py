"""People's results, from the records in the home folder."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gamehost.core.errors import GamehostError
from gamehost.core.outcome import winners, winning_sides
from gamehost.core.setup import PlayerSpec
from gamehost.records.index import SavedGame, SavedGames
from gamehost.records.paths import skip_notice


class Result(NamedTuple):
    """One person's game. Only a contest, a game against rivals, is won or drawn."""

    entry: SavedGame
    seat: int
    score: float
    opponent: str | None  # the rivals' names, if it was a contest
    is_win: bool
    is_draw: bool


def shown_name(player: PlayerSpec) -> str:
    return "you" if player.name == player.kind and not player.labelled else player.name


def results_by_player(skip: Callable[[str], None]) -> dict[tuple[str, str], list[Result]]:
    """By game and person, the oldest first. `skip` is told of each record that cannot be used."""
    results: dict[tuple[str, str], list[Result]] = {}
    with SavedGames() as saved:
        for file in saved.files:
            try:
                entry = saved.entry(file)
                for result in _results(saved, entry):
                    key = entry.game, shown_name(entry.seats[result.seat])
                    results.setdefault(key, []).append(result)
            except GamehostError as error:
                skip(skip_notice(file.path, error))
    return results


def _results(saved: SavedGames, entry: SavedGame) -> Iterator[Result]:
    if (outcome := saved.outcome(entry)) is None:
        return
    game = saved.installed(entry)
    is_contest = len(entry.seats) > 1 and not (game and game.cooperative)
    first = winners(outcome) if is_contest else []
    is_shared = is_contest and winning_sides(outcome) > 1
    for seat, player in enumerate(entry.seats):
        if player.kind == "human":
            side = next((team for team in outcome.teams or () if seat in team), (seat,))
            opponent = _opponent(entry, side) if is_contest else None
            is_first, score = seat in first, outcome.scores[seat]
            yield Result(
                entry, seat, score, opponent, is_first and not is_shared, is_first and is_shared
            )


def _opponent(entry: SavedGame, side: tuple[int, ...]) -> str:
    """A bot is known by what it is, whatever it was called at the table."""
    names = [
        player.source if player.kind == "bot" else shown_name(player)
        for seat, player in enumerate(entry.seats)
        if seat not in side
    ]
    return ", ".join(
        name if names.count(name) == 1 else f"{name} x{names.count(name)}"
        for name in sorted(set(names))
    )
