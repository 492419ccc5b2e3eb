"""Deals with chosen scores, for testing the statistics without playing."""

from gamehost import Game
from gamehost.arena.deals import GameResult
from gamehost.arena.plan import Plan
from gamehost.arena.stats.tally import Tally
from gamehost.core.outcome import judge
from gamehost.registry.player_specs import parse_player


def plan_for(players, seats=None):
    """One table of players named by their numbers."""
    specs = tuple(parse_player(f"{number}=random", "game", Game) for number in range(players))
    tables = (tuple(range(players)),)
    return Plan("game", Game, specs, Game.Options(), "seed", seats or players, tables, 100)


def game_result(seating, scores, teams=None, faults=None):
    faults = faults or [None] * len(seating)
    return GameResult(seating, judge(list(scores), faults, "finished", teams), 1)


def duel(wins):
    """A deal of two games for 1 or -1, of which the first player wins this many."""
    first, second = (1 if wins > 0 else -1), (1 if wins > 1 else -1)
    return [game_result((0, 1), (first, -first)), game_result((1, 0), (-second, second))]


def tally_of(deals):
    deals = list(deals)
    tally = Tally(len(set(deals[0][0].seating)))
    tally.add(deals)
    return tally
