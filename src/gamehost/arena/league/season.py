"""One run of a league: admitting its entries, and playing the tables that are still to play."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from gamehost.arena.contest import Contest
from gamehost.arena.league.entries import Entry, read_entries
from gamehost.arena.league.history import EntryHistory
from gamehost.arena.league.tables import keep_tables, keyed_tables
from gamehost.arena.plan import League, NotQualified, Plan
from gamehost.arena.report.sentences import not_qualified_words
from gamehost.arena.run import tasks
from gamehost.arena.run.trial_game import TrialFault
from gamehost.arena.stored_paths import path_as_text
from gamehost.core.errors import UsageError
from gamehost.core.setup import PlayerSpec
from gamehost.core.text import counted
from gamehost.registry.player_specs import with_unique_names

MAX_QUALIFYING_MOVES = 200  # of the entrant's own


class Season:
    """`make_plan` gives the tournament for some players. The `named` need not qualify."""

    def __init__(
        self,
        contest: Contest,
        make_plan: Callable[[Sequence[PlayerSpec]], Plan],
        named: Sequence[PlayerSpec],
        table_count: int | None,
    ) -> None:
        self._contest = contest
        self._make_plan = make_plan
        self._named = with_unique_names(named)
        self._table_count = table_count
        self._left_out: list[NotQualified] = []

    def play(self, parent: Path) -> int:
        """Returns the exit status."""
        contest, folder = self._contest, self._contest.folder
        taken = [player.name for player in self._named]
        entries, unusable = read_entries(parent, taken, folder.path if folder else None)
        for each in unusable:
            self._leave_out(each)
        candidates = self._plan(entries, {})
        if folder:
            folder.claim(contest.settings(candidates))
        with EntryHistory(entries, folder) as history:
            for name in history.changed:
                contest.warn(f"{name} has changed, so its earlier games no longer count.")
            self._qualify(candidates, history)
            qualified = [each for each in entries if history.snapshots[each.player.name].qualified]
            return contest.play(self._plan(qualified, history.versions))

    def _qualify(self, plan: Plan, history: EntryHistory) -> None:
        """A version that has qualified once is not tried again."""
        newcomers = {
            index: player.name
            for index, player in enumerate(plan.players)
            if player.name in history.versions and not history.snapshots[player.name].qualified
        }
        if not newcomers:
            return
        self._contest.warn(f"Playing {counted(len(newcomers), 'qualifying game')}.")
        with self._contest.workers(plan, len(newcomers)) as workers:
            games = {
                name: workers.submit(tasks.try_out, workers.order, index, MAX_QUALIFYING_MOVES)
                for index, name in newcomers.items()
            }
            for name, game in games.items():
                if fault := workers.result(game):
                    self._leave_out(NotQualified(name, _reason(fault), fault.kind))
                history.snapshots[name].qualified = not fault
        history.save()

    def _leave_out(self, entrant: NotQualified) -> None:
        self._left_out.append(entrant)
        self._contest.warn(not_qualified_words(entrant))

    def _plan(self, entries: list[Entry], all_versions: dict[str, int]) -> Plan:
        if not (entries or self._named):
            raise UsageError("No entrant qualified, so there is nothing to play.")
        plan = self._make_plan([*self._named, *(entry.player for entry in entries)])
        earlier = self._contest.folder and self._contest.folder.settings
        if earlier and self._table_count:
            seated = [[earlier.players[index].name for index in table] for table in earlier.tables]
            plan = keep_tables(plan, seated)
        folders = {player.name: path_as_text(path) for player, path in entries}
        versions = {name: all_versions.get(name, 1) for name in folders}
        tables, keys = keyed_tables(plan, versions)
        left_out = tuple(sorted(self._left_out, key=lambda each: each.name))
        league = League(keys, self._table_count, folders, versions, left_out)
        return replace(plan, tables=tables, league=league)


def _reason(fault: TrialFault) -> str:
    where = f"at its move {fault.move:,} of the qualifying game"
    return f"It had a fault ({fault.kind}) {where}. {fault.message}"
