"""Checks of `estimate`, and of the members that are only a value: they must name what exists."""

import json
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from math import isclose
from statistics import median
from time import perf_counter
from typing import Any

from gamehost.check.checks.playing import play_out
from gamehost.check.checks.suspicions import repeated_stream
from gamehost.check.report import Failure
from gamehost.check.trial import Finding, Skip, Survey, Trial, brief
from gamehost.core.luck import SeenBy
from gamehost.core.parts import api_of, can_imagine, member_of, traits_of
from gamehost.core.table import estimate_of, is_endless, with_new_luck
from gamehost.core.turns import SeatContext, next_turn
from gamehost.search.playout_bot import PlayoutBot, playout_bot_name

_PLAYOUT_MOVES = 20
_SLOW_SECONDS = 0.001  # for a playout bot's move, of which a search asks 10,000


def check_estimate(trial: Trial) -> None:
    if not traits_of(trial.game).has_estimate:
        raise Skip("the game has no estimate()")
    draws: list[SeenBy] = []

    def count(items: Sequence[Any], index: int, seen_by: SeenBy) -> int:
        draws.append(seen_by)
        return index

    sampled = trial.sample(30)
    for step, table in trial.positions(count):
        if step in sampled:
            draws.clear()
            first, second = estimate_of(table), estimate_of(table)
            if draws or first != second:
                raise Finding("estimate() draws luck, or varies. Judge from the state alone.")
        trial.expect(table, step, "After estimate(), {}. It must change nothing.")
    if table.turn is not None and not is_endless(table):
        play_out(trial, table)
    if table.turn is None:
        estimate, scores = estimate_of(table), table.scores()
        if not all(isclose(a, b, abs_tol=1e-6) for a, b in zip(estimate, scores, strict=True)):
            raise Finding(f"At the end estimate() is {brief(estimate)}, not the scores, {scores}.")
    if complaint := repeated_stream(trial):
        raise Finding(f"A game with estimate() must not repeat its luck. {complaint}")


def missing_round_event(trial: Trial) -> str | None:
    """A complaint, if the game has a `round_event` that the trial never announced."""
    if (wanted := traits_of(trial.game).round_event) is None:
        return None
    told = (json.loads(events) for snapshot in trial.snapshots for events in snapshot.events)
    if wanted in (kinds := sorted({str(event.get("type")) for events in told for event in events})):
        return None
    meant = "".join(f" Did you mean {kind!r}?" for kind in get_close_matches(str(wanted), kinds, 1))
    return f"round_event is {brief(wanted)}, but no event has that type.{meant}"


class Members(Survey):
    """Checks `round_event`, `low_wins` and `playout_bot`."""

    def __init__(self) -> None:
        self._complaints: list[str | None] = []
        self._scores: set[float] = set()
        self._seconds: list[float] = []
        self._trial: Trial | None = None

    def __call__(self, trial: Trial) -> None:
        low_wins, bot = member_of(trial.game, "low_wins"), playout_bot_name(trial.game)
        if all(member is None for member in (low_wins, bot, traits_of(trial.game).round_event)):
            raise Skip("the game has no round_event, low_wins or playout_bot")
        if not isinstance(low_wins, bool | None):
            raise Finding(f"low_wins must be True or False, not {brief(low_wins)}.")
        self._trial = trial
        self._complaints.append(missing_round_event(trial))
        self._scores.update(trial.snapshots[-1].scores if low_wins else ())
        if bot:
            self._play_out(trial, bot)

    def conclusions(self) -> Iterator[Failure | str]:
        if (trial := self._trial) is None:
            return
        if all(self._complaints) and (complaint := self._complaints[-1]):
            # A game may have just one round, and one that an earlier release passed still passes.
            is_typo = complaint.endswith("?") and api_of(trial.game) >= 3
            yield trial.failure("members", complaint, 0) if is_typo else complaint
        if self._scores and min(self._scores) < 0 and max(self._scores) <= 0:
            yield "No score is above 0, yet low_wins is True. Give penalties as they are said."
        if self._seconds and not can_imagine(trial.game):
            yield "The playout_bot is never used: write imagine(), or say perfect_information."
        elif self._seconds and (seconds := median(self._seconds)) > _SLOW_SECONDS:
            yield f"The playout_bot takes {seconds * 1000:.0f} ms a move, so `search` will be slow."

    def _play_out(self, trial: Trial, name: str) -> None:
        """As in a search, the bot joins games that have begun."""
        sampled = trial.sample(3 if sum(self._seconds) < 0.5 else 0)
        for step, table in trial.positions():
            if step in sampled and table.turn is not None:
                turn = next_turn(table, SeatContext.of(trial.setup, table.turn))
                twin = with_new_luck(table, trial.setup.seed)
                move_of = PlayoutBot(turn, name).seated_at(twin)
                for _ in range(_PLAYOUT_MOVES):
                    if twin.turn is not None:
                        started, move = perf_counter(), move_of(twin.turn)
                        self._seconds.append(perf_counter() - started)
                        twin.play(move)
