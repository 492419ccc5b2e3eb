"""The process in which a game is checked: `python -m gamehost.authoring.worker FOLDER`.

It reads its job from the folder and leaves its results there, since the game may print anything.
"""

import os
import sys
from pathlib import Path

import msgspec

from gamehost.authoring.report import Report
from gamehost.authoring.suite import Plan, Suite
from gamehost.authoring.trail import WatchedTrail
from gamehost.authoring.trial import Story
from gamehost.core.errors import PLUGIN_FAILURES, GamehostError, UsageError
from gamehost.core.players import resolve
from gamehost.registry.catalog import find_game
from gamehost.registry.plugin import checked_game


class Job(msgspec.Struct, frozen=True):
    """With a `complaint`, the job is only to repeat the stories that an earlier one left."""

    name: str
    target: str | None  # "module:Class", for a game that is not looked up by name
    plan: Plan
    patience: float
    complaint: str | None = None


class Result(msgspec.Struct):
    """Until it is `finished`, what has been found so far."""

    report: Report | None = None
    finished: bool = False
    cannot_import: bool = False
    error: str | None = None
    is_usage_error: bool = False


def work(folder: Path) -> None:
    def save(result: Result) -> None:
        (folder / "partial").write_bytes(msgspec.json.encode(result))
        (folder / "partial").replace(folder / "result")

    job = msgspec.json.decode((folder / "job").read_bytes(), type=Job)
    trail = WatchedTrail(folder, job.patience)
    try:
        given = job.target and checked_game(resolve(job.target))
    except PLUGIN_FAILURES:
        save(Result(cannot_import=True))
        return
    try:
        name, game = (job.name, given) if given else find_game(job.name)
        suite = Suite(name, game, job.plan, trail, lambda report: save(Result(report)))
        stories = folder / "stories"
        if job.complaint:
            suite.repeat(
                msgspec.msgpack.decode(stories.read_bytes(), type=list[Story]), job.complaint
            )
        else:
            suite.run()
            stories.write_bytes(msgspec.msgpack.encode(suite.stories))
        save(Result(suite.report, finished=True))
    except GamehostError as error:
        save(Result(error=str(error), is_usage_error=isinstance(error, UsageError)))


if __name__ == "__main__":
    work(Path(sys.argv[1]).resolve())
    os._exit(0)  # a thread that the game started must not keep the process
