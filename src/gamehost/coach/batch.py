"""Reviewing many records, in this process or in several."""

from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

from gamehost.coach.review import Progress, Review
from gamehost.coach.selection import Chosen
from gamehost.coach.store import stored_review
from gamehost.core.errors import GamehostError, NoHint
from gamehost.records.playback import open_playback
from gamehost.worker_pool import map_in_workers

Reviewed = Review | GamehostError


def review_each(
    records: Sequence[Chosen], jobs: int, progress: Progress
) -> Generator[tuple[Chosen, Reviewed]]:
    """In order, each record's review or what is wrong with it. Close it to end the workers."""
    jobs = min(jobs, len(records))
    if jobs < 2:
        for chosen in records:
            yield chosen, _review(chosen.path, chosen.seat, progress)
        return
    with closing(map_in_workers(_task, records, jobs)) as results:
        for chosen, [reviewed] in zip(records, results, strict=True):
            yield chosen, reviewed


def _task(chosen: Chosen) -> list[Reviewed]:
    """In a list, since a worker's bare error would be raised."""
    return [_review(chosen.path, chosen.seat, lambda done: None)]


def _review(path: Path, seat: int, progress: Progress) -> Reviewed:
    try:
        return stored_review(open_playback(path), seat, progress)
    except NoHint:  # true of every record
        raise
    except GamehostError as error:
        return error
