"""The shapes of Yatz's view and events, for `gamehost schema yatz`."""

from typing import Literal, TypedDict


class Subtotals(TypedDict):
    upper: int
    upper_bonus: int
    lower: int
    yatz_bonus: int


class YatzView(TypedDict):
    dice: list[int]
    rolls_left: int
    scorecards: list[dict[str, int | None]]
    totals: list[int]
    subtotals: list[Subtotals]


class Roll(TypedDict):
    """A seat's turn opens."""

    type: Literal["roll"]
    seat: int
    dice: list[int]


class Reroll(TypedDict):
    """The dice at `positions`, counted from 1, were rolled again. `dice` has all five."""

    type: Literal["reroll"]
    seat: int
    positions: list[int]
    dice: list[int]


class Score(TypedDict):
    """`points` went into `slot`. `bonus` is what bonuses added on top of them."""

    type: Literal["score"]
    seat: int
    slot: str
    dice: list[int]
    points: int
    bonus: int
    total: int


EVENTS = (Roll, Reroll, Score)
