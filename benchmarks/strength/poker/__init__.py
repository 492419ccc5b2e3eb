"""What poker's expert wins, and what can be won from its base strategy."""

from math import ceil

import gamehost
from benchmarks.strength.figures import with_interval
from benchmarks.strength.poker import hints, local_best, responder, styles
from benchmarks.strength.timing import report_move_times
from gamehost import Bot
from gamehost_poker.expert.betting import DEEP, Stakes

HANDS = 200  # in a game
SHORT_GAME = 20  # hands: too few to learn much, so adapting must at least not lose
BANKROLL = 1_000_000

# Each opponent, the games that the expert plays against it, and the target in dollars a hand.
OPPONENTS: dict[str, tuple[str | Bot, int, str]] = {
    "caller": (styles.caller, 50, "at least 3"),
    "maniac": (styles.maniac, 12, "at least 6"),
    "casual": ("casual", 12, "above 0"),
    "rock": (styles.rock, 12, "above 0"),
    "solid": (styles.solid, 12, "above 0"),
    "reader": (styles.reader, 12, "above 0"),
    "trapper": (styles.trapper, 12, "above 0"),
    "bluffer": (styles.bluffer, 12, "above 0"),
    "pennies": (styles.pennies, 12, "above 0"),
    "odd sizes": (styles.odd_sizes, 12, "above 0"),
    "turncoat": (styles.turncoat, 12, "above 0"),
    "chameleon": (styles.chameleon, 12, "above 0"),
    "counter": (styles.Counter, 12, "above 0"),
    "example": (styles.example, 12, "above 0"),
}
OTHER_STAKES = ((5, 20), (5, 40), (1, 10), (20, 10))  # ante and limit
# By ante and limit, the stacks at which a best response is measured, besides a deep one. Nearly
# all lie between tables.
STACKS = {
    (5, 10): (2, 7, 11, 16, 23, 33, 55),
    (5, 20): (7, 16, 23, 45, 86),
    (5, 40): (23, 36, 45, 86, 140),
    (5, 15): (23,),
    (5, 30): (86,),
    (20, 10): (23,),
    (1, 10): (23,),
}


def report(scale: float = 1.0) -> None:
    print(f"dollars a hand over {HANDS}-hand games, ante 5, limit 10, deep stacks:")
    for name, (opponent, games, target) in OPPONENTS.items():
        print(
            f"  expert against {name}: {_won('expert', opponent, games * scale)}; target: {target}"
        )
        print(f"    base strategy alone: {_won(styles.Base, opponent, 30 * scale)}", flush=True)
    print(f"  expert against its base strategy: {_won('expert', styles.Base, 40 * scale)}")
    for name in ("example", "solid", "casual"):
        won = _won("expert", OPPONENTS[name][0], 200 * scale, hands=SHORT_GAME)
        print(f"{SHORT_GAME}-hand games, expert against {name}: {won}", flush=True)
    for ante, limit in OTHER_STAKES:
        won = _won("expert", styles.solid, 8 * scale, ante, limit)
        print(f"ante {ante}, limit {limit}, expert against solid: {won}", flush=True)
    whole = gamehost.compare("poker", ["expert", "casual"], games=ceil(20 * scale), seed="strength")
    print(
        f"default options, dollars a game against casual: "
        f"{with_interval(whole.players[0], digits=0)}, "
        f"winning {whole.players[0].win_rate:.0%} of {whole.games} games"
    )
    _report_exploitability(scale)
    hints.report(scale)
    report_move_times("poker", ["casual"], ceil(20 * scale))


def _report_exploitability(scale: float) -> None:
    print("dollars a hand won from the base strategy by a best response with every legal size:")
    for (ante, limit), stacks in STACKS.items():
        for stack in (*stacks, DEEP * limit):
            best = responder.exploitability(Stakes(ante, limit, stack))
            print(f"  ante {ante}, limit {limit}, stack {stack}: {best:.3f}", flush=True)
    hands = max(ceil(4000 * scale), 2)
    hoped, won = (f"{mean:.2f} ± {margin:.2f}" for mean, margin in local_best.winnings(hands))
    print(f"and by a local best response, {hands:,} real hands: {won}; it reckons on {hoped}")


def _won(
    bot: str | Bot,
    opponent: str | Bot,
    games: float,
    ante: int = 5,
    limit: int = 10,
    hands: int = HANDS,
) -> str:
    options = {"hands": hands, "bankroll": BANKROLL, "offer_every": 0, "ante": ante, "limit": limit}
    players = [bot, opponent]
    result = gamehost.compare("poker", players, games=ceil(games), seed="strength", options=options)
    won = with_interval(result.players[0], digits=2, unit=hands)
    return f"{won} over {result.games * hands:,} hands"
