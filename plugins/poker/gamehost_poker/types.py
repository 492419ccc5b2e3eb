"""The shapes of poker's view and events, for `gamehost schema poker`."""

from typing import Literal, TypedDict

Phase = Literal["stakes", "first-bets", "draw", "second-bets", "over"]


class PokerView(TypedDict):
    hand_number: int
    dealer: int
    phase: Phase
    hand: list[str]
    stacks: list[int]
    pot: int
    to_call: int
    limit: int
    bets: list[list[str]]
    drew: list[int | None]


class Cut(TypedDict):
    """A cut for the deal. With equal ranks there is no dealer, and another cut follows."""

    type: Literal["cut"]
    cards: list[str]
    dealer: int | None


class Deal(TypedDict):
    """A hand begins. `ante` is what each put in, and `stacks` what is left."""

    type: Literal["deal"]
    hand_number: int
    dealer: int
    ante: int
    limit: int
    stacks: list[int]


class Dealt(TypedDict):
    """A seat's five cards. Only that seat is told."""

    type: Literal["dealt"]
    seat: int
    hand: list[str]


class Choice(TypedDict):
    """A move with no amount."""

    type: Literal["check", "fold", "accept", "decline"]
    seat: int


class Wager(TypedDict):
    """Money goes in. For a raise, `amount` is what it adds beyond the call."""

    type: Literal["bet", "raise", "call"]
    seat: int
    amount: int


class Draw(TypedDict):
    """How many cards a seat drew; 0 if it stood."""

    type: Literal["draw"]
    seat: int
    count: int


class Replaced(TypedDict):
    """Which cards a seat threw, and its new hand. Only that seat is told, and not if it stood."""

    type: Literal["replaced"]
    seat: int
    thrown: list[str]
    hand: list[str]


class Showdown(TypedDict):
    """Both hands, with their names."""

    type: Literal["showdown"]
    hands: list[list[str]]
    names: list[str]


class Pot(TypedDict):
    """A hand ends. Two winners split the pot."""

    type: Literal["pot"]
    winners: list[int]
    amount: int
    stacks: list[int]


class Stakes(TypedDict):
    """A doubled limit is offered (`offer`), or both have accepted it (`limit`)."""

    type: Literal["offer", "limit"]
    limit: int


EVENTS = (Cut, Deal, Dealt, Choice, Wager, Draw, Replaced, Showdown, Pot, Stakes)
