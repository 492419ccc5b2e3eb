"""Dealing cards that some hands cannot have, so that each deal that fits is equally likely.

The deals are counted, and one number picks among them.
"""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from math import factorial
from typing import TypeVar

T = TypeVar("T")
Room = tuple[int, ...]  # the empty places in each group of hands that are barred alike

MOST_ROOMS = 30_000  # after any one card. Past it, deals are tried and not counted
MOST_TRIES = 20_000


def fitting_deal(
    cards: Sequence[T],
    sizes: Sequence[int],
    barred: Sequence[Collection[T]],
    below: Callable[[int], int],
) -> list[list[T]]:
    """`below(n)` gives a random number under `n`."""
    hands = [list(cards[:size]) for size in sizes]  # each place is filled again
    groups: dict[tuple[bool, ...], list[tuple[list[T], int]]] = {}
    for hand, bar in zip(hands, barred, strict=True):
        if hand:
            places = groups.setdefault(tuple([card not in bar for card in cards]), [])
            places += [(hand, place) for place in range(len(hand))]
    allowed, empty = list(zip(*groups, strict=True)), list(groups.values())
    free = [card for card, takers in zip(cards, allowed, strict=True) if all(takers)]
    bound = sorted((takers, at) for at, takers in enumerate(allowed) if not all(takers))
    room = tuple(map(len, empty))
    if (ways := _ways(tuple([takers for takers, _ in bound]), room)) is None:
        return _try_deals(cards, sizes, barred, below)
    if not ways[room]:
        raise ValueError("no deal fits these sizes and barred cards")
    order, number = divmod(below(ways[room] * factorial(len(free))), ways[room])
    for takers, at in bound:
        for group, after in _choices(takers, room):
            if number < room[group] * ways[after]:
                break
            number -= room[group] * ways[after]
        index, number = divmod(number, ways[after])
        hand, place = empty[group].pop(index)
        hand[place], room = cards[at], after
    for places in empty:
        for hand, place in places:
            order, index = divmod(order, len(free))
            hand[place] = free.pop(index)
    return hands


def _choices(takers: Sequence[bool], room: Room) -> list[tuple[int, Room]]:
    """Each group that can take a card, with the room that it would leave."""
    return [
        (group, (*room[:group], places - 1, *room[group + 1 :]))
        for group, places in enumerate(room)
        if places and takers[group]
    ]


@lru_cache(maxsize=16)  # a search asks for the same deal many times over
def _ways(bound: tuple[tuple[bool, ...], ...], room: Room) -> dict[Room, int] | None:
    """For each room that placing the bound cards in turn can leave, the ways to place the rest."""
    layers = [{room}]
    for takers in bound:
        layers.append({after for left in layers[-1] for _, after in _choices(takers, left)})
        if len(layers[-1]) > MOST_ROOMS:
            return None
    ways = dict.fromkeys(layers.pop(), 1)
    for takers in reversed(bound):
        for left in layers.pop():
            ways[left] = sum(left[group] * ways[after] for group, after in _choices(takers, left))
    return ways


def _try_deals(
    cards: Sequence[T],
    sizes: Sequence[int],
    barred: Sequence[Collection[T]],
    below: Callable[[int], int],
) -> list[list[T]]:
    for _ in range(MOST_TRIES):
        hands = fitting_deal(cards, sizes, [()] * len(sizes), below)
        if not any(card in bar for hand, bar in zip(hands, barred, strict=True) for card in hand):
            return hands
    raise ValueError("too many hands are barred differently to count the deals, and few fit")
