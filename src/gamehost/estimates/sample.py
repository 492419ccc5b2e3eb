"""All that an interval needs to know of some numbers, in a size that does not grow with them."""

from collections.abc import Iterable
from fractions import Fraction
from operator import mul

import msgspec

Exact = int | Fraction

MOST_DISTINCT = 16


class Sample(msgspec.Struct, frozen=True):
    """Every field is exact, so parts add up to the same sample in whatever order they come."""

    size: int = 0
    total: Exact = 0
    squares: Exact = 0
    cubes: Exact = 0
    distinct: tuple[Exact, ...] = ()  # no more than it takes to tell few from many

    @classmethod
    def of(cls, numbers: Iterable[float | Fraction]) -> "Sample":
        values = list(map(exact, numbers))
        squares = list(map(mul, values, values))
        cubes = map(mul, squares, values)
        return cls(len(values), sum(values), sum(squares), sum(cubes), _lowest_distinct(values))

    def __add__(self, other: "Sample") -> "Sample":
        return Sample(
            self.size + other.size,
            self.total + other.total,
            self.squares + other.squares,
            self.cubes + other.cubes,
            _lowest_distinct(self.distinct + other.distinct),
        )

    def __mul__(self, factor: Exact) -> "Sample":
        return Sample(
            self.size,
            self.total * factor,
            self.squares * factor**2,
            self.cubes * factor**3,
            tuple(value * factor for value in self.distinct),
        )

    @property
    def mean(self) -> Fraction:
        return Fraction(self.total, self.size)

    @property
    def deviations_squared(self) -> Fraction:
        return Fraction(self.size * self.squares - self.total**2, self.size)

    @property
    def deviations_cubed(self) -> Fraction:
        size, total = self.size, self.total
        scaled = size**2 * self.cubes - 3 * size * total * self.squares + 2 * total**3
        return Fraction(scaled, size**2)


def exact(number: float | Fraction) -> Exact:
    return number if isinstance(number, int) else Fraction(number)


def _lowest_distinct(values: Iterable[Exact]) -> tuple[Exact, ...]:
    return tuple(sorted(set(values))[:MOST_DISTINCT])
