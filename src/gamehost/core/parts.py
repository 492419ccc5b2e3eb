"""What a game offers beyond its rules, as far as its `api_version` lets the host look."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, cast

from gamehost.core.game import Game

API_2_MEMBERS = ("perfect_information", "round_event", "teams", "short_options", "encoding")

# Named as a game would name a part of its own, and so imported only when needed.
SEARCH_BOT = "gamehost.search:Search"
SEARCH_ADVISER = "gamehost.search.bot:search_hint"


class Traits(NamedTuple):
    """What the host asks of a game's class on every turn, worked out once."""

    has_forms: bool
    is_perfect: bool
    imagines_from_events: bool
    round_event: str | None


def api_2_member(game: type[Game], name: str) -> Any:
    """None if the game lacks it, or is of API 1 and may mean something else by that name."""
    return getattr(game, name, None) if game.api_version >= 2 else None


def _read_traits(game: type[Game]) -> Traits:
    has_imagine = game.imagine is not Game.imagine
    takes_events = False
    if has_imagine and game.api_version >= 2:
        from inspect import signature

        takes_events = len(signature(game.imagine).parameters) > 3
    return Traits(
        has_forms=game.forms is not Game.forms,
        is_perfect=bool(api_2_member(game, "perfect_information")) and not has_imagine,
        imagines_from_events=takes_events,
        round_event=api_2_member(game, "round_event"),
    )


traits_of = cast(Callable[[type[Game]], Traits], cache(_read_traits))


def can_imagine(game: type[Game]) -> bool:
    return game.imagine is not Game.imagine or traits_of(game).is_perfect


def adviser_of(game: type[Game]) -> Any:
    """The game's own adviser, or the search, or None."""
    if game.adviser is None and can_imagine(game):
        return SEARCH_ADVISER
    return game.adviser


def default_bot_of(game: type[Game]) -> str:
    is_named = any("default_bot" in vars(base) for base in game.__mro__ if base is not Game)
    if game.api_version >= 2 and not is_named and can_imagine(game):
        return "search"
    return game.default_bot
