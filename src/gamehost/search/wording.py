"""What the search found, as a person would say it."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass
class Findings:
    """`values` and `noises` have the best move first. A noise is that of the gap to the best."""

    values: Mapping[str, float]
    noises: Mapping[str, float]
    win: float | None  # the gain from a win, in a game that is only ever won, drawn or lost
    has_one_rival: bool  # then a point that changes hands counts twice

    def reason(self) -> str | None:
        best, *others = self.values
        if not others:
            return None
        if sure := self(others[0]):
            return sure
        opening, second = best[:1].upper() + best[1:], _short(others[0], best)
        doubt = f"{opening} or {second}: the search cannot tell which is better."
        if self.noises.get(others[0]) == 0:
            doubt = f"{opening} or {second}: the search found them equally good."
        clearly_worse = next(filter(None, map(self, others)), None)
        return f"{doubt} {clearly_worse}" if clearly_worse else doubt

    def __call__(self, move: str) -> str | None:
        """A hint's `against`: unlike a method, it is equal in equal hints."""
        best = next(iter(self.values))
        if move not in self.values or not (lead := self._lead(move)):
            return None
        return f"{best[:1].upper()}{best[1:]}: {lead} {_short(move, best)}."

    def _lead(self, move: str) -> str | None:
        """How far the best move is ahead of it, unless that may be luck."""
        gap = next(iter(self.values.values())) - self.values[move]
        if gap <= self.noises.get(move, max(self.noises.values(), default=gap)):
            return None
        if self.win:
            return f"about {_rough(min(50 * gap / self.win, 100))}% likelier to win than"
        better = f"about {_rough(gap)} point{'' if _rough(gap) == '1' else 's'} better than"
        return f"your lead is {better} with" if self.has_one_rival else better


def _rough(number: float) -> str:
    return f"{number:,.0f}" if number >= 1 else f"{number:.1g}"


def _short(move: str, beside: str) -> str:
    """Without the verb that they share, unless a bare number would be left."""
    verb, _, rest = move.partition(" ")
    return rest if rest and beside.startswith(f"{verb} ") and not rest[-1].isdigit() else move
