"""The share of Commerce hands that a bot wins, as a multiple of its fair share."""

from math import ceil

import gamehost
from benchmarks.strength.figures import with_interval
from benchmarks.strength.timing import report_move_times
from gamehost import Bot, Turn
from gamehost_commerce.hands import strength

TARGETS = {3: 1.20, 4: 1.14, 5: 1.12}
HANDS = 8000


def greedy(turn: Turn) -> str:
    """The swap that most improves the hand, or a knock if none does. Ties go to the first."""
    hand, widow = turn.view["hand"], turn.view["widow"]
    if turn.view["phase"] == "dealer":
        return "take-widow" if strength(widow) > strength(hand) else "keep-hand"
    hands = {"knock": hand} | {
        f"swap {gave} {took}": [took if card == gave else card for card in hand]
        for gave in hand
        for took in widow
    }
    return max(hands, key=lambda move: strength(hands[move]))


def report(scale: float = 1.0) -> None:
    for seats, target in TARGETS.items():
        hands = HANDS * scale
        print(f"{seats} seats, times the fair share of hands:")
        share = _share("expert", greedy, seats, hands)
        print(f"  expert against greedy: {share}; target: {target:.2f}")
        print(f"  expert against casual: {_share('expert', 'casual', seats, hands / 4)}")
        print(f"  casual against greedy: {_share('casual', greedy, seats, hands * 4)}", flush=True)
    report_move_times("commerce", ["casual"] * 4, ceil(100 * scale))


def _share(bot: str, opponent: str | Bot, seats: int, hands: float) -> str:
    """Games are of the default length, two hands a seat, so a fair share is two hands."""
    players = [bot, *[opponent] * (seats - 1)]
    result = gamehost.compare("commerce", players, games=ceil(hands / (2 * seats)), seed="strength")
    share = with_interval(result.players[0], digits=3, unit=2)
    return f"{share} over {result.games * 2 * seats:,} hands"
