"""Reading an --out folder without playing, even while its run goes on."""

from pathlib import Path
from typing import NamedTuple

from gamehost.arena.run.out_folder import OutFolder
from gamehost.arena.run.progress import RunProgress
from gamehost.core.errors import UsageError


class StoredRun(NamedTuple):
    folder: OutFolder
    progress: RunProgress


def open_run(path: Path) -> StoredRun:
    folder = OutFolder(path) if is_run_folder(path) else None
    if not (folder and folder.settings):
        raise UsageError(f"{path} holds no run. Give the --out folder of a match or tournament.")
    progress = RunProgress(folder.settings.plan(to_play=False), folder.is_in_use())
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
    return [
        [folder.record_path(game) for game in plan.game_ids(table, round_)]
        for table in range(len(plan.tables))
        for round_ in progress.counted_rounds(table)
    ]
