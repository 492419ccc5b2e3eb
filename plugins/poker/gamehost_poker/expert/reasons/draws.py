"""Why one draw beats another."""

import numpy as np

from gamehost_poker.expert.buckets import CATEGORY_OF_GRADE
from gamehost_poker.expert.odds import every_discard, outcomes
from gamehost_poker.expert.reasons.choice import CATEGORIES, CLEAR, NOTABLE, Choice, percent
from gamehost_poker.hands import RANK, STRAIGHT, category, strength


class Draws(Choice):
    def _order(self) -> str:
        if not (thrown := self.best.split()[1:]):
            return f"Stand on {self._held}"
        kept = " ".join(self._kept(self.best))
        return f"Keep {kept} and throw {' '.join(thrown)}" if kept else "Throw all five"

    def _option(self, move: str) -> str:
        return "standing" if move == "stand" else move.replace("draw", "throwing")

    def _contrasts(self) -> list[str]:
        return ["stand"] if self.best != "stand" else [m for m in self.values if m != "stand"]

    def _cause(self, other: str) -> str:
        (mine, wins), (theirs, other_wins) = self._prospects(self.best), self._prospects(other)
        kept, other_kept, instead = self._kept(self.best), self._kept(other), self._option(other)
        is_ahead = wins - other_wins >= NOTABLE
        showdowns = f"win {percent(wins)} of showdowns, against {percent(other_wins)}"
        held = min(category(strength(self.cards)), len(CATEGORIES) - 1)
        if is_ahead and mine[held] > 1 - NOTABLE > theirs[held]:
            return f"{instead} breaks up {self._held}. Keep that, and you {showdowns}"
        # Of the hands that the best move makes more often, the higher count for more.
        aim = int(((mine - theirs) * np.arange(len(mine))).argmax())
        aim += int((mine[aim + 1 :] == mine[aim]).sum())
        gain = mine[aim] - theirs[aim]
        is_higher = _ranks(kept, other_kept) > _ranks(other_kept, kept) > []
        if is_ahead and is_higher and gain < CLEAR:
            high = (
                "a higher side card makes a higher second pair"
                if held
                else "high cards make high pairs"
            )
            return f"{high}, so you {showdowns} by {instead}"
        if gain >= NOTABLE:
            hand = CATEGORIES[aim] + " or better" * bool(mine[aim + 1 :].any())
            odds = f"you make {hand} {percent(mine[aim])} of the time"
            if other == "stand":
                return f"{odds}, and {showdowns} by standing"
            odds += f", against {percent(theirs[aim])} by {instead}"
            if idle := " ".join(c for c in other_kept if c not in kept and {*kept} < {*other_kept}):
                return (
                    f"holding on to {idle} leaves fewer new cards to improve with. This way {odds}"
                )
            if aim >= STRAIGHT > held and len(kept) < 4:
                odds = f"these cards go together, so {odds}"
            return odds + f", and {showdowns}" * bool(is_ahead and gain < CLEAR)
        if is_ahead or len(kept) == len(other_kept):
            return f"the cards kept work better together: you {showdowns} by {instead}"
        drawing, other = (
            f"drawing {5 - len(k)}" if k[4:] == [] else "standing" for k in (kept, other_kept)
        )
        if wins < 0.5 and len(kept) > len(other_kept):
            return f"{drawing} looks stronger than {other}, so a bluff will work more often"
        return f"{drawing} hides {self._held} better than {other}, so worse hands pay you more"

    def _kept(self, move: str) -> list[str]:
        return [card for card in self.cards if card not in move.split()]

    def _prospects(self, move: str) -> tuple[np.ndarray, float]:
        """The chance of each category or better, and of winning a showdown."""
        thrown = tuple(move.split()[1:])
        chances = np.bincount(CATEGORY_OF_GRADE, outcomes(self.cards, thrown))
        wins = self.search.showdown_chances(self.search.theirs)
        return chances[::-1].cumsum()[::-1], wins.item(every_discard(self.cards).index(thrown))


def _ranks(cards: list[str], besides: list[str]) -> list[int]:
    return sorted((RANK[card] for card in cards if card not in besides), reverse=True)
