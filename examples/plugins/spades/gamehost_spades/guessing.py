"""Dealing the cards that a seat has not seen, so that each deal that fits is equally likely."""

from functools import lru_cache

from gamehost import DECK, Luck

SEATS = range(4)


def guess_hands(
    luck: Luck, seat: int, hand: list[str], plays: list[tuple[int, str]]
) -> list[list[str]]:
    """All four hands, for the `seat` that holds `hand` and has watched `plays`."""
    seen = {*hand, *(card for _, card in plays)}
    unseen = [card for card in DECK if card not in seen]
    hands = [hand.copy() if other == seat else [] for other in SEATS]
    players = [player for player, _ in plays]
    room = [0 if other == seat else 13 - players.count(other) for other in SEATS]
    void = _voids(plays)
    bound = [card for card in unseen if void[card[1]] - {seat}]
    barred = tuple(void[card[1]] for card in bound)
    for number, card in enumerate(bound):
        holder = luck.pick(SEATS, weights=_ways(barred[number:], tuple(room)))
        hands[holder].append(card)
        room[holder] -= 1
        unseen.remove(card)
    return [hands[other] + luck.draw(unseen, room[other]) for other in SEATS]


def _voids(plays: list[tuple[int, str]]) -> dict[str, frozenset[int]]:
    """For each suit, the seats that have shown that they have none left."""
    void = dict.fromkeys("cdhs", frozenset[int]())
    suits = [card[1] for _, card in plays]
    for number, (seat, _) in enumerate(plays):
        led = suits[number - number % 4]
        if suits[number] != led:
            void[led] |= {seat}
        elif led == "s" and "s" not in suits[:number]:  # it had nothing else to lead
            void |= {suit: void[suit] | {seat} for suit in "cdh"}
    return void


@lru_cache(maxsize=20_000)
def _ways(barred: tuple[frozenset[int], ...], room: tuple[int, ...]) -> list[int]:
    """For each seat, in how many ways some cards fit the hands if that seat holds the first.

    `barred` has, for each card, the seats that cannot hold it.
    """
    ways = [0 if seat in barred[0] else room[seat] for seat in SEATS]
    for seat in SEATS:
        if ways[seat] and barred[1:]:
            room_left = tuple(places - (other == seat) for other, places in enumerate(room))
            ways[seat] *= sum(_ways(barred[1:], room_left))
    return ways
