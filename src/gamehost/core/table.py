"""One game in progress. Every move, whoever makes it, is checked and applied here."""

from collections.abc import Callable, Iterable
from itertools import chain
from math import isfinite
from operator import index
from typing import Any, NoReturn, Self, TypeVar

from gamehost.core.advice import Advice, Hint
from gamehost.core.copying import copy_state
from gamehost.core.errors import (
    PLUGIN_FAILURES,
    GameAbandoned,
    IllegalMove,
    NoHint,
    PluginError,
    describe,
)
from gamehost.core.events import Backlog, EventCursor, EventLog
from gamehost.core.game import Event, Game, View
from gamehost.core.limits import MAX_MOVE_CHARS, MAX_SAY_CHARS
from gamehost.core.luck import Luck, Override
from gamehost.core.options import Options
from gamehost.core.outcome import Teams
from gamehost.core.parts import member_of
from gamehost.core.seeds import derive_key
from gamehost.core.text import plain_text, quoted, words

T = TypeVar("T")


class Table:
    """A game to step through. Make one with `gamehost.new`.

    `turn` is the seat to move, or None once the game is over, and `legal` holds its moves.
    """

    __slots__ = ("_game", "_hints", "_log", "_opening", "legal", "options", "seats", "seed", "turn")

    turn: int | None
    legal: tuple[str, ...]

    def __init__(
        self,
        game: type[Game],
        seats: int,
        options: Options,
        seed: str,
        override: Override | None = None,
        hints: Advice | None = None,
    ) -> None:
        self.seats = seats
        self.options: Any = options
        self.seed = seed
        self._hints = hints
        self._log = log = EventLog.for_seats(seats)
        self._opening: EventCursor = Backlog()  # all that `setup` announces, for `open_cursor`
        log.open(self._opening, None)
        self._game = self._ask(game, seats, options, Luck(derive_key(seed, "luck"), override), log)
        self._ask(self._game.setup)
        log.close_last_watcher()
        self._ask(self._read_turn)

    def play(self, move: str, say: str | None = None) -> str:
        """Make a move, which may be loosely typed, and return its canonical form.

        A refusal raises `IllegalMove` and changes nothing. `say` reaches every seat.
        """
        if type(move) is not str or move not in self.legal:
            move = self._interpret(move)
        if say:
            self._game.announce({"type": "say", "seat": self.turn, "text": table_talk(say)})
        try:
            game = self._game
            game.play(move)
            turn = game.turn
            if turn is not None and 0 <= turn < self.seats and (legal := tuple(game.legal())):
                self.turn, self.legal = turn, legal
            else:  # the end or a mistake: only these are worth a call
                self._read_turn()
        except PLUGIN_FAILURES as error:
            self._abandon(error, move)
        if self._hints is not None:
            self._hints.moves.newest.append(move)
        return move

    def view(self, seat: int) -> View:
        """What `seat` may know now."""
        if not 0 <= seat < self.seats:
            raise IndexError(f"there is no seat {seat}")
        try:
            return self._game.view(seat)
        except PLUGIN_FAILURES as error:
            self._abandon(error)

    def events(self, seat: int) -> list[Event]:
        """The events that `seat` has not been given yet. They are kept until asked for."""
        if not 0 <= seat < self.seats:
            raise IndexError(f"there is no seat {seat}")
        return copy_state(self._log.own[seat].take(), {})  # other seats are told the same objects

    def forms(self) -> tuple[str, ...]:
        """Patterns for the moves that `legal` leaves out. Empty if it is complete."""
        return self._ask(lambda: tuple(self._game.forms())) if self.legal else ()

    def scores(self) -> list[float]:
        """Each seat's score as the game stands."""
        return self._ask(self._read_scores)

    def copy(self) -> Self:
        """An independent table in the same position, with the same luck to come."""
        twin = self._copy(self._log.fork(), None)
        twin._hints = self._hints and self._hints.fork()
        return twin

    def hint(self) -> Hint:
        """The game's advice for the seat to move, from that seat's knowledge alone."""
        return self._advice().hint(self.turn or 0)

    def ask(self, bot: str | Callable[..., Any]) -> str:
        """The move that a bot, or the bot of that name, would make from the seat's knowledge."""
        return canonical_move(self, self._advice().ask(self.turn or 0, bot))

    def _advice(self) -> Advice:
        if self._hints is None:
            raise NoHint("An imagined table has no past to advise from.")
        if self.turn is None:
            raise NoHint("The game is over.")
        return self._hints

    def _copy(self, log: EventLog, new_key: bytes | None) -> Self:
        twin = object.__new__(type(self))
        twin.seats, twin.options, twin.seed = self.seats, self.options, self.seed
        twin.turn, twin.legal = self.turn, self.legal
        twin._log, twin._opening, twin._hints = log, self._opening, None
        shared = {id(self._log): log, id(self.options): self.options}
        twin._game = self._ask(copy_state, self._game, shared, new_key)
        return twin

    def _read_turn(self) -> None:
        game = self._game
        self.turn = turn = game.turn
        if turn is None:
            self.legal = ()
            return
        if not 0 <= turn < self.seats:
            raise PluginError(f"The game gave the turn to seat {turn}, which does not exist.")
        self.legal = legal = tuple(game.legal())
        if not legal:
            raise PluginError(
                f"The game gave seat {turn} no legal move. "
                "Skip that seat, let it pass, or end the game by setting turn to None."
            )

    def _read_scores(self) -> list[float]:
        if not callable(self._game.scores):
            raise PluginError("The game's self.scores hides its scores() method. Rename it.")
        return _one_a_seat(self._game.scores(), self.seats, "score")

    def _interpret(self, text: str) -> str:
        if self.turn is None:
            raise IllegalMove("The game is over.")
        if not isinstance(text, str):
            raise IllegalMove(f"A move is text, not {type(text).__name__}.")
        if (text := plain_text(text)) in self.legal:
            return text
        text = " ".join(text.split())
        if len(text) > MAX_MOVE_CHARS:
            raise IllegalMove(f"A move has at most {MAX_MOVE_CHARS:,} characters.")
        if text in self.legal:
            return text
        forms, typed = self.forms(), words(text)
        try:
            matches = [move for move in self.legal if words(move) == typed]
            move = matches[0] if len(matches) == 1 else self._game.interpret(text)
        except IllegalMove:
            raise
        except PLUGIN_FAILURES as error:
            self._abandon(error, text)
        if isinstance(move, str) and (forms or move in self.legal):
            return plain_text(move)
        choices = forms or self.legal
        listed = ", ".join(choices[:8]) + (", ..." if len(choices) > 8 else ".")
        raise IllegalMove(f"{quoted(text)} is not a move now. You can play: {listed}")

    def _ask(self, rule: Callable[..., T], *arguments: object) -> T:
        try:
            return rule(*arguments)
        except PLUGIN_FAILURES as error:
            self._abandon(error)

    def _abandon(self, error: BaseException, move: str | None = None) -> NoReturn:
        """The game may be half changed, so nothing more can be played on it."""
        self.turn, self.legal = None, ()
        if isinstance(error, GameAbandoned):
            error.move = move
            raise error
        cause = describe(error)
        if isinstance(error, IllegalMove):
            cause = f"it raised IllegalMove({quoted(error)}), which only interpret() may do."
        failure = PluginError(f"The game failed: {cause}")
        failure.move = move
        raise failure from error


