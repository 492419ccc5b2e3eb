"""Playing games from Python."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from gamehost.core.errors import UsageError
from gamehost.core.game import Game, default_seats
from gamehost.core.game_loop import GameLoop, OnFault
from gamehost.core.hints import TableHints
from gamehost.core.options import python_value
from gamehost.core.outcome import Outcome
from gamehost.core.players import Fault, LocalBot
from gamehost.core.setup import PlayerSpec, Setup, check_seats, settle_setup
from gamehost.core.table import Table
from gamehost.core.turns import Bot, Turn
from gamehost.registry.catalog import find_game, load_bot
from gamehost.registry.player_specs import with_unique_names
from gamehost.registry.plugin import checked_game

if TYPE_CHECKING:
    from gamehost.records.format import Record

_DEALS_AT_ONCE = 256
_CALLER = PlayerSpec("client", "client", "client")


class PlayerResult(msgspec.Struct, frozen=True):
    """One player's mean score a game, its 95% interval (None for a single deal), and its wins."""

    name: str
    mean: float
    ci95: tuple[float, float] | None
    win_rate: float
    raw_mean: float | None = None  # with the luck left in, if `mean` is luck-adjusted


class PlayerDifference(msgspec.Struct, frozen=True):
    """By how much one player's score a game is better than another's, over the same deals."""

    ahead: str
    behind: str
    mean: float
    ci95: tuple[float, float] | None
    real: bool
    identical: bool = False


class Comparison(msgspec.Struct, frozen=True):
    """The result of `compare`, with `players` in the order given."""

    seed: str
    games: int
    players: list[PlayerResult]
    differences: list[PlayerDifference] = []


def new(
    game: str | type[Game],
    *,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    seed: str | int | None = None,
    rig: Sequence[str | int] = (),
) -> Table:
    """Set up an installed game, or a Game class, to step through move by move."""
    name, rules = named_game(game)
    seats = default_seats(rules) if seats is None else seats
    seats = check_seats(name, rules, seats)  # before a list of that length is made
    setup = settle_setup(name, rules, [_CALLER] * seats, options, seed, rig)
    return setup.table(TableHints(setup, load_bot))


def run(
    game: str | type[Game],
    players: Sequence[str | Bot],
    *,
    options: Mapping[str, Any] | None = None,
    seed: str | int | None = None,
    rig: Sequence[str | int] = (),
) -> Outcome:
    """Play one game between bots, one for each seat. An exception in a bot is raised here."""
    setup, bots = prepare_game(game, players, options, seed, rig)
    loop = GameLoop(setup, OnFault(raise_fault)).seat([LocalBot(bot) for bot in bots])
    loop.advance()
    assert loop.outcome
    return loop.outcome


def compare(
    game: str | type[Game],
    players: Sequence[str | Bot],
    *,
    games: int = 100,
    seed: str | int | None = None,
    options: Mapping[str, Any] | None = None,
    against: Sequence[str | Bot] = (),
    luck_adjusted: bool = False,
) -> Comparison:
    """Play what `gamehost match` would, in this process. An exception in a bot is raised here.

    Each deal is played from every rotation of the seats, so `games` is rounded up to fit. In a
    game with teams, give a player for each team or for each seat. With opponents to play
    `against`, each player has a table of its own with them.
    """
    from gamehost.arena.deals import joined, play_deal
    from gamehost.arena.pairings import match_plan
    from gamehost.arena.plan import GameId
    from gamehost.arena.stats.standings import differences, standings
    from gamehost.arena.stats.tally import Tally

    games = python_value(games)
    if not isinstance(games, int) or games < 1:
        raise UsageError(f"games must be a whole number from 1, not {games!r}.")
    if isinstance(against, str) or callable(against):
        raise UsageError("against must be a list of opponents, such as ['casual'].")
    name, rules = named_game(game)
    specs, bots = _named_bots(name, rules, [*players, *against])
    plan = match_plan(
        name,
        rules,
        specs[: len(players)],
        against=specs[len(players) :],
        options=options,
        seed=seed,
        games=games,
        luck_adjusted=bool(luck_adjusted),
    )
    if not against and len(plan.players) != len(players):
        check_seats(name, rules, len(players))
    bots += [load_bot(name, rules, filler.source) for filler in plan.players[len(bots) :]]
    # Partners share nothing, and nor do tables, even if a bot is an object with a memory.
    seated, used = {}, set()
    for table, indexes in enumerate(plan.tables):
        for index in indexes:
            for member in plan.members(plan.players[index]):
                bot = bots[index]
                seated[table, member.name] = LocalBot(deepcopy(bot) if index in used else bot)
                used.add(index)

    def play(game: GameId, loop: GameLoop) -> None:
        loop.listen(OnFault(raise_fault))
        loop.seat([seated[loop.setup.repeat, name] for name in loop.setup.names]).advance()

    tally, tables = Tally(len(plan.players), plan.low_wins), range(len(plan.tables))
    for start in range(0, plan.rounds, _DEALS_AT_ONCE):
        rounds = range(start, min(start + _DEALS_AT_ONCE, plan.rounds))
        tally.add([joined([play_deal(plan, table, n, play) for table in tables]) for n in rounds])
    result = {
        "seed": plan.seed,
        "games": plan.total_games,
        "players": standings(plan.as_compared(), [tally]),
        "differences": differences(plan, tally),
    }
    return msgspec.convert(msgspec.to_builtins(result), Comparison)


class RecordedGame:
    """A record, as `open_record` gives it."""

    def __init__(self, record: "Record") -> None:
        self._record = record
        self.game = record.header.game
        self.players = tuple(record.header.players)

    def turns(self) -> Iterator[tuple[Turn, str]]:
        """Each turn as its player was given it, with the move that was made."""
        from gamehost.records.playback import Playback

        playback = Playback(self._record)
        for notice in playback.notices:
            warnings.warn(notice, stacklevel=2)
        return playback.turns(*range(len(self.players)))


def open_record(path: str | PathLike[str]) -> RecordedGame:
    """Read a stored game, for analysis or as training data."""
    from gamehost.records.format import read_record

    return RecordedGame(read_record(Path(path)))


def named_game(game: str | type[Game]) -> tuple[str, type[Game]]:
    if isinstance(game, str):
        return find_game(game)
    return checked_game(game).__name__.lower(), game


def prepare_game(
    game: str | type[Game],
    players: Sequence[str | Bot],
    options: Mapping[str, Any] | None,
    seed: str | int | None,
    rig: Sequence[str | int] = (),
) -> tuple[Setup, list[Bot]]:
    name, rules = named_game(game)
    specs, bots = _named_bots(name, rules, players)
    return settle_setup(name, rules, with_unique_names(specs), options, seed, rig), bots


def _named_bots(
    name: str, rules: type[Game], players: Sequence[str | Bot]
) -> tuple[list[PlayerSpec], list[Bot]]:
    bots = [load_bot(name, rules, bot) if isinstance(bot, str) else bot for bot in players]
    names = [
        str(bot) if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
        for bot in players
    ]
    return [PlayerSpec(bot, "bot", bot) for bot in names], bots


def raise_fault(seat: int, fault: Fault) -> None:
    """Whoever calls from Python wants the bot's own exception, with its traceback."""
    error = fault.__context__ or fault
    error.add_note(f"This came from the bot in seat {seat}.")
    raise error from None
