"""Checks of a game's optional parts: teams, bots and hints."""

from collections import defaultdict
from time import process_time

from gamehost.check.checks.playing import accepts
from gamehost.check.location import Location
from gamehost.check.trial import Finding, Skip, Trial, brief
from gamehost.core.errors import IllegalMove, NoHint
from gamehost.core.game_loop import GameLoop, OnFault
from gamehost.core.hints import Hints
from gamehost.core.parts import default_bot_of, member_of
from gamehost.core.players import Fault, LocalBot
from gamehost.core.table import teams_of
from gamehost.core.turns import Bot, Reply, Turn
from gamehost.registry.catalog import find_bot_name, load_bot, own_bot_names

_BOT_MOVES = 200  # in one game
_BOT_SECONDS = 0.5  # of thought for each bot, over all games


def check_teams(trial: Trial) -> None:
    if member_of(trial.game, "teams") is None:
        raise Skip("the game has no teams()")
    expected, sampled = trial.setup.teams, trial.sample(4)
    for step, table in trial.positions():
        if step in sampled and (teams := teams_of(table)) != expected:
            raise Finding(
                f"teams() gives {brief(teams)} here, and {brief(expected)} in another game. "
                "They may depend on the seats and options alone."
            )


class _WatchedBot(LocalBot):
    """Its moves go into the checker's location, and its seconds of thought into `spent`."""

    def __init__(self, bot: Bot, location: Location, spent: list[float]) -> None:
        super().__init__(bot)
        self._location = location
        self._spent = spent

    def choose(self, turn: Turn) -> str | Reply:
        started = process_time()
        reply = super().choose(turn)
        self._spent.append(process_time() - started)
        move = reply.move if isinstance(reply, Reply) else reply
        if not isinstance(move, str):
            raise Fault("illegal", f"It returned {brief(move)}, and a move is text.")
        self._location.push(move)
        return reply

    def refused(self, error: IllegalMove) -> None:
        raise Fault("illegal", f"Its move, the last below, was refused: {error}") from error


def _raise_fault(seat: int, fault: Fault) -> None:
    raise fault


class Bots:
    """Seats each bot against itself and random moves, until its time for thought is spent."""

    def __init__(self) -> None:
        self._spent: dict[str | None, list[float]] = defaultdict(list)  # None: the adviser

    def __call__(self, trial: Trial) -> None:
        name, game = trial.setup.name, trial.game
        find_bot_name(name, game, default_bot_of(game))
        bots = own_bot_names(name, game)
        if not bots and game.adviser is None:
            raise Skip("the game has no bots or hints of its own")
        for bot in filter(self._has_time, bots):
            try:
                self._seat(trial, bot)
            except Fault as fault:
                raise Finding(f"The bot {bot} failed. {fault}") from fault
        if game.adviser is not None:
            self._ask_hints(trial)

    def _has_time(self, bot: str | None) -> bool:
        return sum(self._spent[bot][1:]) < _BOT_SECONDS  # a first move may load tables

    def _seat(self, trial: Trial, bot: str) -> None:
        setup, random = trial.setup, trial.random
        seats = random.sample(range(trial.seats), random.randint(1, trial.seats))
        loaded = load_bot(setup.name, setup.game, bot)
        players = [
            _WatchedBot(loaded, trial.location, self._spent[bot]) if seat in seats else None
            for seat in range(trial.seats)
        ]
        loop = GameLoop(setup, OnFault(_raise_fault), table=trial.table()).seat(players)
        while not loop.outcome and loop.move_count < _BOT_MOVES and self._has_time(bot):
            if not loop.step():
                trial.location.push(move := random.choice(loop.table.legal))
                loop.play(move)

    def _ask_hints(self, trial: Trial) -> None:
        sampled, played = trial.sample(3), list[str]()
        hints = Hints(trial.setup, played)
        for step, table in trial.positions():
            played += trial.moves[len(played) : step]
            if step not in sampled or table.turn is None or not self._has_time(None):
                continue
            started = process_time()
            try:
                hint = hints.hint(table.turn)
            except NoHint as error:
                if error.__cause__:
                    raise
                continue
            finally:
                self._spent[None].append(process_time() - started)
            for move, _ in hint.moves:
                if not accepts(table, move):
                    raise Finding(f"A hint offers {brief(move)}, which is not a move now.")
