"""The chance of winning after each move. A first place shared by n is 1/n of a win."""

from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from gamehost import View
from gamehost_yatz.expert.cards import Position, offers
from gamehost_yatz.expert.dice import Values
from gamehost_yatz.expert.forecasts import EXACT_SLOTS, MOST_REPEATS, forecast
from gamehost_yatz.expert.plans import Plan
from gamehost_yatz.scoring import RuleSet

ROUNDING = 1e-12  # chances that differ by less are equal
# Early forecasts are too rough to give up points for a smaller gain in the chance than this.
_ESTIMATE_ERROR = 0.0005
_HORIZON = 1400  # more points than any turn and forecast add up to

# Three Gauss-Legendre points on 0 to 1, which integrate up to five rivals' terms exactly.
_NODES = 0.5 + np.sqrt(0.15) * np.array([[-1], [0], [1]])
_WEIGHTS = np.array([[5], [8], [5]]) / 18


class Rival(NamedTuple):
    lead: int  # its total less ours
    position: Position


class Race(NamedTuple):
    """The scorecards at the start of a turn, as the player to move sees them."""

    position: Position
    rivals: tuple[Rival, ...]
    rules: RuleSet

    @classmethod
    def of(cls, view: View, seat: int, rules: RuleSet) -> Self:
        players = [
            Rival(total - view["totals"][seat], Position.of(card))
            for total, card in zip(view["totals"], view["scorecards"], strict=True)
        ]
        return cls(players.pop(seat).position, tuple(players), rules)

    @property
    def is_last_turn(self) -> bool:
        return self.position.open_slots.bit_count() == 1

    @property
    def is_exact(self) -> bool:
        """Whether the chances assume nothing about anyone's later play."""
        return self.is_last_turn and not any(rival.position.open_slots for rival in self.rivals)

    @property
    def least_gain(self) -> float:
        """The smallest gain in the chance of winning that is believed."""
        is_counted = self.position.open_slots.bit_count() - 1 <= EXACT_SLOTS
        return ROUNDING if is_counted else _ESTIMATE_ERROR


@lru_cache(maxsize=16)  # the moves of one turn share a plan
def winning_plan(race: Race) -> Plan:
    """The plan whose values are chances of winning."""
    return _plan(race, _shares(race), MOST_REPEATS)


def _plan(race: Race, shares: Values, repeats_left: int) -> Plan:
    position, rules = race.position, race.rules

    def chance_after(slot: str, written: int, yatz_bonus: int) -> float:
        gain, left = position.after(slot, written)
        shares_left = shares[gain + yatz_bonus :]
        if left == position and race.is_last_turn and repeats_left:
            # A repeated five alike earns another last turn, which is played to win as well.
            return _plan(race, shares_left, repeats_left - 1).turn_value()
        to_come = forecast(left, rules)
        return float(to_come.dot(shares_left[: len(to_come)]))

    slots = {}
    for slot, offer in offers(position.state, rules).items():
        chances = np.array([chance_after(slot, *result) for result in offer.results])
        slots[slot] = np.where(offer.is_barred, -np.inf, chances[offer.result_of_roll])[:, None]
    return Plan(slots)


def _shares(race: Race) -> Values:
    """The share of a win that each number of further points would bring.

    Let a random number x from 0 to 1 break ties. We beat a rival that ends below us, and with
    chance x one that ends level. The share is the mean over x of beating them all.
    """
    beats_all = np.ones((len(_NODES), _HORIZON))
    for lead, position in race.rivals:
        # A zero at each end stands for every total beyond the forecast.
        chances = np.concatenate([[0], forecast(position, race.rules), [0]])
        places = np.arange(_HORIZON) - lead + 1
        level = chances.take(places, mode="clip")
        below = chances.cumsum().take(places, mode="clip") - level
        beats_all *= below + _NODES * level
    return np.asarray((_WEIGHTS * beats_all).sum(axis=0))
