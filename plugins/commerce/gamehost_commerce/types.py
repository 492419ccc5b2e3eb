"""The shapes of Commerce's view and events, for `gamehost schema commerce`."""

from typing import Literal, TypedDict

Phase = Literal["dealer", "trade", "over"]


class CommerceView(TypedDict):
    hand_number: int
    dealer: int
    phase: Phase
    hand: list[str]
    widow: list[str]
    knocked: list[int]
    known: list[list[str]]
    wins: list[int]
    swaps: list[int]


class Deal(TypedDict):
    """A hand begins."""

    type: Literal["deal"]
    hand_number: int
    dealer: int
    widow: list[str]


class Dealt(TypedDict):
    """A seat's three cards. Only that seat is told."""

    type: Literal["dealt"]
    seat: int
    hand: list[str]


class Choice(TypedDict):
    """A move that changes no card."""

    type: Literal["keep-hand", "knock"]
    seat: int


class TakeWidow(TypedDict):
    """The dealer took the widow. The cards it gave are the new widow."""

    type: Literal["take-widow"]
    seat: int
    gave: list[str]
    took: list[str]


class Swap(TypedDict):
    """A seat left one card in the widow and took another."""

    type: Literal["swap"]
    seat: int
    gave: str
    took: str


class Showdown(TypedDict):
    """A hand ends. `best` lists the seats with the best hand: more than one is a tie."""

    type: Literal["showdown"]
    cause: Literal["knocks", "max_swaps"]
    hands: list[list[str]]
    names: list[str]
    best: list[int]
    winner: int
    wins: list[int]


EVENTS = (Deal, Dealt, Choice, TakeWidow, Swap, Showdown)
