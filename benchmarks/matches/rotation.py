"""How much rotated deals narrow the interval, against as many games on independent deals.

Independent deals would still rotate the seats. Their variance is the sum, over the seats, of the
variance of a game played from that seat, and the same games measure it.
"""

from statistics import variance

from benchmarks.matches.common import plan_of, play

PAIRINGS = {
    "poker casual casual hands=1": 4000,
    "poker casual casual hands=20": 2000,
    "poker casual random hands=20": 2000,
    "poker expert casual hands=20": 200,
    "commerce casual random random random": 1000,
    "commerce expert casual casual casual hands=1": 100,
    "yatz casual random": 2000,
    "yatz expert casual": 300,
}


def narrowing(line: str, deals: int) -> tuple[float, float]:
    """Rotated over independent width, for the first player's mean and its lead over the second."""
    plan = plan_of(line, deals)
    means, leads = [], []
    for deal in play(plan):
        games = sorted(deal, key=lambda game: game.seating.index(0))
        scores = [dict(zip(game.seating, game.outcome.scores, strict=True)) for game in games]
        means.append([score[0] for score in scores])
        leads.append([score[0] - score[1] for score in scores])
    return _width_ratio(means), _width_ratio(leads)


def _width_ratio(rows: list[list[float]]) -> float:
    independent = sum(variance(column) for column in zip(*rows, strict=True))
    return float((variance(map(sum, rows)) / independent) ** 0.5)


def main() -> None:
    print("Pairing, deals, width for the mean, width for the difference, games saved")
    for line, deals in PAIRINGS.items():
        mean, lead = narrowing(line, deals)
        print(f"| `{line}` | {deals:,} | {mean:.2f} | {lead:.2f} | {1 - lead**2:.0%} |", flush=True)


if __name__ == "__main__":
    main()
