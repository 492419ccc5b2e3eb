"""Games that the coach seats itself: practice, which is never recorded, and the daily game."""

from collections.abc import Callable
from contextlib import suppress

from gamehost.bots.limits import BotLimits
from gamehost.bots.pool import BotPool
from gamehost.coach.position import GameSoFar
from gamehost.core.game_loop import GameLoop, fault_warnings
from gamehost.hosting.leaving import Leave
from gamehost.hosting.link import Link
from gamehost.terminal.frontend import Frontend
from gamehost.terminal.model.live_game import LiveGame


def play_on(frontend: Frontend, position: GameSoFar) -> None:
    """A practice game from this position, with the luck that the real one had."""
    loop = GameLoop(position.practice_setup())

    def wind() -> None:
        for move in position.moves:
            loop.play(move)

    link = Link(loop, [position.seat])
    game = joined(frontend, link, wind, "practice", is_practice=True)
    with suppress(Leave, KeyboardInterrupt):  # leaving it goes back to where it was begun
        play_out(frontend, loop, game)


def joined(
    frontend: Frontend, link: Link, wind: Callable[[], None], label: str, is_practice: bool
) -> LiveGame:
    """The game once `wind` has made its moves so far, which count as read."""
    wind()
    talk = frontend.settings.now.talk
    return LiveGame(
        link,
        frontend.is_plain,
        talk,
        label=label,
        is_saved=not is_practice,
        is_practice=is_practice,
    )


def play_out(frontend: Frontend, loop: GameLoop, game: LiveGame) -> None:
    with BotPool(BotLimits()) as pool:
        loop.listen(fault_warnings(loop.setup, frontend.warn))
        loop.seat(pool.players(loop.setup))
        frontend.play(game, again=False)
