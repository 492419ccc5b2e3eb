"""What the measurements of matches share."""

import sys
from collections.abc import Sequence

from gamehost.arena.deals import Deal, play_deal
from gamehost.arena.lineup import BotTerms, Lineup
from gamehost.arena.plan import Plan, match_plan
from gamehost.arena.tally import Tally
from gamehost.cli.arguments import table_setup
from gamehost.core.setup import Setup
from gamehost.core.sitting import Sitting


def command(line: str) -> list[str]:
    return [sys.executable, "-m", "gamehost", *line.split()]


def plan_of(line: str, deals: int) -> Plan:
    """`line` is a game, its players and NAME=VALUE options."""
    game, *rest = line.split()
    players = [word for word in rest if "=" not in word]
    options = [word for word in rest if "=" in word]
    setup = table_setup(game, players, None, seats=None, options=options, seed="benchmark")
    return match_plan(setup, deals * len(players))


def play(plan: Plan, table: int = 0) -> list[Deal]:
    lineup = Lineup(BotTerms())

    def sit_down(setup: Setup) -> Sitting:
        return Sitting(setup, lineup.players(setup), lambda seat, fault: sys.exit(str(fault)))

    return [play_deal(plan, table, round_, sit_down) for round_ in range(plan.rounds)]


def tally_of(deals: Sequence[Deal]) -> Tally:
    tally = Tally(len(deals[0]))
    tally.add(deals)
    return tally
