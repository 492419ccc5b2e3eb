"""What the measurements of matches share."""

import sys
from collections.abc import Sequence

from gamehost.arena.deals import Deal, play_deal
from gamehost.arena.plan import Plan, match_plan
from gamehost.arena.stats.tally import Tally
from gamehost.bots.limits import BotLimits
from gamehost.bots.pool import BotPool
from gamehost.core.game_loop import GameLoop, fault_warnings
from gamehost.core.setup import Setup
from gamehost.registry.setups import setup_from_arguments


def command(line: str) -> list[str]:
    return [sys.executable, "-m", "gamehost", *line.split()]


def plan_of(line: str, deals: int) -> Plan:
    """`line` is a game, its players and NAME=VALUE options."""
    game, *rest = line.split()
    players = [word for word in rest if "=" not in word]
    options = [word for word in rest if "=" in word]
    setup = setup_from_arguments(game, players, None, seats=None, options=options, seed="benchmark")
    return match_plan(setup, deals * len(players))


def play(plan: Plan, table: int = 0) -> list[Deal]:
    pool = BotPool(BotLimits())

    def start_game(setup: Setup) -> GameLoop:
        return GameLoop(setup, fault_warnings(setup, sys.exit)).seat(pool.players(setup))

    return [play_deal(plan, table, round_, start_game) for round_ in range(plan.rounds)]


def tally_of(deals: Sequence[Deal]) -> Tally:
    tally = Tally(len(deals[0]))
    tally.add(deals)
    return tally
