"""OpenSpiel's games as the family `openspiel-*`: `openspiel-chess`, `openspiel-kuhn-poker`, ..."""

from collections import Counter
from copy import copy, deepcopy
from functools import cache
from typing import Any, ClassVar, Self

import pyspiel

import gamehost
from gamehost import Game, Options, View, option

PREFIX = "openspiel-"
MOST_SEATS = 6


@gamehost.hookimpl
def gamehost_game_names() -> list[str]:
    return [name for name, kind in kinds().items() if not why_left_out(kind)]


@gamehost.hookimpl
def gamehost_game(name: str) -> type[Game] | None:
    kind = kinds().get(name)
    return None if kind is None or why_left_out(kind) else _game_class(name)


@cache
def kinds() -> dict[str, Any]:
    """Every pyspiel.GameType, by the name that it would have here."""
    return {PREFIX + kind.short_name.replace("_", "-"): kind for kind in pyspiel.registered_games()}


def why_left_out(kind: Any) -> str | None:
    if not kind.default_loadable:
        return "it only wraps another game, or reads one from a file"
    if kind.dynamics == pyspiel.GameType.Dynamics.MEAN_FIELD:
        return "it is played by a population, not by seats"
    if kind.chance_mode == pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC:
        return "it draws its own luck, so a seed could not repeat it"
    if kind.action_structs_only:
        return "it has no list of moves"
    return None


@cache
def _load(name: str, parameters: str, seats: int) -> Any:
    """The pyspiel.Game, with any simultaneous moves made one after another."""
    kind = kinds()[name]
    values = pyspiel.game_parameters_from_string(f"{kind.short_name}({parameters})")
    del values["name"]
    if "players" in kind.parameter_specification:
        values["players"] = seats
    return pyspiel.load_game_as_turn_based(kind.short_name, values)


class Bridge(Game):
    """Plays one pyspiel.State. The host draws its chance outcomes."""

    name: ClassVar[str]

    def setup(self) -> None:
        self.state = _load(self.name, self.options.parameters, self.seats).new_initial_state()
        self._advance()

    def legal(self) -> list[str]:
        return list(self.actions)

    def play(self, move: str) -> None:
        self._tell({"type": "move", "seat": self.turn, "move": move})
        self.state.apply_action(self.actions[move])
        self._advance()

    def view(self, seat: int) -> View:
        kind = kinds()[self.name]
        # Where moves are hidden there are no events, so a seat needs all that it remembers.
        remembers = kind.provides_information_state_string and not self._is_open()
        if remembers or not kind.provides_observation_string:
            return {"text": self.state.information_state_string(seat).splitlines()}
        return {"text": self.state.observation_string(seat).splitlines()}

    def scores(self) -> list[float]:
        return list(self.state.returns()) if self.turn is None else [0] * self.seats

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # Left to itself, deepcopy would pickle the state, which loads the whole game again.
        memo[id(self.state)] = self.state.clone()
        twin = copy(self)
        vars(twin).update(deepcopy(vars(self), memo))
        return twin

    def _advance(self) -> None:
        state = self.state
        while state.is_chance_node():
            actions, weights = zip(*state.chance_outcomes(), strict=True)
            action = self.luck.pick(actions, weights=weights)
            self._tell({"type": "chance", "outcome": state.action_to_string(action)})
            state.apply_action(action)
        self.turn = None if state.is_terminal() else state.current_player()
        named = {a: " ".join(state.action_to_string(a).split()) for a in state.legal_actions()}
        uses = Counter(named.values())
        self.actions = {
            text if text and uses[text] == 1 else f"{text} #{action}".strip(): action
            for action, text in named.items()
        }

    def _is_open(self) -> bool:
        kind = kinds()[self.name]
        return bool(
            kind.information == pyspiel.GameType.Information.PERFECT_INFORMATION
            and kind.dynamics == pyspiel.GameType.Dynamics.SEQUENTIAL
        )

    def _tell(self, event: dict[str, Any]) -> None:
        if self._is_open():
            self.announce(event)


@cache
def _game_class(game_name: str) -> type[Game]:
    kind = kinds()[game_name]
    usual = max(kind.min_num_players, kind.parameter_specification.get("players", 0))
    varies = "players" in kind.parameter_specification

    class Parameters(Options):
        parameters: str = option("", "OpenSpiel's own, as in board_size=9,komi=6.5")

        def settle(self, seats: int) -> Self:
            try:
                loaded = _load(game_name, self.parameters, seats)
            except pyspiel.SpielError as error:
                raise ValueError(f"OpenSpiel says: {str(error).splitlines()[0]}") from None
            if loaded.num_players() != seats:
                raise ValueError(f"With these parameters it is for {loaded.num_players()} players.")
            return self

    class Member(Bridge):
        name = game_name
        rules = f"{kind.long_name}, from OpenSpiel.\n\nOpenSpiel's documentation has the rules."
        min_players = kind.min_num_players
        max_players = max(usual, min(kind.max_num_players, MOST_SEATS)) if varies else usual
        default_players = usual
        cooperative = kind.utility == pyspiel.GameType.Utility.IDENTICAL
        Options = Parameters

    return Member
