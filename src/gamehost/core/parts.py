"""What a game offers beyond its rules, as far as its `api_version` lets the host look."""

from collections.abc import Callable
from functools import cache
from typing import Any, cast

import msgspec

from gamehost.core.game import Game

# The API that brought each member.
NEWER_MEMBERS = dict.fromkeys(
    ("perfect_information", "round_event", "teams", "short_options", "encoding"), 2
) | dict.fromkeys(("low_wins", "playout_bot", "estimate"), 3)

# Named as a game would name a part of its own, and so imported only when needed.
SEARCH_BOT = "gamehost.search:Search"
SEARCH_ADVISER = "gamehost.search.bot:search_hint"


class Traits(msgspec.Struct, frozen=True):
    """What the host asks of a game's class on every turn, worked out once."""

    has_forms: bool
    is_perfect: bool
    imagines_from_events: bool
    round_event: str | None
    low_wins: bool
    has_estimate: bool


def api_of(game: type[Game]) -> int:
    """The API that it was written for, which may be older than its parent's."""
    stating = next(base for base in game.__mro__ if "api_version" in vars(base))
    inherited = {} if stating is game else vars(stating)
    return int(inherited.get("subclass_api_version", game.api_version))


def member_of(game: type[Game], name: str) -> Any:
    """None if the game lacks it, or is older and may mean something else by that name."""
    member = getattr(game, name, None)
    return member if member is not None and api_of(game) >= NEWER_MEMBERS[name] else None


def _read_traits(game: type[Game]) -> Traits:
    has_imagine = game.imagine is not Game.imagine
    takes_events = False
    if has_imagine and api_of(game) >= 2:
        from inspect import signature

        takes_events = len(signature(game.imagine).parameters) > 3
    return Traits(
        has_forms=game.forms is not Game.forms,
        is_perfect=bool(member_of(game, "perfect_information")) and not has_imagine,
        imagines_from_events=takes_events,
        round_event=member_of(game, "round_event"),
        low_wins=bool(member_of(game, "low_wins")),
        has_estimate=member_of(game, "estimate") is not None,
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
    if api_of(game) >= 2 and not is_named and can_imagine(game):
        return "search"
    return game.default_bot
