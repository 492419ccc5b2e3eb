"""Why one draw beats another."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.expert.buckets import CATEGORY_OF_GRADE, FLOORS, grade
from gamehost_poker.expert.odds import every_discard, outcomes
from gamehost_poker.expert.reasons.choice import CATEGORIES, NOTABLE, Choice, percent
from gamehost_poker.hands import PAIR, RANK, hand_name, in_order, top_rank

_FLOOR = [CATEGORY_OF_GRADE.index(kind) for kind in range(len(CATEGORIES))]  # the lowest grades


class Draws(Choice):
    def words(self) -> dict[str, str]:
        return {move: f"throw {self._thrown(move)}" for move in self.values if move != "stand"}

    def _order(self) -> str:
        if self.best == "stand":
            return f"Stand on {self._held}"
        kept = " ".join(self._kept(self.best))
        return f"Keep {kept} and throw {self._thrown(self.best)}" if kept else "Throw all five"

    def _option(self, move: str) -> str:
        return "standing" if move == "stand" else f"throwing {self._thrown(move)}"

    def _contrasts(self) -> list[str]:
        worse = [move for move in self.values if not self.is_good(move)]
        return worse or [move for move in self.values if move != self.best]

    def _cause(self, other: str) -> str:
        (mine, wins), (theirs, other_wins) = self._prospects(self.best), self._prospects(other)
        kept, other_kept, instead = self._kept(self.best), self._kept(other), self._option(other)
        is_ahead = wins - other_wins >= NOTABLE
        showdowns = f"win {percent(wins)} of showdowns, against {percent(other_wins)}"
        held = CATEGORY_OF_GRADE[grade(self.cards)]
        if is_ahead and mine[_FLOOR[held]] > 1 - NOTABLE > theirs[_FLOOR[held]]:
            return f"{instead} breaks up {self._held}. Keep that, and you {showdowns}"
        # Of the hands that the best move makes more often, the higher count for more.
        aims = [(kind, _FLOOR[kind], name) for kind, name in enumerate(CATEGORIES)]
        if kept and not held:
            pair = _lowest_pair(max(RANK[card] for card in kept))
            aims.append((PAIR, pair, hand_name(FLOORS[pair])))
        kind, aim, name = max(aims, key=lambda a: (round(a[0] * (mine - theirs)[a[1]], 6), a[1]))
        if mine[aim] - theirs[aim] >= NOTABLE:
            odds = (
                f"you make {name}{' or better' * bool(mine[_FLOOR[kind + 1 :]].any())} "
                f"{percent(mine[aim])} of the time, against {percent(theirs[aim])} by {instead}"
            )
            if other_kept[4:] or not {*kept} < {*other_kept}:
                return odds
            idle = " ".join(card for card in other_kept if card not in kept)
            return f"holding on to {idle} leaves fewer new cards to improve with. This way {odds}"
        if is_ahead or len(kept) == len(other_kept):
            is_higher = sum(map(RANK.__getitem__, kept)) > sum(map(RANK.__getitem__, other_kept))
            why = "high cards make high pairs" if is_higher else "these cards go together better"
            return f"{why}, so you {showdowns} by {instead}"
        drawing, other = (
            "standing" if k[4:] else f"drawing {5 - len(k)}" for k in (kept, other_kept)
        )
        if wins < 0.5 and len(kept) > len(other_kept):
            return f"{drawing} looks stronger than {other}, so a bluff will work more often"
        return f"{drawing} hides {self._held} better than {other}, so worse hands pay you more"

    def _kept(self, move: str) -> list[str]:
        return [card for card in self._shown if card not in move.split()]

    def _thrown(self, move: str) -> str:
        return " ".join(card for card in self._shown if card in move.split())

    @cached_property
    def _shown(self) -> list[str]:
        """The cards as they lie on the screen."""
        return in_order(self.cards)

    def _prospects(self, move: str) -> tuple[NDArray[np.float64], float]:
        """The chance of each grade or better, and of winning a showdown."""
        thrown = tuple(move.split()[1:])
        wins = self.search.showdown_chances(self.search.theirs)
        at_least = outcomes(self.cards, thrown)[::-1].cumsum()[::-1]
        return at_least, wins.item(every_discard(self.cards).index(thrown))


def _lowest_pair(rank: int) -> int:
    """The grade."""
    return next(n for n in range(_FLOOR[PAIR], _FLOOR[PAIR + 1]) if top_rank(FLOORS[n]) == rank)
