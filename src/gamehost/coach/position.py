"""A choice to be made again, or played on from."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gamehost.core.advice import Hint
from gamehost.core.errors import NoHint
from gamehost.core.hints import Adviser
from gamehost.core.parts import default_bot_of
from gamehost.core.replay import Replay
from gamehost.core.setup import PlayerSpec, Setup
from gamehost.records.format import MoveLine, Record
from gamehost.registry.catalog import bot_names


class GameSoFar(NamedTuple):
    """A game's `moves` so far, after which `seat` is to move."""

    setup: Setup
    moves: Sequence[str]
    seat: int

    @property
    def number(self) -> int:
        """That of the move to be made."""
        return len(self.moves) + 1

    def hint(self) -> Hint:
        replay = Replay(self.setup)
        replay.keep_events_for(self.seat)
        for move in self.moves:
            replay.loop.play(move)
        if replay.table.turn != self.seat:
            raise NoHint("It is not that seat's move.")
        return Adviser(self.setup).hint(replay.turn())

    def practice_setup(self) -> Setup:
        """For one person. The default bot stands in for friends, commands and missing bots."""
        setup = self.setup
        installed = bot_names(setup.name, setup.game)

        def seated(seat: int, player: PlayerSpec) -> PlayerSpec:
            if seat == self.seat:
                return PlayerSpec("human", "human", "human") if player.is_bot else player
            if player.kind == "bot" and player.source in installed:
                return player
            return replace(player, kind="bot", source=default_bot_of(setup.game), labelled=True)

        return replace(setup, players=tuple(seated(*each) for each in enumerate(setup.players)))


def moves_in(record: Record) -> list[str]:
    return [line.move for _, line in record.lines() if isinstance(line, MoveLine)]
