"""OpenSpiel's games as the family `openspiel-*`: `openspiel-chess`, `openspiel-kuhn-poker`, ..."""

import json
import random
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from copy import copy, deepcopy
from functools import cache
from typing import Any, ClassVar, Self

import pyspiel

import gamehost
from gamehost import Game, Options, Search, View, option

PREFIX = "openspiel-"
MOST_SEATS = 6
SEARCH = Search(budget=4000)  # naming all the moves makes a step of chess cost 30 of Nim
TRIAL_GAMES, TRIAL_MOVES, TRIAL_SECONDS, TRIAL_BYTES = 5, 200, 20, 2**31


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


@cache
def _why_unplayable(name: str, parameters: str, seats: int) -> str | None:
    """OpenSpiel checks few parameters and may crash on the rest, so another process tries them."""
    try:
        trial = subprocess.run(
            [sys.executable, __file__],
            input=json.dumps([name, parameters, seats]).encode(),
            capture_output=True,
            timeout=TRIAL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"OpenSpiel took over {TRIAL_SECONDS} seconds to try it"
    if trial.returncode:
        return trial.stdout.decode(errors="replace").strip() or "it makes OpenSpiel crash"
    return None


def _try_playing(name: str, parameters: str, seats: int) -> None:
    """Ask of a few random games all that the bridge would."""
    with suppress(ImportError, ValueError):  # not every system can limit memory
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (TRIAL_BYTES, TRIAL_BYTES))
    if (players := _load(name, parameters, seats).num_players()) != seats:
        raise ValueError(f"it makes a game for {players} players, not {seats}")
    game, options, chance = _game_class(name), {"parameters": parameters}, random.Random(0)
    for seed in range(TRIAL_GAMES):
        table = gamehost.new(game, seats=seats, options=options, seed=seed)
        for _ in range(TRIAL_MOVES):
            table.view(table.turn or 0)
            if table.turn is not None:
                table.play(chance.choice(table.legal))
        table.copy().scores()


class Bridge(Game):
    """Plays one pyspiel.State. The host draws its chance outcomes."""

    api_version = 3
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
        remembers = kind.provides_information_state_string and not self.perfect_information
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

    def _tell(self, event: dict[str, Any]) -> None:
        if self.perfect_information:
            self.announce(event)


@cache
def _game_class(game_name: str) -> type[Game]:
    kind = kinds()[game_name]
    usual = max(kind.min_num_players, kind.parameter_specification.get("players", 0))
    varies = "players" in kind.parameter_specification
    is_open = (
        kind.information == pyspiel.GameType.Information.PERFECT_INFORMATION
        and kind.dynamics == pyspiel.GameType.Dynamics.SEQUENTIAL
    )

    class Parameters(Options):
        parameters: str = option("", "OpenSpiel's own, as in board_size=9,komi=6.5")

        def settle(self, seats: int) -> Self:
            is_usual = not self.parameters and seats == usual
            if is_usual or __name__ == "__main__":  # the trial itself runs as __main__
                return self
            if reason := _why_unplayable(game_name, self.parameters, seats):
                given = f"parameters={self.parameters[:100]!r} for {seats} seats"
                raise ValueError(f"The option {given} cannot be played: {reason}.")
            return self

    class Member(Bridge):
        name = game_name
        rules = f"{kind.long_name}, from OpenSpiel.\n\nOpenSpiel's documentation has the rules."
        min_players = kind.min_num_players
        max_players = max(usual, min(kind.max_num_players, MOST_SEATS)) if varies else usual
        default_players = usual
        cooperative = kind.utility == pyspiel.GameType.Utility.IDENTICAL
        perfect_information = is_open
        bots = {"search": SEARCH} if is_open else {}
        adviser = SEARCH.hint if is_open else None
        Options = Parameters

    return Member


if __name__ == "__main__":
    try:
        _try_playing(*json.load(sys.stdin))
    except Exception as error:
        cause = error.__cause__ or error
        print(str(cause).strip().partition("\n")[0][:200].rstrip("."))
        sys.exit(1)
