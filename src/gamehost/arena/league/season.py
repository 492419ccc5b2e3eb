"""One run of a league: admitting its entries, and playing the tables that are still to play."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from gamehost.arena.contest import Contest
from gamehost.arena.league.building import BuildFailed
from gamehost.arena.league.entries import Entry, read_entries
from gamehost.arena.league.history import EntryHistory
from gamehost.arena.league.tables import keep_tables, keyed_tables
from gamehost.arena.plan import League, NotQualified, Plan
from gamehost.arena.report.sentences import not_qualified_words
from gamehost.arena.run import tasks
from gamehost.arena.run.trial_game import RANDOM_BOT, TrialFault
from gamehost.arena.stored_paths import path_as_text
from gamehost.core.errors import UsageError
from gamehost.core.files import replace_file
from gamehost.core.limits import MAX_LOG_BYTES
from gamehost.core.setup import PlayerSpec
from gamehost.core.text import counted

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
        self._named = named
        earlier = contest.stored and contest.stored.league
        self._reads_archives = not earlier or earlier.reads_archives
        self._folders: dict[str, Path] = {}  # where each entry starts
        self._table_count = table_count
        self._left_out: list[NotQualified] = []

    def play(self, parent: Path) -> int:
        """Returns the exit status."""
        contest, folder = self._contest, self._contest.folder
        if not contest.limits.is_confined:
            contest.warn(
                "These entries run with all your rights, and can read the seed and your files. "
                "Add --sandbox, unless you trust them."
            )
        self._parent = path_as_text(parent.resolve())
        taken = [player.name for player in self._named]
        entries, unusable = read_entries(
            parent, taken, contest.out, self._reads_archives, contest.warn
        )
        self._left_out += unusable
        candidates = self._plan(entries, {})
        if folder:
            folder.claim(contest.settings(candidates))
            for name in [each.name for each in entries] + [each.name for each in unusable]:
                for path in folder.qualifying_paths(name):
                    path.unlink(missing_ok=True)
        with EntryHistory(entries, folder) as history:
            for name in history.changed:
                contest.warn(f"{name} has changed, so its earlier games no longer count.")
            entries = [entry for entry in entries if self._prepare(entry, history)]
            contest.workshop.remove_unused()
            qualified = self._qualify(self._plan(entries, {}), history)
            entries = [entry for entry in entries if entry.name in qualified]
            plan = self._plan(entries, history.versions)
            given = len(self._named) + len(entries)
            for entrant in self._left_out:
                is_repeated = given and contest.reports_beside_warnings
                contest.warn(not_qualified_words(entrant, with_reason=not is_repeated))
            if given:
                return contest.play(plan, given)
        refusal = "No entrant qualified, so there is nothing to play."
        if folder and folder.is_unused:  # a league under way keeps its results
            plan = replace(plan, games=0)
            folder.begin(plan, contest.settings(plan))
            refusal += " `gamehost report --feedback` can tell each why."
        raise UsageError(refusal)

    def _prepare(self, entry: Entry, history: EntryHistory) -> bool:
        """Whether it has a folder to start in."""
        name = entry.name
        try:
            if name in history.mistaken:
                raise UsageError(history.mistaken[name])
            in_place = history.in_place.get(name)
            self._folders[name] = in_place or self._contest.workshop.copy_of(entry)
        except UsageError as error:
            output = error.output if isinstance(error, BuildFailed) else b""
            self._leave_out(NotQualified(name, str(error)), output)
        return name in self._folders

    def _qualify(self, plan: Plan, history: EntryHistory) -> set[str]:
        """The names of those who may play. A version that has qualified before need only start."""
        snapshots = {name: history.snapshots[name] for name in self._folders}
        if newcomers := sum(not snapshot.qualified for snapshot in snapshots.values()):
            self._contest.warn(f"Playing {counted(newcomers, 'qualifying game')}.")
        qualifying_game = partial(tasks.try_out, most_moves=MAX_QUALIFYING_MOVES)
        trials, qualified = {}, set()
        with self._contest.workers(plan, len(plan.players), trace=True) as workers:
            for index, player in enumerate(plan.players):
                if snapshot := snapshots.get(player.name):
                    task = tasks.try_starting if snapshot.qualified else qualifying_game
                    trials[player.name] = workers.submit(task, index)
            for name, trial in trials.items():
                if fault := workers.result(trial):
                    self._leave_out(
                        NotQualified(name, _reason(fault), fault.kind), fault.stderr, fault.trace
                    )
                else:
                    snapshots[name].qualified = True
                    qualified.add(name)
        history.save()
        return qualified

    def _leave_out(self, entrant: NotQualified, log: bytes = b"", trace: bytes = b"") -> None:
        self._left_out.append(entrant)
        if folder := self._contest.folder:
            paths = folder.qualifying_paths(entrant.name)
            for path, kept in zip(paths, (log[-MAX_LOG_BYTES:], trace), strict=True):
                if kept:
                    path.parent.mkdir(exist_ok=True)
                    replace_file(path, kept)

    def _plan(self, entries: list[Entry], all_versions: dict[str, int]) -> Plan:
        players = [*self._named, *(entry.player for entry in entries)]
        plan = self._make_plan(players or [RANDOM_BOT])  # a stored run needs a table
        if (earlier := self._contest.stored) and self._table_count:
            seated = [[earlier.players[index].name for index in table] for table in earlier.tables]
            plan = keep_tables(plan, seated)
        folders = {e.name: path_as_text(self._folders.get(e.name, e.source)) for e in entries}
        versions = {name: all_versions.get(name, 1) for name in folders}
        tables, keys = keyed_tables(plan, versions)
        left_out = tuple(sorted(self._left_out, key=lambda each: each.name))
        league = League(
            keys, self._table_count, folders, versions, left_out, self._parent, self._reads_archives
        )
        return replace(plan, tables=tables, league=league)


def _reason(fault: TrialFault) -> str:
    if not fault.move:
        return fault.message
    where = f"at its move {fault.move:,} of the qualifying game"
    return f"It had a fault ({fault.kind}) {where}. {fault.message}"
