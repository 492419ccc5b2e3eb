"""What --luck-adjusted saves and costs, and whether its figures can be trusted.

Each pairing plays the same deals with the flag and without. Games saved is the ratio of the
variances of the first player's total over a deal, so it is beyond what rotation saves. The mean
luck is the raw mean less the adjusted one, and its interval should hold zero. For coverage, runs
are drawn from those deals with replacement, and their own adjusted mean stands as the truth.
"""

import argparse
from random import Random
from time import process_time

from msgspec.structs import replace

from benchmarks.matches.common import plan_of, tally_of
from gamehost import Turn
from gamehost.api import raise_fault
from gamehost.arena.deals import Deal, play_deal
from gamehost.arena.plan import GameId, Plan
from gamehost.arena.stats.standings import standings
from gamehost.arena.stats.tally import total_scores
from gamehost.core.game_loop import GameLoop, OnFault
from gamehost.core.players import LocalBot
from gamehost.core.turns import Bot
from gamehost.estimates.intervals import mean_interval
from gamehost.registry.catalog import load_bot
from gamehost_poker.casual import book_discards, casual
from gamehost_poker.hands import RANK

PAIRINGS = {
    "yatz casual": 600,
    "poker casual kicker hands=1": 2500,
    "poker casual random hands=1": 1000,
    "commerce casual random random hands=1": 600,
}
RUNS_OF = (3, 10, 50)


def kicker(turn: Turn) -> str:
    """`casual`, but it keeps its highest odd card where that would draw three."""
    if turn.view["phase"] == "draw" and len(thrown := book_discards(turn.view["hand"])) == 3:
        thrown.remove(max(thrown, key=RANK.__getitem__))
        return " ".join(["draw", *thrown])
    return casual(turn)


def timed_deals(plan: Plan, bots: list[Bot]) -> tuple[list[Deal], float]:
    by_name = {spec.name: bot for spec, bot in zip(plan.players, bots, strict=True)}

    def play(game: GameId, loop: GameLoop) -> None:
        loop.listen(OnFault(raise_fault))
        loop.seat([LocalBot(by_name[name]) for name in loop.setup.names]).advance()

    play_deal(plan, 0, 0, play)  # tables are loaded once, however long the run
    started = process_time()
    deals = [play_deal(plan, 0, round_, play) for round_ in range(plan.rounds)]
    return deals, process_time() - started


def coverage(plan: Plan, stock: list[Deal], deals: int, trials: int) -> float:
    truth, draw = standings(plan, [tally_of(stock)])[0].mean, Random(deals).choices
    intervals = [standings(plan, [tally_of(draw(stock, k=deals))])[0].ci95 for _ in range(trials)]
    return sum(low <= (truth or 0) <= high for low, high in filter(None, intervals)) / trials


def report(line: str, deals: int, trials: int) -> None:
    plan = plan_of(line.replace("kicker", "casual"), deals)
    names = [word for word in line.split()[1:] if "=" not in word]
    bots = [kicker if n == "kicker" else load_bot(plan.name, plan.game, n) for n in names]
    raw, raw_seconds = timed_deals(plan, bots)
    plan = replace(plan, luck_adjusted=True)
    adjusted, seconds = timed_deals(plan, bots)
    before, after = (tally_of(each).scores[0].deviations_squared for each in (raw, adjusted))
    luck = [
        float(total_scores(one, len(bots))[0] - total_scores(other, len(bots))[0]) / len(bots)
        for one, other in zip(raw, adjusted, strict=True)
    ]
    low, high = mean_interval(luck) or (0, 0)
    held = " ".join(f"{100 * coverage(plan, adjusted, n, trials):.1f}" for n in RUNS_OF)
    cost = " to ".join(f"{1000 * s / plan.total_games:.2f}" for s in (raw_seconds, seconds))
    cells = f"{deals:,} | {float(before / after):.2f} | {low:.3g} to {high:.3g} | {held} | {cost}"
    print(f"| `{line}` | {cells} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--times", type=float, default=1, help="play this many times the deals")
    parser.add_argument("--only", default="", help="measure the pairings that contain this text")
    arguments = parser.parse_args()
    print(f"| Pairing | Deals | Games saved | Mean luck | % held at {RUNS_OF} | CPU ms a game |")
    for line, deals in PAIRINGS.items():
        if arguments.only in line:
            report(line, round(deals * arguments.times), arguments.trials)


if __name__ == "__main__":
    main()
