"""All that a run has found so far, and the rounds that it has still to play."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from gamehost.arena.plan import Plan
from gamehost.arena.run.batch import Batch, FaultNote, Timing
from gamehost.arena.stats.tally import Tally
from gamehost.core.outcome import FaultKind

_BATCH_SECONDS = 0.2  # long enough to hide a task's cost, short enough to lose to a kill
_MOST_GAMES_IN_BATCH = 1000
_FIRST_PASS_ROUNDS = 16


class RunProgress:
    """The sums over the batches that have come in, in any order, and the source of the rest."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.tallies = [Tally(len(table)) for table in plan.tables]
        self.timings: defaultdict[str, Timing] = defaultdict(Timing)
        self.first_faults: dict[tuple[str, FaultKind], FaultNote] = {}
        self.games = 0
        self.restored_games = 0
        self.seconds = 0.0
        # Batches come in out of order. Each table has played its first rounds, and a few beyond.
        self._unbroken = [0] * len(plan.tables)
        self._beyond: defaultdict[int, set[int]] = defaultdict(set)
        self._batch_rounds = [1] * len(plan.tables)

    def add(self, batch: Batch, tally: Tally) -> None:
        table = batch.table
        self.tallies[table].merge(tally)
        self.games += tally.deals * tally.size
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

    def restore(self, batch: Batch) -> None:
        """Add a batch from an earlier run, unless it is there already."""
        if not any(self._has_played(batch.table, round_) for round_ in batch.rounds):
            tally = Tally(len(self.plan.tables[batch.table]))
            tally.add(batch.deals)
            self.add(batch, tally)
            self.restored_games += tally.deals * tally.size

    def set_pace(self, batch: Batch, seconds: float) -> None:
        """Size this table's next batches by the time that this one took."""
        played = len(batch.rounds)
        most = min(4 * played, _MOST_GAMES_IN_BATCH // len(self.plan.tables[batch.table]))
        fitting = int(played * _BATCH_SECONDS / max(seconds, 1e-6))
        self._batch_rounds[batch.table] = max(1, min(fitting, most))

    def remaining(self) -> Iterator[tuple[int, list[int]]]:
        """Batches, in ever longer passes over the tables.

        Standings are then fair at any time, and yet a table's bots are seldom started anew.
        """
        start = 0
        while start < self.plan.rounds:
            end = min(max(2 * start, _FIRST_PASS_ROUNDS), self.plan.rounds)
            for table in range(len(self.plan.tables)):
                rounds = (n for n in range(start, end) if not self._has_played(table, n))
                while batch := list(islice(rounds, self._batch_rounds[table])):
                    yield table, batch
            start = end

    def _has_played(self, table: int, round_: int) -> bool:
        return round_ < self._unbroken[table] or round_ in self._beyond[table]
