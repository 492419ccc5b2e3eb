from support.arena_fixtures import bots, small_games

__all__ = ["bots", "small_games"]
