"""All that a screen is ever told: who sits where, and then one seat's news of each move."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from gamehost.bots.trace import Answer
from gamehost.core.errors import PluginError
from gamehost.core.game import Event, Game, View
from gamehost.core.game_loop import GameLoop, Listener
from gamehost.core.options import Options
from gamehost.core.outcome import Outcome, Teams
from gamehost.core.players import Fault
from gamehost.core.setup import PlayerSpec, Setup
from gamehost.core.table import open_cursor

Answers = Sequence[Sequence[Answer]]


class SeatInfo(NamedTuple):
    """What a seat knows before the first move. It has neither the seed nor the rig."""

    seat: int
    name: str
    title: str
    game: type[Game]
    players: tuple[PlayerSpec, ...]
    options: Options
    teams: Teams | None
    is_saved: bool  # whether this terminal's `play --resume` goes on with the game
    is_practice: bool = False  # Esc goes back to where it was begun


def seat_info(setup: Setup, seat: int, is_guest: bool = False) -> SeatInfo:
    players = tuple(
        replace(
            player,
            name=_name_for_guests(player, number) if is_guest else player.name,
            source="" if player.is_bot else player.source,
        )
        for number, player in enumerate(setup.players)
    )
    return SeatInfo(
        seat, setup.name, setup.title, setup.game, players, setup.options, setup.teams, not is_guest
    )


def _name_for_guests(player: PlayerSpec, seat: int) -> str:
    """A command with no label is named by its command line, which is not a guest's to see."""
    if player.labelled or player.kind == "bot":
        return player.name
    return f"bot{seat}" if player.kind == "command" else player.name.replace("human", "host")


class Position(NamedTuple):
    """Where a move left the game. It follows that move's events."""

    view: View
    revealed: Sequence[View]
    turn: int | None
    legal: Sequence[str]  # empty unless this seat is to move
    forms: Sequence[str]


class FaultNews(dict[str, Any]):
    """A bot's fault. It is the host's news, so no screen is told."""


class AnswerNews(dict[str, Any]):
    """The time that a traced bot took over a move, and any note. No screen is told this either."""


class Talk(NamedTuple):
    """What a person typed to the table."""

    seat: int
    text: str


News = Event | Position
# The news of one move for each of a link's seats, the result, or a line for the log.
Message = dict[int, list[News]] | Outcome | Talk | str


class SeatNews(Listener):
    """Turns a game, live or replayed, into one seat's messages.

    To `reveal` is to add every event and every seat's view. `answers` are each seat's, from a
    trace; another seat's notes are its secrets.
    """

    def __init__(
        self, loop: GameLoop, seat: int, reveal: bool = False, answers: Answers = ()
    ) -> None:
        assert not loop.move_count, "a seat's news begins before the first move"
        self._answers = dict(enumerate(map(iter, answers)))
        self._table = loop.table
        self._faults = loop.faults
        self._seat = seat
        self._reveal = reveal
        self._cursor = open_cursor(loop.table, None if reveal else seat)
        self._news: list[News] = []
        self._look()
        loop.listen(self)

    def take(self) -> list[News]:
        news, self._news = self._news, []
        return news

    def moved(self, seat: int, move: str, say: str | None) -> None:
        # Before the move's events, since the last of them may already open the next turn.
        if seat in self._answers and (answer := next(self._answers[seat], None)):
            note = answer.note if self._reveal or seat == self._seat else None
            self._news.append(AnswerNews(seat=seat, took_ms=answer.took_ms, note=note))
        self._look()

    def faulted(self, seat: int, fault: Fault) -> None:
        self._news.append(FaultNews(seat=seat, fault=fault.kind))

    def _look(self) -> None:
        table, events = self._table, self._cursor.take()
        revealed = [table.view(other) for other in range(table.seats)] if self._reveal else ()
        view = table.view(self._seat)
        if not all(isinstance(item, Mapping) for item in (view, *events)):
            raise PluginError(
                "The game gave a view or event that is no dict. Try `gamehost check`."
            )
        is_asked = table.turn == self._seat and not (self._reveal or self._faults[self._seat])
        legal, forms = (table.legal, table.forms()) if is_asked else ((), ())
        self._news += [*events, Position(view, revealed, table.turn, legal, forms)]
