"""Why one betting move beats another, and which theme and habits each belongs to."""

from functools import cached_property
from typing import NamedTuple, Self

from gamehost_poker.expert.betting import CALL, FOLD, amount_of
from gamehost_poker.expert.buckets import FLOORS, GRADES, PROSPECTS, TIER_OF_GRADE, Tier, grade
from gamehost_poker.expert.deal import deal
from gamehost_poker.expert.reasons.choice import CATEGORIES, CLEAR, NOTABLE, Choice, percent
from gamehost_poker.expert.tree import Array
from gamehost_poker.hands import PAIR, TWO_PAIR, category, hand_name

_WEAK = 0.4  # a wager with less than jacks is a bluff below this chance of being ahead
_LOWEST = (CATEGORIES[0], "a pair of twos")


class _Answer(NamedTuple):
    """How the opponent meets a wager."""

    folds: float
    raises: float
    ahead: float  # our chance in a showdown with the hands that play on
    words: str


class Bets(Choice):
    def words(self) -> dict[str, str]:
        return {move: move.replace(" ", " $") for move in self.values if " " in move}

    def themes(self) -> dict[str, str]:
        return {move: self._theme(amount_of(move)) for move in self.values if move != self.best}

    def habits(self) -> dict[str, list[str]]:
        wagers = [move for move in self.values if amount_of(move) > CALL]
        habits = {"bluffing" if self._is_weak else "betting for value": wagers}
        if self._spot.to_call:
            habits |= {"folding": ["fold"], "calling": ["call"], "raising": wagers}
        return {habit: moves for habit, moves in habits.items() if moves}

    @cached_property
    def _is_weak(self) -> bool:
        return self.ahead < _WEAK and TIER_OF_GRADE[grade(self.cards)] < Tier.JACKS

    def _theme(self, move: int) -> str:
        if move == FOLD:
            return "folding too often"
        if move == CALL:
            if self.best == "fold":
                return "calling too often"
            return "missing bluffs" if self._is_weak else "missing value"
        if amount_of(self.best) > CALL:
            return "bet size"
        return "bluffing too often" if self._is_weak else "overplaying a hand"

    def _order(self) -> str:
        order = self.best.capitalize().replace(" ", " $")
        if (wager := amount_of(self.best)) > CALL and self._answer(wager).ahead >= 0.5:
            return f"{order} for value"
        return f"{order} as a bluff" if wager > CALL and self._is_weak else order

    def _option(self, move: str) -> str:
        verb, _, dollars = move.partition(" ")
        return f"a {verb} of ${dollars}" if dollars else f"{verb}ing"

    def _contrasts(self) -> list[str]:
        passive = [move for move in self.values if amount_of(move) <= CALL and move != self.best]
        return passive or [move for move in self.values if move != self.best]

    def _cause(self, other: str) -> str:
        best, played = amount_of(self.best), amount_of(other)
        if played > CALL:
            return self._for_size(best, played) if best > CALL else self._against_wager(other)
        if best <= CALL:
            return self._for_price()
        if played == FOLD and self.is_good("call") and not self.is_good("fold"):
            return f"a call is about as good, and either beats folding. {self._for_price()}"
        answer = self._answer(best)
        if answer.ahead >= 0.5:
            return f"worse hands pay you. A sound player {answer.words}"
        if self._is_weak and self._spot.drawn:
            folding = answer.words.partition(";")[0]
            return f"{self._standing()}, but {self._risk(self.best)}. A sound player {folding}"
        if not self._spot.drawn:
            return f"you may win the pot now, or else after the draw. A sound player {answer.words}"
        if self._spot.wagers or self._spot.player:
            return f"some hands as good as yours will fold. A sound player {answer.words}"
        return f"{self._bets_if_checked()}, so set the price yourself. It then {answer.words}"

    def _for_price(self) -> str:
        spot = self._spot
        needed = spot.to_call / (spot.pot + spot.to_call)
        words = (
            f"${spot.to_call:,} to win ${spot.pot:,} pays if you win {percent(needed)} of the time."
            f" A sound player's typical hand here is {_hand_at(self.search.theirs, 0.5)}, and "
            f"{self._standing()}"
        )
        if spot.drawn or (self.ahead > needed) != (self.best == "fold"):
            return words
        if self.best == "fold":
            return f"{words}, but seldom by enough to call another bet after the draw"
        return f"{words}, but you win more bets when you improve, and can fold when you miss"

    def _against_wager(self, move: str) -> str:
        wager, spot = amount_of(move), self._spot
        answer = self._answer(wager)
        wagering = "raising" if spot.to_call else "betting"
        facts = f"Against {self._option(move)}, a sound player {answer.words}"
        if answer.folds < CLEAR and answer.ahead < 0.5:
            return f"{wagering} puts more in while you are probably behind. {facts}"
        if (self._is_weak or self.best == "fold") and answer.folds < self._folds_needed(wager):
            return f"{self._risk(move)}. But a sound player {answer.words}"
        if answer.ahead < min(0.5, self.ahead - CLEAR):
            return f"{wagering} drives out the hands that you beat, and pays the others. {facts}"
        if not spot.wagers and not spot.player and self.ahead >= 0.5:
            bets = self._bets_if_checked().capitalize()
            trap = f"let worse hands bet, and then call or raise. {bets}"
            if answer.folds < CLEAR:
                return f"{trap}, which brings in more than {self._option(move)}"
            folding = answer.words.partition(";")[0]
            return f"{trap}. If you bet ${wager}, it {folding}, and those pay nothing"
        if answer.raises >= CLEAR and (spot.drawn or answer.ahead < 0.5):
            raised = f"{wagering} runs into a raise {percent(answer.raises)} of the time"
            return f"{raised}, which costs more than worse hands pay. {facts}"
        if spot.drawn or answer.ahead < 0.5:
            return f"{wagering} loses more to better hands than worse hands pay. {facts}"
        return f"hide your strength, and weak hands stay in to pay after the draw. {facts}"

    def _for_size(self, best: int, played: int) -> str:
        mine, other = self._answer(best), self._answer(played)
        folds = (
            f"a sound player folds {percent(mine.folds)} of its hands to ${best}, "
            f"and {percent(other.folds)} to ${played}"
        )
        if best > played and mine.ahead >= 0.5:
            return f"{folds}. You beat {percent(mine.ahead)} of the rest, so make them pay more"
        if best > played:
            return (
                f"{folds}. With {self._held} you want a fold, and ${played} is too cheap for that"
            )
        if self._is_weak or mine.ahead - other.ahead < NOTABLE:
            return f"{folds}. That is not worth the extra ${played - best} at risk"
        return (
            f"{folds}. The larger size drives out hands that you beat: you are ahead of "
            f"{percent(other.ahead)} of those that play on, instead of {percent(mine.ahead)}"
        )

    def _standing(self) -> str:
        verb = "are" if self._spot.drawn else "end up"
        return f"with {self._held} you {verb} ahead {percent(self.ahead)} of the time"

    def _folds_needed(self, wager: int) -> float:
        return 1 - self._spot.pot / (self._spot.pot + self._spot.to_call + wager)

    def _risk(self, move: str) -> str:
        wager, spot = amount_of(move), self._spot
        risk = f"a bluff of ${spot.to_call + wager:,}{' in all' * bool(spot.to_call)}"
        needed = percent(self._folds_needed(wager))
        return f"{risk} to win ${spot.pot:,} pays if {needed} of hands fold"

    def _bets_if_checked(self) -> str:
        bets = self.search.answers(CALL)[-1].sum()
        return f"if you check, a sound player bets {percent(bets)} of the time"

    def _answer(self, wager: int) -> _Answer:
        folded, called, raised = self.search.answers(wager)
        folds, ahead = folded.sum(), self.search.showdown_chances(called + raised).max()
        edge = _hand_at(self.search.theirs, folds)
        weakest = "mostly with no pair" if edge in _LOWEST else f"roughly those below {edge}"
        words = f"folds {percent(folds)} of its hands, {weakest}"
        if folds < NOTABLE:
            words = "hardly ever folds"
        verb = "beat" if self._spot.drawn else "end up beating"
        words += (
            f"; you {verb} {percent(ahead)} of {'the rest' if folds >= NOTABLE else 'its hands'}"
        )
        return _Answer(float(folds), float(raised.sum()), float(ahead), words)

    def _habit(self, fixed: Self) -> str | None:
        best, usual = amount_of(self.best), amount_of(fixed.best)
        if best != FOLD and (wager := best if best > CALL else usual) > CALL:
            answer = self._answer(wager)
            gap = answer.folds - fixed._answer(wager).folds
            if abs(gap) >= CLEAR and (gap > 0) == ((answer.ahead < 0.5) == (best > usual)):
                return f"folds so {'often' if gap > 0 else 'seldom'}"
        if self.best == "check" and not self._spot.player:
            bets, usual_bets = (side.search.answers(CALL)[-1].sum() for side in (self, fixed))
            if bets - usual_bets >= CLEAR:
                return "bets so often when checked to"
        if abs(gap := self.ahead - fixed.ahead) >= CLEAR and (gap > 0) == (best > usual):
            return f"plays this way with such {'weak' if gap > 0 else 'strong'} hands"
        return None


def _hand_at(hands: Array, share: float) -> str:
    """The kind of hand that this share of these are no better than."""
    index = int(hands.cumsum()[:-1].searchsorted(share * hands.sum()))
    floor = FLOORS[index if len(hands) == GRADES else deal().keys[index] // PROSPECTS]
    if category(floor) == TWO_PAIR:
        return hand_name(floor).partition(" and ")[0].replace(",", " led by")
    return hand_name(floor) if category(floor) == PAIR else CATEGORIES[category(floor)]
