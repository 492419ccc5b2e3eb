"""Reviewing many records, in this process or in several."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing

from gamehost.coach.review import Progress, Review
from gamehost.coach.selection import Chosen
from gamehost.coach.store import stored_review
from gamehost.core.errors import GamehostError, NoHint
from gamehost.records.playback import open_playback
from gamehost.worker_pool import map_in_workers

Reviewed = Review | GamehostError


def review_each(
    records: Sequence[Chosen], jobs: int, progress: Progress, warn: Callable[[str], None]
) -> Generator[tuple[Chosen, Reviewed]]:
    """In order, each record's review or what is wrong with it. Close it to end the workers.

    `warn` is told once of each thing that had to be assumed about old records.
    """
    jobs, told = min(jobs, len(records)), set[str]()
    if jobs < 2:
        results = (_review(chosen, progress) for chosen in records)
    else:
        results = map_in_workers(_review, records, jobs)
    with closing(results):
        for chosen, (reviewed, notices) in zip(records, results, strict=True):
            for notice in notices:
                if (assumed := notice.removeprefix(str(chosen.path))) not in told:
                    told.add(assumed)
                    warn(notice)
            yield chosen, reviewed


def _review(chosen: Chosen, progress: Progress = lambda done: None) -> tuple[Reviewed, list[str]]:
    notices: list[str] = []
    try:
        playback = open_playback(chosen.path, notices.append)
        return stored_review(playback, chosen.seat, progress), notices
    except NoHint:  # true of every record
        raise
    except GamehostError as error:
        return error, notices
