"""Reading an --out folder without playing, even while its run goes on."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from gamehost.arena.pairings import ranked_by
from gamehost.arena.plan import RankBy
from gamehost.arena.run.out_folder import OutFolder
from gamehost.arena.run.progress import RunProgress
from gamehost.arena.stored_paths import path_from_text
from gamehost.core.errors import UsageError


class StoredRun(NamedTuple):
    folder: OutFolder
    progress: RunProgress

    def refuse_among_entries(self, out: Path, flag: str) -> None:
        """What is written there would be an entrant at the next run, or a change to one."""
        league = self.progress.plan.league
        folders = filter(None, [league.entries, *league.folders.values()]) if league else ()
        if any(map(out.resolve().is_relative_to, map(path_from_text, folders))):
            raise UsageError(f"{out} is among the entries. Give {flag} another folder.")


def open_run(path: Path, rank_by: RankBy | None = None) -> StoredRun:
    """With no `rank_by`, it is ranked as its own command asked."""
    folder = OutFolder(path) if is_run_folder(path) else None
    if not (folder and folder.settings):
        raise UsageError(f"{path} holds no run. Give the --out folder of a match or tournament.")
    plan = ranked_by(folder.settings.plan(to_play=False), rank_by)
    progress = RunProgress(plan, folder.is_in_use())
    for batch in folder.batches(progress.plan):
        progress.restore(batch)
    return StoredRun(folder, progress)


def is_run_folder(path: Path) -> bool:
    return (path / "settings.json").is_file() and (path / "journal.ndjson").is_file()


def counted_records(path: Path) -> list[list[Path]]:
    """The records of the games that count in the run's result, deal by deal.

    The folder may hold others: of a league's earlier entries, or of a batch that a kill cut short.
    """
    folder, progress = open_run(path)
    plan = progress.plan
    deals: defaultdict[tuple[int, int], list[Path]] = defaultdict(list)
    for table in range(len(plan.tables)):
        for round_ in progress.counted_rounds(table):
            paths = map(folder.record_path, plan.game_ids(table, round_))
            deals[0 if plan.candidates else table, round_] += paths
    return list(deals.values())
