"""Types that tell the default screen what a field of a view or an event is."""

from typing import Annotated, TypeVar

T = TypeVar("T")

Seat = Annotated[int, "seat"]
BySeat = Annotated[list[T], "by seat"]
Dice = Annotated[list[int], "dice"]
AsIs = Annotated[T, "as is"]  # nothing is guessed from its name or its shape
