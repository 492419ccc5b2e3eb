"""How often `--stop-early` calls equal bots different, and how long it takes over unequal ones.

Runs are drawn with replacement from the leads in a pairing's stock of deals. Moving every lead by
one amount keeps their shape and sets the true difference: to zero, or to the size at which a fixed
test with 80% power needs a given number of deals. That size is tried in both directions, and the
slower one is shown.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import NormalDist, fmean, pstdev

from benchmarks.matches import pairings
from benchmarks.matches.common import plan_of
from gamehost.arena.stats.stopping import StoppingRule, lead_of

CAP = 10_000
FIXED_DEALS = (200, 1000)
PAIRINGS = (
    "poker casual casual hands=5",
    "poker casual random hands=1",
    "poker expert casual hands=1",
    "commerce random random random hands=1",
    "yatz expert casual",
    f"poker expert random {pairings.ALL_IN}",
    *pairings.LOPSIDED,
)
MADE_UP = {
    "1% of deals lose 99 times the usual lead": [1.0] * 99 + [-99.0],
    "The same, with noise": [0.0, 1.0, 2.0] * 33 + [-99.0],
}

_ERRORS_APART = NormalDist().inv_cdf(0.975) + NormalDist().inv_cdf(0.8)
_UNITS = 10**6  # whole numbers are summed much faster than fractions


def run(leads: Sequence[float], truth: float, trials: int) -> list[StoppingRule]:
    """Matches in which the mean lead is `truth`, each played until it is settled."""
    shift = truth - fmean(leads)
    stock = [round((lead + shift) * _UNITS) for lead in leads]
    draw = Random(1).choices
    rules = [StoppingRule() for _ in range(trials)]
    for rule in rules:
        while not rule.settled and rule.deals < CAP:
            for lead in draw(stock, k=100):
                rule.add(lead)
    return rules


def report(title: str, leads: Sequence[float], trials: int) -> None:
    def mean_deals(truth: float) -> float:
        return fmean(rule.deals for rule in run(leads, truth, trials // 4))

    cells = [f"{fmean(rule.settled for rule in run(leads, 0, trials)):.1%}"]
    for fixed in FIXED_DEALS:
        size = _ERRORS_APART * pstdev(leads) / fixed**0.5
        cells.append(f"{max(mean_deals(size), mean_deals(-size)) / fixed:.2f}")
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=400)
    parser.add_argument("--stocks", type=Path, help="a folder to keep the deals in between runs")
    arguments = parser.parse_args()
    print(f"False alarms within {CAP:,} deals, then deals over a fixed test's {FIXED_DEALS}")
    for title, leads in MADE_UP.items():
        report(title, leads, arguments.trials)
    for line in PAIRINGS:
        (stock,) = pairings.stocks(line, plan_of(line, pairings.stock_size(line)), arguments.stocks)
        report(f"`{line}`", [float(lead_of(deal)) for deal in stock], arguments.trials)


if __name__ == "__main__":
    main()
