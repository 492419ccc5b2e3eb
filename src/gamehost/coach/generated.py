"""Positions to drill for a player who has no mistakes on record."""

from random import Random
from statistics import fmean

from gamehost.coach.grading import RatedMove, rate
from gamehost.coach.position import GameSoFar
from gamehost.coach.short_game import MOST_MOVES, short_setup
from gamehost.core.errors import NoHint
from gamehost.core.game import Game
from gamehost.core.game_loop import GameLoop, MoveLog
from gamehost.core.parts import default_bot_of
from gamehost.core.players import LocalBot
from gamehost.core.seeds import settle_seed
from gamehost.core.setup import Setup
from gamehost.core.turns import Hint
from gamehost.registry.catalog import load_bot

_GAMES_TRIED = 12
_CHOICES_TRIED = 4  # in each


def generate(name: str, game: type[Game]) -> tuple[GameSoFar, Hint, float]:
    """A choice that can be got wrong, with its grading scale. Best is one that the bot missed."""
    problem = None
    for _ in range(_GAMES_TRIED):
        setup = short_setup(name, game, settle_seed(None))
        moves, choices = _bots_game(setup)
        found: list[tuple[RatedMove, GameSoFar, Hint]] = []
        for count in Random(setup.seed).sample(choices, min(len(choices), _CHOICES_TRIED)):
            position = GameSoFar(setup, moves[:count], 0)
            try:
                hint = position.hint()
            except NoHint as error:
                problem = error if error.__cause__ else problem
                continue
            worst = rate(hint, position.number, hint.moves[-1][0])
            if worst and worst.sure_loss:
                found.append((rate(hint, position.number, moves[count]) or worst, position, hint))
        if found:
            _, position, hint = max(found, key=lambda each: each[0].sure_loss)
            return position, hint, fmean(rated.random_loss for rated, _, _ in found)
    raise problem or NoHint(f"No position of {name} was found in which the adviser sees a mistake.")


def _bots_game(setup: Setup) -> tuple[list[str], list[int]]:
    """Its moves, and how many had been made each time that seat 0 had a choice."""
    bot = default_bot_of(setup.game)
    quick_bot = load_bot(setup.name, setup.game, "random" if bot == "search" else bot)
    log = MoveLog()
    loop = GameLoop(setup, log).seat([LocalBot(quick_bot) for _ in setup.players])
    choices = []
    while loop.outcome is None and loop.move_count < MOST_MOVES:
        if loop.table.turn == 0 and len(loop.table.legal) > 1:
            choices.append(loop.move_count)
        loop.step()
    return list(log.moves.since(0)), choices
