"""All that a run has found so far, and the rounds that it has still to play."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from msgspec.structs import replace

from gamehost.arena.deals import Deal, joined
from gamehost.arena.plan import Plan
from gamehost.arena.run.batch import DealBatch, FaultNote, Timing
from gamehost.arena.stats.stopping import StoppingRule, lead_of
from gamehost.arena.stats.tally import Tally
from gamehost.core.outcome import FaultKind

_BATCH_SECONDS = 0.2  # long enough to hide a task's cost, short enough to lose to a kill
_MOST_GAMES_IN_BATCH = 1000
_FIRST_PASS_ROUNDS = 16
_FIRST_PASS_ROUNDS_IN_A_CROWD = 64  # each pass then starts bots anew
_MOST_WAITING_GAMES = 50_000
_MOST_ROUNDS_PAST_A_STOP = 64


class RunProgress:
    """The sums over the batches that have come in, and the source of the rest.

    Batches may come in any order, unless there is a stopping `rule`. There is a tally for each
    table of `plan.as_compared()`.
    """

    def __init__(self, plan: Plan, is_under_way: bool = False) -> None:
        self.plan = plan
        self.tallies = [Tally(len(table), plan.low_wins) for table in plan.as_compared().tables]
        self.rule = StoppingRule(plan.stop_early.within) if plan.stop_early else None
        self.timings: defaultdict[str, Timing] = defaultdict(Timing)
        self.first_faults: dict[tuple[str, FaultKind], FaultNote] = {}
        self.games = 0
        self.restored_games = 0
        self.is_under_way = is_under_way  # in another process
        self.seconds = 0.0
        # Each table has played its first rounds, and a few beyond.
        self._unbroken = [0] * len(plan.tables)
        self._beyond: defaultdict[int, set[int]] = defaultdict(set)
        self._batch_rounds = [1] * len(plan.tables)
        # By round and table, the games of a shared deal that some have still to play.
        self._waiting: defaultdict[int, dict[int, Deal]] = defaultdict(dict)

    @property
    def is_settled(self) -> bool:
        return self.rule is not None and self.rule.settled

    @property
    def is_finished(self) -> bool:
        return self.is_settled or self.games == self.plan.total_games

    def add(self, batch: DealBatch, tally: Tally | None = None) -> DealBatch:
        """Returns the batch without any deals after the one that settles a match."""
        table, shared = batch.table, self.plan.shares_deals
        deals = self._whole_deals(batch) if shared else batch.deals
        if self.rule:
            batch, deals = self._apply_rule(self.rule, batch, deals)
        if tally and not (shared or self.is_settled):
            self.tallies[table].merge(tally)
        else:
            self.tallies[0 if shared else table].add(deals)
        self.games += len(batch.rounds) * self.plan.sides
        self.seconds = max(self.seconds, batch.elapsed)
        for name, timing in batch.timings.items():
            self.timings[name].merge(timing)
        beyond = self._beyond[table]
        beyond.update(batch.rounds)
        while self._unbroken[table] in beyond:
            beyond.remove(self._unbroken[table])
            self._unbroken[table] += 1
        for note in batch.notes:
            key = note.player, note.kind
            self.first_faults[key] = min(note, self.first_faults.get(key, note))
        return batch

    def restore(self, batch: DealBatch, to_go_on: bool = False) -> None:
        """Add a batch from an earlier run, unless it is there already or out of its turn."""
        if self.rule and (self.is_settled or batch.rounds[0] != self._unbroken[batch.table]):
            return
        if not any(self._has_played(batch.table, round_) for round_ in batch.rounds):
            self.add(batch)
            self.restored_games = self.games if to_go_on else 0

    def counted_rounds(self, table: int) -> Iterator[int]:
        """The rounds of this table that the tallies hold, in order."""
        played = chain(range(self._unbroken[table]), sorted(self._beyond[table]))
        end = self.rule.deals if self.rule else self.plan.rounds
        return (round_ for round_ in played if round_ < end and round_ not in self._waiting)

    def set_pace(self, batch: DealBatch, seconds: float) -> None:
        """Size this table's next batches by the time that this one took."""
        played = len(batch.rounds)
        most = min(4 * played, _MOST_GAMES_IN_BATCH // self.plan.sides)
        fitting = int(played * _BATCH_SECONDS / max(seconds, 1e-6))
        self._batch_rounds[batch.table] = max(1, min(fitting, most))

    def remaining(self, tables: Sequence[int], crowded: bool) -> Iterator[tuple[int, list[int]]]:
        """Batches, in ever longer passes over the tables in this order.

        Standings are then fair at any time, and yet a table's bots are seldom started anew.
        """
        plan = self.plan
        shortest = _FIRST_PASS_ROUNDS_IN_A_CROWD if crowded else _FIRST_PASS_ROUNDS
        longest = plan.rounds
        if plan.shares_deals:  # a deal waits for the last table, and so does a stop
            waiting = _MOST_WAITING_GAMES // (len(tables) * plan.sides)
            longest = _MOST_ROUNDS_PAST_A_STOP if self.rule else waiting
        start = 0
        while start < plan.rounds:
            end = min(start + max(min(start, longest), shortest), plan.rounds)
            for table in tables:
                rounds = (n for n in range(start, end) if not self._has_played(table, n))
                while batch := list(islice(rounds, self._batch_rounds[table])):
                    if self.is_settled:
                        return
                    yield table, batch
            start = end

    def _apply_rule(
        self, rule: StoppingRule, batch: DealBatch, deals: list[Deal]
    ) -> tuple[DealBatch, list[Deal]]:
        """Both without what comes after the deal that settles the match."""
        before = rule.deals
        for deal in deals:
            rule.add(lead_of(deal, self.plan.rival))
        if rule.settled:
            kept = rule.deals - batch.rounds[0]
            notes = [note for note in batch.notes if note.deal <= rule.deals]
            batch = replace(
                batch, rounds=batch.rounds[:kept], deals=batch.deals[:kept], notes=notes
            )
        return batch, deals[: rule.deals - before]

    def _whole_deals(self, batch: DealBatch) -> list[Deal]:
        """The shared deals that every table has now played."""
        whole = []
        for round_, deal in zip(batch.rounds, batch.deals, strict=True):
            self._waiting[round_][batch.table] = deal
            if len(self._waiting[round_]) == len(self.plan.tables):
                whole.append(
                    joined([deal for _, deal in sorted(self._waiting.pop(round_).items())])
                )
        return whole

    def _has_played(self, table: int, round_: int) -> bool:
        return round_ < self._unbroken[table] or round_ in self._beyond[table]
