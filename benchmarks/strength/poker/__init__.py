"""What poker's expert wins, and what can be won from its base strategy."""

from math import ceil

import gamehost
from benchmarks.strength.figures import with_interval
from benchmarks.strength.poker import responder, styles
from benchmarks.strength.poker.local_best import LocalBestResponse
from benchmarks.strength.timing import report_move_times
from gamehost import Bot
from gamehost_poker.expert import cfr, tables
from gamehost_poker.expert.tree import Stakes

HANDS = 200  # in a game
SHORT_GAME = 20  # hands: too few to learn much, so adapting must at least not lose
BANKROLL = 1_000_000
USUAL = Stakes(ante=5, limit=10, stack=10 * tables.DEEP)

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


def report(scale: float = 1.0) -> None:
    print(f"dollars a hand over {HANDS}-hand games, ante 5, limit 10, deep stacks:")
    for name, (opponent, games, target) in OPPONENTS.items():
        print(
            f"  expert against {name}: {_won('expert', opponent, games * scale)}; target: {target}"
        )
        print(f"    base strategy alone: {_won(styles.Base, opponent, 60 * scale)}", flush=True)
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
    report_move_times("poker", ["casual"], ceil(20 * scale))


def _report_exploitability(scale: float) -> None:
    print("dollars a hand that a best response wins in each table's own model, exactly:")
    for stakes in tables.SOLVED:
        gap = cfr.exploitability(tables.buckets(), tables.table(stakes))
        target = "; target: at most 0.05" if stakes == USUAL else ""
        print(
            f"  ante {stakes.ante}, limit {stakes.limit}, stack {stakes.stack}: {gap:.3f}{target}"
        )
    print("dollars a hand won from the base strategy at ante 5, limit 10, deep stacks:")
    free = responder.exploitability(USUAL)
    print(f"  best response with every bet size, on bucketed hands, exactly: {free:.3f}")
    won = _won(LocalBestResponse, styles.Base, 60 * scale)
    print(f"  local best response, with real cards and every size: {won}", flush=True)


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
