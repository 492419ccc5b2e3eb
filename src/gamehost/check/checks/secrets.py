"""The secrecy check: change one secret outcome, play the same moves, and see who notices.

A seat learns of a secret through events. Until an event to it differs, its view should not.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from gamehost.check.checks.counterfactuals import Counterfactual, Draw, other_outcomes, watch_draws
from gamehost.check.checks.dealt_items import told_then_hidden
from gamehost.check.report import Failure
from gamehost.check.trial import (
    Finding,
    Skip,
    Snapshot,
    Survey,
    Trial,
    brief,
    difference,
    view_difference,
)

_PROBES_A_GAME = 6
_HORIZON = 60  # moves for which a changed outcome is followed
_VARIANTS = 4  # other outcomes tried, to tell the secret itself from a clue to it
_EVERY_TIME = 6  # draws

# A line of code that draws, and a seat counted from the first that may see the outcome.
Hearer = tuple[str, int]


class Secrets(Survey):
    """Keeps count over all games, since an event leaks only if it tells a secret every time."""

    def __init__(self) -> None:
        self._clue: str | None = None
        self._hidden: str | None = None
        self._probes: Counter[str] = Counter()
        self._told: dict[Hearer, list[Failure]] = defaultdict(list)
        self._kept_from: Counter[Hearer] = Counter()
        self._told_early: dict[str, list[str]] = defaultdict(list)  # by line of code

    def __call__(self, trial: Trial) -> None:
        draws = watch_draws(trial)
        secret = [number for number, draw in enumerate(draws) if len(draw.knowers) < trial.seats]
        if not secret:
            raise Skip("the game declares no luck secret with seen_by")
        self._hidden = self._hidden or told_then_hidden(trial, draws)
        trial.random.shuffle(secret)
        for _ in range(min(_PROBES_A_GAME, len(secret))):
            number = min(secret, key=lambda number: self._probes[draws[number].site])
            secret.remove(number)
            self._probes[draws[number].site] += 1
            outcomes = other_outcomes(trial, draws, number, _VARIANTS)
            if variants := [Counterfactual(trial, draws, number, outcome) for outcome in outcomes]:
                self._follow(trial, draws, draws[number], variants)

    def conclusions(self) -> Iterator[Failure | str]:
        if failure := self._constant_telling():
            yield failure
        else:
            yield from filter(None, (self._clue, self._frequent_telling() or self._hidden))

    def _constant_telling(self) -> Failure | None:
        """A secret that was announced whenever it was drawn."""
        for hearer, failures in self._told.items():
            if hearer not in self._kept_from and len(failures) >= _EVERY_TIME:
                failure = min(failures, key=lambda failure: len(failure.moves))
                message = (
                    f"{failure.message} It is announced every time it is drawn.\n"
                    "Give announce() a `to`, or if it is no secret, drop seen_by."
                )
                return msgspec.structs.replace(failure, message=message)
        return None

    def _frequent_telling(self) -> str | None:
        """A secret that was announced as it was drawn, or soon after, more often than not."""
        for hearer, failures in self._told.items():
            if len(failures) > max(self._kept_from[hearer], _EVERY_TIME // 2):
                return (
                    f"{failures[0].message} It is mostly announced in the move that draws it. "
                    "That is a leak, unless the rules show it at once."
                )
        for site, messages in self._told_early.items():
            if len(messages) > max(self._probes[site], _EVERY_TIME) // 2:
                return (
                    f"{messages[0]} It is mostly announced by the first moves after it is drawn. "
                    "That is a leak, unless the rules show it then."
                )
        return None

    def _follow(
        self, trial: Trial, draws: Sequence[Draw], draw: Draw, variants: Sequence[Counterfactual]
    ) -> None:
        """Compare the first variant with the trial until every seat has noticed."""
        variant, unaware = variants[0], set(range(trial.seats))
        noticed: list[tuple[int, int, Snapshot]] = []
        for step, snapshot in variant.snapshots(draw.step + _HORIZON):
            real = trial.snapshots[step]
            unaware -= variant.knowers
            for seat in sorted(unaware):
                if snapshot.events[seat] != real.events[seat] or _sees(seat, snapshot, real):
                    unaware.remove(seat)
                    noticed.append((step, seat, snapshot))
                elif step == draw.step:
                    self._kept_from[_hearer(trial, draw, seat)] += 1
            if not unaware:
                break
        early = None
        for step, seat, snapshot in noticed:
            if snapshot.events[seat] == trial.snapshots[step].events[seat]:
                self._judge_view(trial, draw, variants, step, seat, snapshot)
            elif step == draw.step:
                self._judge_events(trial, draw, variants, seat, snapshot)
            elif step <= draw.step + trial.seats and not _may_be_showdown(trial, draws, step):
                early = early or _telling(trial, draw, variants, step, seat, snapshot)
        if early:
            self._told_early[draw.site].append(early)

    def _judge_view(
        self,
        trial: Trial,
        draw: Draw,
        variants: Sequence[Counterfactual],
        step: int,
        seat: int,
        snapshot: Snapshot,
    ) -> None:
        real = trial.snapshots[step]
        where = view_difference(seat, real.views[seat], snapshot.views[seat])
        if real.views[seat] == snapshot.views[seat]:
            where = difference(f"seat {seat}'s legal", real.legal, snapshot.legal)
        told = f"{_supposing(draw, variants[0])} {where}, though no event tells that seat."
        if step == draw.step or _names_outcome(trial, draw, variants, step, seat):
            trial.location.moves = trial.moves[:step]
            raise Finding(
                f"{told}\nLeave it out, or if the rules show it here, announce it in an event."
            )
        self._clue = self._clue or f"{told} That is a leak, unless the rules give this clue."

    def _judge_events(
        self,
        trial: Trial,
        draw: Draw,
        variants: Sequence[Counterfactual],
        seat: int,
        snapshot: Snapshot,
    ) -> None:
        hearer = _hearer(trial, draw, seat)
        message = _telling(trial, draw, variants, draw.step, seat, snapshot)
        if message is None:
            self._kept_from[hearer] += 1
            return
        self._told[hearer].append(trial.failure("secrets", message, draw.step))


def _telling(
    trial: Trial,
    draw: Draw,
    variants: Sequence[Counterfactual],
    step: int,
    seat: int,
    snapshot: Snapshot,
) -> str | None:
    """How the seat's events give the outcome away. None for a clue, such as a word's length."""
    real = trial.snapshots[step].events[seat]
    heard = [real, *(other.events[seat] for _, other in _snapshots_at(variants, step))]
    if len(set(heard)) < len(heard):
        return None
    where = difference(f"seat {seat}'s events", *map(json.loads, (real, snapshot.events[seat])))
    return f"{_supposing(draw, variants[0])} {where}."


def _may_be_showdown(trial: Trial, draws: Sequence[Draw], step: int) -> bool:
    """Whether that move changed a score or dealt again."""
    scored = trial.snapshots[step].scores != trial.snapshots[step - 1].scores
    return scored or any(draw.step == step for draw in draws)


def _sees(seat: int, snapshot: Snapshot, real: Snapshot) -> bool:
    is_to_move = seat == snapshot.turn == real.turn
    return snapshot.views[seat] != real.views[seat] or (is_to_move and snapshot.legal != real.legal)


def _names_outcome(
    trial: Trial, draw: Draw, variants: Sequence[Counterfactual], step: int, seat: int
) -> bool:
    """Whether the seat is shown the outcome itself, whichever it is."""

    def mentions(snapshot: Snapshot, outcome: object) -> int:
        legal = snapshot.legal if snapshot.turn == seat else ()
        text = (snapshot.views[seat] + msgspec.json.encode(legal)).decode()
        name = _spelling(outcome)
        return len(re.findall(rf"(?<!\w){re.escape(name)}(?!\w)", text))

    real = trial.snapshots[step]
    return all(
        mentions(real, draw.outcome) > mentions(snapshot, draw.outcome)
        and mentions(snapshot, variant.outcome) > mentions(real, variant.outcome)
        for variant, snapshot in _snapshots_at(variants, step)
    )


def _spelling(outcome: object) -> str:
    if isinstance(outcome, tuple | list | dict | bool):
        return msgspec.json.encode(outcome, enc_hook=str).decode()
    return str(outcome)


def _snapshots_at(
    variants: Sequence[Counterfactual], step: int
) -> list[tuple[Counterfactual, Snapshot]]:
    """Variants in which the trial's moves do not lead this far are left out."""
    return [
        (variant, snapshot)
        for variant in variants
        for at, snapshot in variant.snapshots(step)
        if at == step
    ]


def _hearer(trial: Trial, draw: Draw, seat: int) -> Hearer:
    return draw.site, (seat - min(draw.knowers, default=0)) % trial.seats


def _supposing(draw: Draw, variant: Counterfactual) -> str:
    seats = " and ".join(f"seat {seat}" for seat in sorted(draw.knowers))
    return (
        f"{brief(draw.outcome)} was drawn for {seats or 'no seat'} to see (in {draw.site}). "
        f"With {brief(variant.outcome)} in its place,"
    )
