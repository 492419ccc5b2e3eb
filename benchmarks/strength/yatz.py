"""The Yatz solver against the known totals, and the bots' scores in real games."""

from math import ceil
from typing import get_args

import numpy as np

import gamehost
from benchmarks.strength.figures import with_interval
from benchmarks.strength.timing import report_move_times
from gamehost_yatz.expert import tables
from gamehost_yatz.expert.cards import NEW_GAME
from gamehost_yatz.expert.solve import solve
from gamehost_yatz.scoring import RuleSet

KNOWN_TOTALS = {"yatz": 248.7122, "official": 254.5877}
PUBLISHED_PLAIN_TOTAL = 245.87
GAMES = 10_000


def report(scale: float = 1.0) -> None:
    plain = solve("yatz", repeats=False)[NEW_GAME]
    print(f"solved with no repeat and no joker: {plain:.4f}; published: {PUBLISHED_PLAIN_TOTAL}")
    for rules in get_args(RuleSet):
        solved = solve(rules)
        print(
            f"solved under {rules}: {solved[NEW_GAME]:.4f}; known: {KNOWN_TOTALS[rules]}; the "
            f"shipped table ({tables.table_path(rules).stat().st_size:,} bytes) differs by at most "
            f"{np.abs(solved - tables.load(rules)).max():.5f}"
        )
        for bot in ("expert", "casual"):
            result = gamehost.compare(
                "yatz", [bot], games=ceil(GAMES * scale), seed="strength", options={"rules": rules}
            )
            total = with_interval(result.players[0], digits=1)
            print(f"{bot} under {rules}, {result.games:,} games: {total}", flush=True)
    report_move_times("yatz", [], ceil(200 * scale))
