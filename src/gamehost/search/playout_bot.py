"""The game's `playout_bot`, as it plays the seats of one imagined game."""

from collections.abc import Callable

from gamehost.core.errors import PLUGIN_FAILURES, PluginError, describe
from gamehost.core.game import Game
from gamehost.core.parts import member_of
from gamehost.core.players import instantiate, resolve
from gamehost.core.table import Table, canonical_move, open_cursor
from gamehost.core.text import quoted
from gamehost.core.turns import Reply, SeatContext, Turn


class PlayoutBot:
    """The bot, and what each seat knows throughout one decision."""

    def __init__(self, turn: Turn, name: str) -> None:
        own = turn._context
        self._name = name
        self._contexts = [
            SeatContext(own.name, own.game, seat, own.players, own.options, key)
            for seat, key in enumerate(turn.random.randbytes(8) for _ in own.players)
        ]

    def seated_at(self, table: Table) -> Callable[[int], str]:
        """The bot's move there, for the seat to move. It is told the events from now on."""
        contexts, game = self._contexts, self._contexts[0].game
        news = [open_cursor(table, context.seat) for context in contexts]
        bots: dict[int, Callable[[Turn], str | Reply]] = {}

        def move_of(seat: int) -> str:
            context = contexts[seat]
            forms = table.forms() if context.traits.has_forms else ()
            view, events = table.view(seat), news[seat].take()
            try:
                if seat not in bots:
                    bots[seat] = instantiate(resolve(game.bots[self._name]))
                reply = bots[seat](Turn(seat, view, events, table.legal, forms, context, table))
                return canonical_move(table, reply.move if isinstance(reply, Reply) else reply)
            except PLUGIN_FAILURES as error:
                failure = f"The game's playout_bot, {self._name}, failed: {describe(error)}"
                raise PluginError(failure) from error

        return move_of


def playout_bot_name(game: type[Game]) -> str | None:
    name: str | None = member_of(game, "playout_bot")
    if name is not None and (name == "search" or name not in list(game.bots)):
        raise PluginError(f"playout_bot must name a quick bot in `bots`, not {quoted(name)}.")
    return name
