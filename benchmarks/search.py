"""How well the generic `search` bot plays: `python -m benchmarks.search [GAME ...]`.

`openspiel` needs the `peers` extra. The example plugins are read from their folders.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from statistics import fmean, stdev
from time import process_time
from typing import Any, NamedTuple

import numpy as np

import gamehost
from gamehost import Game, Search, Turn

EXAMPLES = Path(__file__).parents[1] / "examples" / "plugins"


class Trial(NamedTuple):
    seats: int
    games: int
    options: dict[str, Any] = {}


TRIALS = {
    "nim": Trial(2, 60),
    "connect-four": Trial(2, 40),
    "spades": Trial(4, 20),
    "goofspiel": Trial(3, 150),
    "jotto": Trial(2, 10),
    "commerce": Trial(4, 12, {"hands": 4}),
    "poker": Trial(2, 10, {"hands": 10}),
    "yatz": Trial(2, 6),
}
PEER_GAMES = 60
HEARTS_DEALS = 100
SPADES_DEALS = 60


class Timed:
    """A bot, and the CPU time of each of its decisions that offered a choice."""

    def __init__(self, bot: Callable[[Turn], str]) -> None:
        self.bot = bot
        self.seconds: list[float] = []

    def __call__(self, turn: Turn) -> str:
        start = process_time()
        move = self.bot(turn)
        if len(turn.legal) > 1:
            self.seconds.append(process_time() - start)
        return move


class OpenSpielMcts:
    """OpenSpiel's Python MCTS as its own example sets it up: random rollouts, c = 2, a solver."""

    def __init__(self) -> None:
        mcts = import_module("open_spiel.python.algorithms.mcts")
        self.game, chance = (
            import_module("pyspiel").load_game("connect_four"),
            np.random.RandomState(0),
        )
        rollouts = mcts.RandomRolloutEvaluator(1, chance)
        self.bot = mcts.MCTSBot(self.game, 2, 500, rollouts, solve=True, random_state=chance)

    def __call__(self, turn: Turn) -> str:
        if len(turn.events) < 2:  # a first move: later ones come after two drops
            self.state = self.game.new_initial_state()
        for event in turn.events:
            self.state.apply_action(event["column"] - 1)
        return f"drop {self.bot.step(self.state) + 1}"


def load(name: str) -> str | type[Game]:
    if not (EXAMPLES / name).is_dir():
        return name
    sys.path.append(str(EXAMPLES / name))
    module = import_module(f"gamehost_{name.replace('-', '_')}")
    game: type[Game] = getattr(module, name.title().replace("-", ""))
    return game


def mean_and_error(values: list[float]) -> str:
    return f"{fmean(values):.2f} ± {2 * stdev(values) / len(values) ** 0.5:.2f}"


def against_random(name: str) -> None:
    """Each deal is played with `search` on one side, and again with `random` in its place."""
    game, (seats, games, options), search = load(name), TRIALS[name], Timed(Search())
    ours, theirs, wins = [], [], 0
    for seed in range(games):
        seat = seed % seats
        side = {"spades": [seat, (seat + 2) % 4], "jotto": [0, 1]}.get(name, [seat])
        players: list[Any] = [search if other in side else "random" for other in range(seats)]
        outcome = gamehost.run(game, players, options=options, seed=seed)
        ours.append(outcome.scores[seat])
        baseline = gamehost.run(game, ["random"] * seats, options=options, seed=seed)
        theirs.append(baseline.scores[seat])
        rivals = [score for other, score in enumerate(outcome.scores) if other not in side]
        wins += ours[-1] > max(rivals, default=0)
    print(
        f"{name:13} won {wins} of {games}; scored {mean_and_error(ours)}, where random scored "
        f"{mean_and_error(theirs)}; {fmean(search.seconds):.2f} s a move",
        flush=True,
    )


def against_open_spiel() -> None:
    """After each game the peer's simulations are set anew, to even out the time a move."""
    game, peer = load("connect-four"), OpenSpielMcts()
    ours, theirs, results = Timed(Search()), Timed(peer), []
    simulations = 0
    for seed in range(-2, PEER_GAMES):  # the first two only set the clock
        moves = len(theirs.seconds)
        players = [theirs, ours] if seed % 2 else [ours, theirs]
        results.append(gamehost.run(game, players, seed=seed).scores[seed % 2])
        simulations += peer.bot.max_simulations * (len(theirs.seconds) - moves)
        peer.bot.max_simulations = round(fmean(ours.seconds) * simulations / sum(theirs.seconds))
        if seed == -1:
            results, ours.seconds, theirs.seconds, simulations = [], [], [], 0
    print(
        f"Connect Four against OpenSpiel's MCTS: won {results.count(1)}, drew {results.count(0)}, "
        f"lost {results.count(-1)}; share {mean_and_error([(r + 1) / 2 for r in results])}; "
        f"{fmean(ours.seconds):.3f} s a move to its {fmean(theirs.seconds):.3f} s, "
        f"for {peer.bot.max_simulations:,} simulations"
    )


def among_rule_bots() -> None:
    """One hand of Hearts a game, with passing. `search` plays each deal from every seat."""
    game, search, ours, theirs = load("hearts"), Timed(Search()), [], []
    one_hand = {"target": 1}
    for seed in range(HEARTS_DEALS):
        table: list[Any] = [search, "simple", "simple", "simple"]
        own, *others = gamehost.compare(game, table, games=4, options=one_hand, seed=seed).players
        ours.append(own.mean)
        theirs.append(fmean(other.mean for other in others))
        if len(ours) % 10 == 0:
            print(
                f"Hearts, {4 * len(ours)} hands: search took {mean_and_error(ours)} and simple "
                f"{mean_and_error(theirs)}, a ratio of {fmean(ours) / fmean(theirs):.2f}; "
                f"{fmean(search.seconds):.2f} s a move, and {max(search.seconds):.2f} s at most",
                flush=True,
            )
    table = ["simple", "simple", "random", "random"]
    result = gamehost.compare(game, table, games=4000, options=one_hand, seed=1)
    print(", ".join(f"{player.name} {player.mean:.2f}" for player in result.players))


def spades_bids() -> None:
    game, sums = load("spades"), list[float]()
    for seed in range(SPADES_DEALS):
        table = gamehost.new(game, seed=f"bids {seed}")
        for _ in range(4):
            table.play(table.ask("search"))
        sums.append(sum(table.view(0)["bid"]))
    print(f"Spades, {SPADES_DEALS} deals: four bids of search add up to {mean_and_error(sums)}")


OTHERS = {"hearts": among_rule_bots, "bids": spades_bids, "openspiel": against_open_spiel}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or [*TRIALS, *OTHERS]:
        if chosen in OTHERS:
            OTHERS[chosen]()
        else:
            against_random(chosen)
