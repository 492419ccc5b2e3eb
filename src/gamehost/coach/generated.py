"""What makes a position worth a question, and finding such positions in games among bots."""

from collections.abc import Callable
from random import Random
from statistics import fmean
from typing import NamedTuple

from gamehost.coach.candidates import TRIFLE, candidates
from gamehost.coach.grading import rate
from gamehost.coach.position import GameSoFar
from gamehost.coach.short_game import MOST_MOVES, short_setup
from gamehost.core.advice import Hint
from gamehost.core.errors import NoHint
from gamehost.core.game import Game
from gamehost.core.game_loop import GameLoop
from gamehost.core.parts import default_bot_of
from gamehost.core.players import LocalBot
from gamehost.core.seeds import settle_seed
from gamehost.core.setup import Setup
from gamehost.registry.catalog import load_bot

_GAMES_TRIED = 20
_GAMES_FOR_AN_ERROR = 3  # after which any position that is about the same will do
_CHOICES_TRIED = 4  # in each
_NOISES_APART = 2
_LEAST_LEAD = 0.1  # of the grading scale: nobody can be expected to see a smaller one


class Missed(NamedTuple):
    """The themes of a question that was got wrong: that of the choice, and that of the answer."""

    about: str | None
    error: str | None


def is_clear(hint: Hint, scale: float) -> bool:
    """Whether it makes a fair question: one answer stands out, and some move is an error."""
    rows = candidates(hint)
    least = max(_NOISES_APART * hint.noise, _LEAST_LEAD * scale, TRIFLE)
    if len(rows) < 2 or rows[0].value - rows[1].value <= least:
        return False
    return not {*hint.sound, *hint.excused}.issuperset(m for row in rows[1:] for m in row.moves)


def likeness(hint: Hint, missed: Missed | None) -> int:
    """2 if the same error can be made here, 1 if the choice is only about the same, or else 0."""
    if missed is None:
        return 2
    if hint.theme != missed.about:
        return 0
    return 2 if missed.error in (None, *hint.themes.values()) else 1


def generate(
    name: str, game: type[Game], missed: Missed | None, waiting: Callable[[], None]
) -> tuple[GameSoFar, Hint, float]:
    """A fair question and its grading scale. Best is one like `missed` that a bot got wrong."""
    problem = None
    found: list[tuple[tuple[int, float], GameSoFar, Hint]] = []
    random_losses: list[float] = []
    for tried in range(1, _GAMES_TRIED + 1):
        setup = short_setup(name, game, settle_seed(None))
        moves, choices = _bots_game(setup)
        for count in Random(setup.seed).sample(choices, min(len(choices), _CHOICES_TRIED)):
            waiting()
            position = GameSoFar(setup, moves[:count], 0)
            try:
                hint = position.hint()
            except NoHint as error:
                problem = error if error.__cause__ else problem
                continue
            rated = rate(hint, 0, moves[count]) or rate(hint, 0, hint.moves[-1][0])
            if rated and is_clear(hint, rated.random_loss):
                found.append(((likeness(hint, missed), rated.sure_loss), position, hint))
                random_losses.append(rated.random_loss)
        if found:
            (like, _), position, hint = max(found, key=lambda each: each[0])
            if like == 2 or (like and tried >= _GAMES_FOR_AN_ERROR) or tried == _GAMES_TRIED:
                return position, hint, fmean(random_losses)
    raise problem or NoHint(f"No position of {name} was found in which one move is clearly best.")


def _bots_game(setup: Setup) -> tuple[list[str], list[int]]:
    """Its moves, and how many had been made each time that seat 0 had a choice."""
    bot = default_bot_of(setup.game)
    quick_bot = load_bot(setup.name, setup.game, "random" if bot == "search" else bot)
    loop = GameLoop(setup).seat([LocalBot(quick_bot) for _ in setup.players])
    choices = []
    while loop.outcome is None and loop.move_count < MOST_MOVES:
        if loop.table.turn == 0 and len(loop.table.legal) > 1:
            choices.append(loop.move_count)
        loop.step()
    return list(loop.moves), choices