def _one_a_seat(numbers: Iterable[float], seats: int, noun: str) -> list[float]:
    numbers = list(numbers)
    if len(numbers) != seats or not all(map(isfinite, numbers)):
        raise PluginError(f"The game must give one finite {noun} a seat, not {quoted(numbers)}.")
    return [int(number) if isinstance(number, int) else float(number) for number in numbers]


def table_talk(say: object) -> str:
    return plain_text(say)[:MAX_SAY_CHARS]


def with_new_luck(table: Table, seed: str) -> Table:
    """A copy that holds neither the table's seed, nor its rig, nor its luck to come, nor events."""
    twin = table._copy(EventLog.for_seats(table.seats), derive_key(seed, "luck"))
    twin.seed, twin._opening = seed, Backlog()
    return twin


def estimate_of(table: Table) -> list[float]:
    """Each seat's expected final score, for a game with `estimate`. It reads every secret."""
    game = table._game
    return table._ask(lambda: _one_a_seat(type(game).estimate(game), table.seats, "estimate"))


def has_scores(table: Table, scores: list[float]) -> bool:
    """Whether `Table.scores` would give these again. It is quicker, since it checks nothing."""
    try:
        return [*table._game.scores()] == scores
    except PLUGIN_FAILURES:
        return False  # `Table.scores` says why


def teams_of(table: Table) -> Teams | None:
    """The seats of each side, or None if each seat plays for itself."""
    if member_of(type(table._game), "teams") is None:
        return None
    return table._ask(_read_teams, table._game, table.seats)


def _read_teams(game: Game, seats: int) -> Teams | None:
    if not callable(game.teams):
        raise PluginError("The game's teams must be a method, which returns each side's seats.")
    teams = tuple(tuple(map(index, team)) for team in game.teams() or ())
    if teams and not (all(teams) and sorted(chain(*teams)) == list(range(seats))):
        raise PluginError(f"The game's teams() must name each seat once, not {quoted(teams)}.")
    return teams if 0 < len(teams) < seats else None


def fit_to_view(table: Table, seat: int, *knowledge: object) -> Table:
    """Turn a new table into one where `seat` is to move, and has that view and those events."""
    table._game.turn = seat
    table._ask(table._game.imagine, seat, *knowledge)
    table._ask(table._read_turn)
    for cursor in table._log.own:
        cursor.take()
    return table


def open_cursor(table: Table, seat: int | None) -> EventCursor:
    """A further reader of a seat's events, or of every event. Open it before the first move."""
    cursor = (table._opening if seat is None else table._log.own[seat]).fork()
    table._log.open(cursor, seat)
    return cursor


def take_shared_events(table: Table, seat: int) -> list[Event]:
    """`Table.events` with no copy made."""
    return table._log.own[seat].take()


def stop_events(table: Table, seats: Iterable[int]) -> None:
    """Keep nothing more for `Table.events` of seats whose events nobody will take there."""
    for seat in seats:
        table._log.close(table._log.own[seat])


def is_endless(table: Table) -> bool:
    return table._ask(table._game.endless)


def canonical_move(table: Table, text: str) -> str:
    """What `table.play(text)` would play, or its `IllegalMove`."""
    return text if text in table.legal else table._interpret(text)


def game_of(table: Table) -> Game:
    """The whole state, secrets included: for `check`, never for a player."""
    return table._game
