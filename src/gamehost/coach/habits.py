"""How often a player does things, beside best play, and the names that its losses may go by."""

from collections.abc import Iterable, Mapping
from math import fsum, sqrt
from typing import NamedTuple

import msgspec

from gamehost.core.advice import Hint

_DEFAULT_THEME = "other"
_STANDARD_ERRORS = 2.576  # 1%, since several habits are looked at


class HabitCount(NamedTuple):
    """Of the `chances` to do something, how many were `taken`, and best play is `expected` to."""

    chances: int = 0
    taken: int = 0
    expected: float = 0
    variance: float = 0

    @property
    def gap(self) -> float:
        return self.taken - self.expected

    @property
    def is_beyond_chance(self) -> bool:
        """One more is allowed for, since with few chances the count is far from normal."""
        return abs(self.gap) > _STANDARD_ERRORS * sqrt(self.variance) + 1


class Theme(NamedTuple):
    """What a loss is put down to. `leanings` has each habit that the move shows more (1) or less
    (-1) than the best move does. `name` then speaks of that direction, and `neutral` of none."""

    name: str
    neutral: str = ""
    leanings: tuple[tuple[str, int], ...] = ()


class ThemeLoss(msgspec.Struct):
    theme: str
    moves: int
    loss_per_game: float


class HabitGap(msgspec.Struct):
    habit: str
    chances: int
    yours: float
    best: float


def habits_in(hint: Hint, played: str) -> dict[str, HabitCount]:
    counts = {}
    for habit, moves in hint.habits.items():
        if moves and hint.mix:
            share = min(max(fsum(hint.mix.get(move, 0) for move in set(moves)), 0), 1)
            counts[habit] = HabitCount(1, int(played in moves), share, share * (1 - share))
    return counts


def theme_of(hint: Hint, played: str) -> Theme:
    neutral, best = hint.theme or _DEFAULT_THEME, hint.moves[0][0]
    if not (name := hint.themes.get(played)):
        return Theme(neutral)
    signs = [(habit, (played in moves) - (best in moves)) for habit, moves in hint.habits.items()]
    leanings = tuple((habit, sign) for habit, sign in signs if sign and hint.mix)
    return Theme(name, neutral, leanings) if leanings else Theme(name)


def has_named_theme(themes: Iterable[str]) -> bool:
    """A list of themes that holds only "other" tells nothing."""
    return any(theme != _DEFAULT_THEME for theme in themes)


class Tendencies:
    """One player's habits and losses, added up over any number of moves or games."""

    def __init__(self) -> None:
        self.habits: dict[str, HabitCount] = {}
        self.losses: dict[Theme, tuple[int, float]] = {}  # how many, and how much in all

    def add(self, habits: Mapping[str, HabitCount], losses: Iterable[tuple[Theme, float]]) -> None:
        for habit, count in habits.items():
            before = self.habits.get(habit, HabitCount())
            self.habits[habit] = HabitCount._make(map(sum, zip(before, count, strict=True)))
        for theme, loss in losses:
            if loss > 0:
                moves, total = self.losses.get(theme, (0, 0))
                self.losses[theme] = moves + 1, total + loss

    def name(self, theme: Theme) -> str:
        """A direction is named only if the player leans that way overall."""
        counts = [(self.habits.get(habit, HabitCount()), sign) for habit, sign in theme.leanings]
        agrees = all(count.gap * sign > 0 for count, sign in counts)
        is_shown = agrees and any(count.is_beyond_chance for count, _ in counts)
        return theme.name if is_shown or not counts else theme.neutral

    def themes(self, games: int = 1) -> list[ThemeLoss]:
        """The costliest first."""
        named: dict[str, ThemeLoss] = {}
        for theme, (moves, loss) in self.losses.items():
            total = named.setdefault(name := self.name(theme), ThemeLoss(name, 0, 0))
            total.moves += moves
            total.loss_per_game += loss / games
        return sorted(named.values(), key=lambda each: (-each.loss_per_game, each.theme))

    def gaps(self) -> list[HabitGap]:
        """Those that are beyond chance, the largest first."""
        counts = sorted(self.habits.items(), key=lambda each: -abs(each[1].gap))
        return [
            HabitGap(habit, each.chances, each.taken / each.chances, each.expected / each.chances)
            for habit, each in counts
            if each.is_beyond_chance
        ]
