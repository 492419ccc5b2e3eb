"""A game's encoding, found and checked, and applied to what one seat knows."""

import operator
import reprlib
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamehost.api import named_game
from gamehost.core.copying import copy_state
from gamehost.core.errors import PLUGIN_FAILURES, IllegalMove, PluginError, UsageError, describe
from gamehost.core.game import Event, Game, View, default_seats
from gamehost.core.options import Options, settle_options
from gamehost.core.parts import member_of, traits_of
from gamehost.core.players import resolve
from gamehost.core.setup import check_seats
from gamehost.core.table import Table, take_shared_events
from gamehost.rl.encoding import Encoding
from gamehost.rl.engine import Engine
from gamehost.rl.masks import Masks, masks_of

Observation = NDArray[np.float32]

_FLOAT32 = np.dtype(np.float32)


class EncodedGame:
    """A game at one table size and set of options, which fix the sizes of its encoding."""

    def __init__(self, name: str, rules: type[Game], seats: int, options: Options) -> None:
        self.name = name
        self.rules = rules
        self.seats = seats
        self.options = options
        self.encoding = find_encoding(name, rules)
        sample = self.encoding(0, seats, options)
        self.actions = _size(sample, "actions")
        self.features = _size(sample, "features")
        self.heard_types = self.encoding.heard_types
        if self.encoding.hear is Encoding.hear:
            self.heard_types = ()
        self.reward_sign = -1 if traits_of(rules).low_wins else 1

    @property
    def versioned_name(self) -> str:
        return f"{self.name}_v{self.encoding.version}"

    def engine(self) -> type[Engine] | None:
        if self.encoding.engine is None:
            return None
        engine: type[Engine] = _subclass(self.name, "engine", self.encoding.engine, Engine)
        return engine


class SeatEncoder:
    """One seat's encoding in one game."""

    def __init__(self, game: EncodedGame, seat: int) -> None:
        self._legal: Sequence[str] = ()
        self._actions: tuple[int, ...] = ()
        self._game = game
        self._seat = seat
        self._encoding = game.encoding(seat, game.seats, game.options)

    def read(self, table: Table) -> tuple[Observation, Masks]:
        """Encode the seat's place at `table`. This takes its waiting events."""
        seat = self._seat
        legal = table.legal if table.turn == seat else ()
        return self.encode(table.view(seat), take_shared_events(table, seat), legal)

    def encode(
        self, view: View, events: Iterable[Event], legal: Sequence[str]
    ) -> tuple[Observation, Masks]:
        """`events` are those since the last call. `legal` is empty if the seat is not to move."""
        game, encoding = self._game, self._encoding
        if (heard_types := game.heard_types) != ():
            for event in events:
                if heard_types is None or event["type"] in heard_types:
                    encoding.hear(copy_state(event, {}))  # other seats are told the same object
        features = encoding.observe(view)
        if type(features) is array and features.typecode == "f":
            observation = np.frombuffer(features[:], _FLOAT32)  # the quicker way to copy it
        else:
            observation = np.array(features, _FLOAT32)
        if observation.shape != (game.features,):
            raise PluginError(
                f"The encoding says that it has {game.features} features, "
                f"but observe() gave an array of shape {observation.shape}."
            )
        action_of = encoding.action
        self._legal, self._actions = legal, tuple([action_of(move, view) for move in legal])
        return observation, masks_of(game.actions, self._actions, legal)

    @property
    def moves(self) -> dict[int, str]:
        """The legal moves last encoded, by action."""
        return dict(zip(map(int, self._actions), self._legal, strict=True))

    def find_move(self, action: int) -> str | None:
        try:
            return self._legal[self._actions.index(action)]
        except ValueError:
            return None

    def move(self, action: Any) -> str:
        """The legal move that has this action, or `IllegalMove`."""
        number = action_number(action)
        if (move := self.find_move(number)) is None:
            raise IllegalMove(f"Action {number} is outside the mask, {allowed(self.moves)}.")
        return move


def encoded_game(
    game: str | type[Game], seats: int | None, options: Mapping[str, Any] | None
) -> EncodedGame:
    name, rules = named_game(game)
    seats = check_seats(name, rules, default_seats(rules) if seats is None else seats)
    return EncodedGame(name, rules, seats, settle_options(rules.Options, options or {}, seats))


def find_encoding(name: str, rules: type[Game]) -> type[Encoding]:
    if (declared := member_of(rules, "encoding")) is None:
        raise UsageError(
            f"{name} has no encoding. Give the game `api_version = 3`, and as `encoding` a "
            "subclass of gamehost.rl.Encoding with `actions`, `features`, `action(move, view)` "
            "and `observe(view)`. See docs/training.md."
        )
    encoding: type[Encoding] = _subclass(name, "encoding", declared, Encoding)
    return encoding


def action_number(action: Any) -> int:
    """An action as a plain int, from an integer of Python, numpy or a network's library."""
    try:
        return operator.index(action)
    except TypeError:
        raise IllegalMove(f"An action is one whole number, not {reprlib.repr(action)}.") from None


def allowed(actions: Iterable[int]) -> str:
    """The end of a refusal, such as "which allows 0, 2, 5 to 9"."""
    numbers = set(actions)
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    lasts = sorted(number for number in numbers if number + 1 not in numbers)
    runs = [str(a) if a == b else f"{a} to {b}" for a, b in zip(firsts, lasts, strict=True)]
    return f"which allows {', '.join(runs) or 'none'}"


def _subclass(name: str, role: str, declared: Any, base: type) -> Any:
    try:
        found = resolve(declared)
    except PLUGIN_FAILURES as error:
        raise PluginError(f"{name}'s {role} cannot be loaded: {describe(error)}") from error
    if not (isinstance(found, type) and issubclass(found, base)):
        raise PluginError(f"{name}'s {role} must be a subclass of gamehost.rl.{base.__name__}.")
    if missing := sorted(getattr(found, "__abstractmethods__", ())):
        raise PluginError(f"{name}'s {role} has no {missing[0]}() method.")
    return found


def _size(encoding: Encoding, name: str) -> int:
    size = getattr(encoding, name, None)
    if not isinstance(size, int) or size < 1:
        raise PluginError(f"The encoding must set `{name}` to a whole number from 1.")
    return size
