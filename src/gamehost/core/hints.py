"""Hints for one seat, from that seat's knowledge alone."""

from collections.abc import Callable, Sequence
from functools import partial
from math import isfinite
from types import MethodType

from msgspec.structs import replace

from gamehost.core.advice import Hint
from gamehost.core.errors import PLUGIN_FAILURES, NoHint, PluginError, UsageError, describe
from gamehost.core.events import Backlog
from gamehost.core.game import Game
from gamehost.core.parts import adviser_of
from gamehost.core.players import instantiate, resolve
from gamehost.core.replay import Replay
from gamehost.core.setup import Setup
from gamehost.core.text import plain_text
from gamehost.core.turns import Bot, Reply, Turn


class Adviser:
    """The game's adviser, for one seat of one game. Give it that seat's turns in order."""

    def __init__(self, setup: Setup) -> None:
        self._source = adviser_of(setup.game)
        if self._source is None:
            raise NoHint(f"{setup.name} has no hints.")
        self._advise: Callable[[Turn], Hint | None] | None = None

    def hint(self, turn: Turn) -> Hint:
        """The hint, best move first, or `NoHint`."""
        try:
            if self._advise is None:
                self._advise = instantiate(resolve(self._source))
            if (hint := self._advise(turn)) and (hint := _plain_hint(hint)).moves:
                return hint
        except PLUGIN_FAILURES as error:
            raise _failure(error) from error
        raise NoHint("There is no hint for this position.")


def _plain_hint(hint: Hint) -> Hint:
    valued = [(plain_text(move), _finite(value)) for move, value in hint.moves]
    if not isinstance(hint, Hint):  # anything with `moves` and `measure` will do
        hint = Hint(valued, hint.measure)
    return Hint(
        sorted(valued, key=lambda pair: -pair[1]),
        plain_text(hint.measure),
        plain_text(hint.reason) if hint.reason else None,
        plain_text(hint.theme) if hint.theme else None,
        {plain_text(move): plain_text(theme) for move, theme in hint.themes.items()},
        abs(_finite(hint.noise)),
        plain_text(hint.unit),
        tuple(map(plain_text, hint.sound)),
        None if hint.par is None else _finite(hint.par),
        None if hint.against is None else partial(_plain_comparison, hint.against),
        {plain_text(move): _share(share) for move, share in hint.mix.items()},
        {plain_text(name): tuple(map(plain_text, moves)) for name, moves in hint.habits.items()},
        plain_text(hint.remark) if hint.remark else None,
        tuple(map(plain_text, hint.excused)),
        {plain_text(move): plain_text(words) for move, words in hint.words.items()},
    )


def _plain_comparison(against: Callable[[str], str | None], move: str) -> str | None:
    try:
        return plain_text(words) if (words := against(move)) else None
    except PLUGIN_FAILURES as error:
        raise _failure(error) from error


def _failure(error: BaseException) -> NoHint:
    if isinstance(error, PluginError):
        return NoHint(f"The adviser imagined a game, and could not go on. {error}")
    return NoHint(f"The game's adviser failed: {describe(error)}")


def _finite(value: float) -> float:
    if not isfinite(number := float(value)):
        raise ValueError(f"a hint's figures must be finite, not {number}")
    return number


def _share(value: float) -> float:
    if not 0 <= (share := float(value)) <= 1:
        raise ValueError(f"a share in a hint's mix must be from 0 to 1, not {share}")
    return share


class Hints:
    """Answers questions about a game by playing its moves again. Asking changes nothing."""

    def __init__(self, setup: Setup, moves: Sequence[str]) -> None:
        """`moves` grows as the game goes on."""
        self._setup, self._moves = setup, moves
        self._advisers: dict[int, Adviser] = {}
        self._replays: dict[tuple[int, object], Replay] = {}

    def hint(self, seat: int) -> Hint:
        """Advice for `seat`, which is to move, or `NoHint`."""
        if seat not in self._advisers:
            self._advisers[seat] = Adviser(self._setup)
        return self._advisers[seat].hint(self._turn(seat, None))

    def _turn(self, seat: int, reader: object) -> Turn:
        """Each reader of a seat's turns is given all of its events, once."""
        if (replay := self._replays.get((seat, reader))) is None:
            replay = self._replays[seat, reader] = Replay(self._setup)
            replay.keep_events_for(seat)
        for move in self._moves_since(replay.loop.move_count):
            replay.loop.play(move)
        return replay.turn()

    def _moves_since(self, count: int) -> Sequence[str]:
        return self._moves[count:]


class TableHints(Hints):
    """What `Table.hint` and `Table.ask` answer from."""

    def __init__(self, setup: Setup, load_bot: Callable[[str, type[Game], str], Bot]) -> None:
        super().__init__(setup, ())
        self.moves: Backlog[str] = Backlog()  # a fork shares them
        self._load_bot = load_bot
        self._bots: dict[tuple[int, object], Callable[[Turn], str | Reply]] = {}

    def hint(self, seat: int) -> Hint:
        """It is plain data, with no `against`."""
        return replace(super().hint(seat), against=None)

    def ask(self, seat: int, bot: str | Bot) -> str:
        if not (isinstance(bot, str) or callable(bot)):
            raise UsageError(f"A bot is a name, a function or a class, not {type(bot).__name__}.")
        # An object may be unhashable, and a method is a new object each time that it is named.
        reader = bot if isinstance(bot, str | type | MethodType) else id(bot)
        if (seat, reader) not in self._bots:
            if isinstance(bot, str):
                bot = self._load_bot(self._setup.name, self._setup.game, bot)
            self._bots[seat, reader] = instantiate(bot)
        reply = self._bots[seat, reader](self._turn(seat, reader))
        return reply.move if isinstance(reply, Reply) else reply

    def fork(self) -> "TableHints":
        twin = TableHints(self._setup, self._load_bot)
        twin.moves = self.moves.fork()
        return twin

    def _moves_since(self, count: int) -> Sequence[str]:
        return self.moves.since(count)
