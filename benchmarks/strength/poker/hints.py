"""What poker's hints cost, and how far they can be trusted."""

from math import ceil
from statistics import fmean, stdev
from time import process_time

import gamehost
from benchmarks.strength.poker import styles
from gamehost import Hint, Turn
from gamehost_poker.expert import Adviser

_DEEP = {"bankroll": 1_000_000, "offer_every": 0}


def report(scale: float) -> None:
    hands = ceil(500 * scale)
    _report_soundness(hands)
    _report_promises(2 * hands + 1)


def _is_within_noise(hint: Hint, move: str) -> bool:
    values = dict(hint.moves)
    return max(values.values()) - values[move] <= hint.noise


def _report_soundness(hands: int) -> None:
    """The base strategy makes no real mistakes against itself, so few should show."""
    adviser, base = Adviser(), styles.Base()
    within, seconds = [], []

    def judged(turn: Turn) -> str:
        start = process_time()
        hint = adviser(turn)
        seconds.append(process_time() - start)
        move = base(turn)
        within.append(_is_within_noise(hint, move))
        return move

    gamehost.run("poker", [judged, styles.Base], options={**_DEEP, "hands": hands}, seed="hints")
    print(f"hints for every move of {hands:,} hands: {1000 * sum(seconds) / hands:.0f} ms a hand")
    print(f"  base strategy's moves within the noise: {fmean(within):.1%} of {len(within):,}")


def _report_promises(hands: int) -> None:
    """Following the hints should win what the first of each hand says, but for luck."""
    gaps = []
    for seed in range(hands):
        table = gamehost.new("poker", options={"hands": 1}, seed=seed)
        promised = []
        while table.turn is not None:
            if table.turn:
                table.play(table.ask("expert"))
            else:
                move, value = table.hint().moves[0]
                promised.append(value)
                table.play(move)
        gaps.append(table.scores()[0] - promised[0])
    margin = 1.96 * stdev(gaps) / hands**0.5
    print(f"  won less promised, {hands:,} hands: {fmean(gaps):.2f} ± {margin:.2f}", flush=True)
