"""Practice, which is never recorded."""

from contextlib import suppress

from gamehost.bots.limits import BotLimits
from gamehost.bots.pool import BotPool
from gamehost.coach.position import GameSoFar
from gamehost.hosting.leaving import Leave
from gamehost.hosting.link import Link
from gamehost.hosting.started_game import GameSupplies, StartedGame
from gamehost.terminal.frontend import Frontend, known_game


def play_on(frontend: Frontend, position: GameSoFar) -> None:
    """A practice game from this position, with the luck that the real one had."""
    with BotPool(BotLimits()) as pool:
        supplies = GameSupplies(pool, frontend.warn, saves=False)
        with StartedGame(position.practice_setup(), supplies) as started:
            link = Link(started.loop, [position.seat])
            for move in position.moves:
                started.loop.play(move)
            started.begin()
            game = known_game(frontend, link, "practice", is_practice=True)
            with suppress(Leave, KeyboardInterrupt):  # leaving goes back to where it was begun
                frontend.play(game, again=False)
