"""How often the 95% intervals hold the truth.

Each pairing plays a large stock of deals once, and the stock's own figures stand as the truth. Each
trial is a run drawn from the stock with replacement, judged by the code that `match` and
`tournament` use. A cell is for the player, or the pair, whose interval held least often.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.matches import pairings
from benchmarks.matches.common import plan_of, tally_of
from gamehost.arena.deals import Deal
from gamehost.arena.pairings import tournament_plan
from gamehost.arena.plan import Plan
from gamehost.arena.stats.ratings import ratings
from gamehost.arena.stats.standings import differences, standings
from gamehost.arena.stats.tally import Tally
from gamehost.estimates.intervals import Interval, root
from gamehost.estimates.student import t95
from gamehost.registry.catalog import find_game
from gamehost.registry.player_specs import parse_player

DEALS = (2, 3, 5, 10, 50)
MATCHES = (
    *pairings.ORDINARY,
    *pairings.DISCRETE_OR_CAPPED,
    *pairings.LOPSIDED,
    *pairings.ALWAYS_EQUAL,
)
TOURNAMENTS = (
    "poker casual casual random random random hands=3",
    "commerce casual casual random random random hands=2",
    "poker casual random random",
)

Figure = tuple[str, int]  # what is estimated, and for which player


def estimates(
    plan: Plan, tallies: Sequence[Tally]
) -> Iterator[tuple[Figure, float | None, Interval | None]]:
    for index, player in enumerate(standings(plan, tallies)):
        yield ("mean", index), player.mean, player.ci95
    if len(plan.players) == 1:
        return
    for index, (rating, interval) in enumerate(ratings(plan, tallies)):
        yield ("rating", index), rating, interval
    if len(tallies) == 1:
        lead = differences(plan, tallies[0])[0]
        assert lead.ci95
        if lead.ahead == plan.players[0].name:
            yield ("difference", 0), lead.mean, lead.ci95
        else:
            yield ("difference", 0), -lead.mean, (-lead.ci95[1], -lead.ci95[0])


def student_width(tally: Tally) -> float:
    """Of Student's plain interval for the first player's mean."""
    sample = tally.scores[0]
    error = root(sample.deviations_squared / (sample.size * (sample.size - 1)))
    return 2 * t95(sample.size - 1) * error * tally.deals / tally.games_each


def report(line: str, plan: Plan, stocks: list[list[Deal]], trials: int) -> None:
    draw = Random(line).choices
    truths = {figure: value for figure, value, _ in estimates(plan, [*map(tally_of, stocks)])}
    held: dict[tuple[Figure, int], int] = defaultdict(int)
    widths, student_widths = [], []
    for _ in range(trials):
        tallies = [Tally(len(table)) for table in plan.tables]
        for deals in DEALS:
            for tally, stock in zip(tallies, stocks, strict=True):
                tally.add(draw(stock, k=deals - tally.deals))
            for figure, _, interval in estimates(plan, tallies):
                truth = truths[figure]
                assert interval and truth is not None
                held[figure, deals] += interval[0] <= truth <= interval[1]
                if (figure, deals) == (("mean", 0), DEALS[-1]):
                    widths.append(interval[1] - interval[0])
        student_widths.append(student_width(tallies[0]))
    cells = []
    for kind in ("mean", "difference", "rating"):
        figures = [figure for figure in truths if figure[0] == kind]
        least = [min((held[figure, deals] for figure in figures), default=0) for deals in DEALS]
        cells.append(" ".join(f"{100 * each / trials:.1f}" for each in least) if figures else "-")
    comparable = len(stocks) == 1 and any(student_widths)
    cells.append(f"{fmean(widths) / fmean(student_widths):.2f}" if comparable else "-")
    print(f"| `{line}` | {' | '.join(cells)} |", flush=True)


def tournament_of(line: str, games: int) -> Plan:
    game, *rest = line.split()
    name, rules = find_game(game)
    field = [parse_player(word, name, rules) for word in rest if "=" not in word]
    options = [word for word in rest if "=" in word]
    return tournament_plan(
        name, rules, field, seats=None, options=options, seed="benchmark", tables=None, games=games
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--stocks", type=Path, help="a folder to keep the deals in between runs")
    parser.add_argument("--only", default="", help="measure the pairings that contain this text")
    arguments = parser.parse_args()
    print(f"Per cent held at {DEALS} deals a table, and width over Student's at {DEALS[-1]}")
    print("| Pairing | Mean | Difference | Rating | Width |")
    plans = {line: plan_of(line, pairings.stock_size(line)) for line in MATCHES}
    plans |= {f"tournament {line}": tournament_of(line, 1000) for line in TOURNAMENTS}
    for line, plan in plans.items():
        if arguments.only in line:
            report(line, plan, pairings.stocks(line, plan, arguments.stocks), arguments.trials)


if __name__ == "__main__":
    main()
