"""What the measurements of matches share."""

import sys
from collections.abc import Sequence

from gamehost.arena.deals import Deal, play_deal
from gamehost.arena.pairings import match_plan
from gamehost.arena.plan import GameId, Plan
from gamehost.arena.stats.tally import Tally
from gamehost.bots.limits import BotLimits
from gamehost.bots.pool import BotPool
from gamehost.core.game_loop import GameLoop, fault_warnings
from gamehost.core.options import parse_assignments
from gamehost.registry.catalog import find_game
from gamehost.registry.player_specs import parse_player


def command(line: str) -> list[str]:
    return [sys.executable, "-m", "gamehost", *line.split()]


def plan_of(line: str, deals: int) -> Plan:
    """`line` is a game, its players and NAME=VALUE options."""
    game, *rest = line.split()
    players = [word for word in rest if "=" not in word]
    options = [word for word in rest if "=" in word]
    name, rules = find_game(game)
    named = [parse_player(word, name, rules) for word in players]
    values = parse_assignments(rules.Options, options)
    games = deals * len(players)
    return match_plan(name, rules, named, options=values, seed="benchmark", games=games)


def play(plan: Plan, table: int = 0) -> list[Deal]:
    pool = BotPool(BotLimits())

    def play_game(game: GameId, loop: GameLoop) -> None:
        loop.listen(fault_warnings(loop.setup, sys.exit))
        loop.seat(pool.players(loop.setup)).advance()

    return [play_deal(plan, table, round_, play_game) for round_ in range(plan.rounds)]


def tally_of(deals: Sequence[Deal]) -> Tally:
    tally = Tally(len(deals[0]))
    tally.add(deals)
    return tally
