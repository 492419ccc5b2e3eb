"""Checks of a game's optional parts: imagine(), bots and hints."""

from collections import defaultdict
from time import process_time

from gamehost.check.checks.playing import accepts
from gamehost.check.trial import Finding, Skip, Trial, brief, encoded, view_difference
from gamehost.core.errors import IllegalMove, NoHint
from gamehost.core.game import Game
from gamehost.core.hints import SeatHints
from gamehost.core.players import Fault, LocalBot
from gamehost.core.turns import Reply, SeatContext, next_turn
from gamehost.registry.catalog import bot_names, find_bot_name, load_bot

_BOT_MOVES = 200  # in one game
_BOT_SECONDS = 0.5  # of thought for each bot, over all games


def check_imagine(trial: Trial) -> None:
    if trial.game.imagine is Game.imagine:
        raise Skip("the game has no imagine()")
    sampled = trial.sample(8)
    for step, table in trial.positions():
        if step in sampled and (seat := table.turn) is not None:
            imagined = next_turn(table, SeatContext(trial.setup, seat, f"imagine {step}")).imagine()
            real, view = trial.snapshots[step].views[seat], encoded(imagined.view(seat), "view")
            if view != real:
                raise Finding(f"After imagine(), {view_difference(seat, real, view)}.")
            if imagined.turn != seat or set(imagined.legal) != set(table.legal):
                raise Finding(f"After imagine(), legal is {brief(imagined.legal)}.")


class Bots:
    """Seats each bot against itself and random moves, until its time for thought is spent."""

    def __init__(self) -> None:
        self._spent: dict[str | None, list[float]] = defaultdict(list)  # None: the adviser

    def __call__(self, trial: Trial) -> None:
        name, game = trial.setup.name, trial.game
        find_bot_name(name, game, game.default_bot)
        bots = [bot for bot in bot_names(name, game) if bot != "random" or bot in game.bots]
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
        players = {seat: LocalBot(load_bot(setup.name, setup.game, bot)) for seat in seats}
        contexts = {seat: SeatContext(setup, seat) for seat in seats}
        for seat, player in players.items():
            player.start(contexts[seat])
        table = trial.table()
        while (
            table.turn is not None
            and len(trial.location.moves) < _BOT_MOVES
            and self._has_time(bot)
        ):
            if table.turn not in players:
                trial.play(table, random.choice(table.legal))
                continue
            started = process_time()
            reply = players[table.turn].choose(next_turn(table, contexts[table.turn]))
            self._spent[bot].append(process_time() - started)
            move = reply.move if isinstance(reply, Reply) else reply
            if not isinstance(move, str):
                raise Fault("illegal", f"It returned {brief(move)}, and a move is text.")
            try:
                trial.play(table, move)
            except IllegalMove as error:
                raise Fault("illegal", f"Its move, the last below, was refused: {error}") from error

    def _ask_hints(self, trial: Trial) -> None:
        sampled = trial.sample(3)
        for step, table in trial.positions():
            if step not in sampled or table.turn is None or not self._has_time(None):
                continue
            started = process_time()
            try:
                hint = SeatHints(trial.setup, table.turn).after(trial.moves[:step])
            except NoHint as error:
                if error.__cause__:
                    raise
                continue
            finally:
                self._spent[None].append(process_time() - started)
            for move, _ in hint.moves:
                if not accepts(table, move):
                    raise Finding(f"A hint offers {brief(move)}, which is not a move now.")
