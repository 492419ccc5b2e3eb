"""How often the 95% intervals hold the truth.

Each pairing plays a large stock of deals once, and the stock's own mean stands as the truth. Each
trial is a match drawn from the stock with replacement, judged by the code that `match` uses.
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev

from benchmarks.matches.common import plan_of, play, tally_of
from gamehost.arena.pairings import tournament_plan
from gamehost.arena.stats.intervals import Interval, t95
from gamehost.arena.stats.ratings import ratings
from gamehost.arena.stats.standings import differences, standings
from gamehost.registry.catalog import find_game
from gamehost.registry.player_specs import parse_player

STOCK = 3000
TRIALS = 4000
PAIRINGS = (
    "poker casual random hands=1",
    "poker casual random hands=20",
    "poker random random",
    "commerce casual random random",
    "yatz casual",
    "yatz random",
    "commerce random casual casual hands=3",
    "poker casual random",
)
EQUALS = ("poker casual casual hands=5", "commerce random random random hands=1")
FIELDS = (("poker", "hands=3"), ("commerce", "hands=2"))

draw = Random(1).choices


def holds(interval: Interval | None, truth: float | None) -> bool:
    assert interval and truth is not None
    return interval[0] <= truth <= interval[1]


def student(values: Sequence[float]) -> Interval:
    margin = t95(len(values) - 1) * stdev(values) / len(values) ** 0.5
    return fmean(values) - margin, fmean(values) + margin


def report_means(line: str) -> None:
    plan = plan_of(line, STOCK)
    stock = play(plan)
    scores = [float(tally_of([deal]).scores.sums[0]) / plan.seats for deal in stock]
    truth, spread = fmean(scores), stdev(scores)
    cells = [f"{fmean([(score - truth) ** 3 for score in scores]) / spread**3:.1f}"]
    for deals in (10, 50):
        ours = plain = 0
        for _ in range(TRIALS):
            picks = draw(range(STOCK), k=deals)
            ours += holds(standings(plan, [tally_of([stock[n] for n in picks])])[0].ci95, truth)
            plain += holds(student([scores[n] for n in picks]), truth)
        cells.append(f"{ours / TRIALS:.1%} ({plain / TRIALS:.1%})")
    print(f"| `{line}` | {' | '.join(cells)} |", flush=True)


def report_false_alarms(line: str) -> None:
    plan = plan_of(line, STOCK)
    stock = play(plan)
    cells = []
    for deals in (10, 50):
        verdicts = [differences(plan, tally_of(draw(stock, k=deals))) for _ in range(TRIALS)]
        cells.append(f"{fmean([any(each.real for each in found) for found in verdicts]):.1%}")
    print(f"| `{line}` | {' | '.join(cells)} |", flush=True)


def report_ratings(game: str, option: str) -> None:
    name, rules = find_game(game)
    field = [parse_player(bot, name, rules) for bot in ["casual"] * 2 + ["random"] * 3]
    plan = tournament_plan(
        name, rules, field, seats=None, options=[option], seed="benchmark", tables=None, games=STOCK
    )
    stocks = [play(plan, table) for table in range(len(plan.tables))]
    truths = [rating for rating, _ in ratings(plan, [tally_of(stock) for stock in stocks])]
    cells = []
    for deals in (10, 50):
        held = []
        for _ in range(TRIALS // 4):
            rated = ratings(plan, [tally_of(draw(stock, k=deals)) for stock in stocks])
            held += [holds(each[1], truth) for each, truth in zip(rated, truths, strict=True)]
        cells.append(f"{fmean(held):.1%}")
    print(f"| `{game} {option}` | {' | '.join(cells)} |", flush=True)


def main() -> None:
    print("The first player's mean: skew, then 10 and 50 deals (in brackets, Student's t alone)")
    for line in PAIRINGS:
        report_means(line)
    print("Equal bots said to differ: 10 and 50 deals")
    for line in EQUALS:
        report_false_alarms(line)
    print("Ratings of two casual and three random bots: 10 and 50 deals a table")
    for game, option in FIELDS:
        report_ratings(game, option)


if __name__ == "__main__":
    main()
