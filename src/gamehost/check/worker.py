"""The work of the process in which a game is checked.

Its findings go into a folder as they come, since the game may end that process at any moment.
"""

from pathlib import Path

import msgspec

from gamehost.check.location import WatchedLocation
from gamehost.check.report import Report
from gamehost.check.suite import CheckRequest, Suite
from gamehost.check.trial import SampleGame
from gamehost.core.errors import PLUGIN_FAILURES, GamehostError, UsageError
from gamehost.core.files import replace_file
from gamehost.core.players import resolve
from gamehost.registry.catalog import find_game
from gamehost.registry.plugin import checked_game


class CheckJob(msgspec.Struct, frozen=True):
    """With a `complaint`, the job is only to repeat the sample games of an earlier one."""

    name: str
    target: str | None  # "module:Class", for a game that is not looked up by name
    request: CheckRequest
    call_seconds: float
    complaint: str | None = None


class WorkerResult(msgspec.Struct):
    """Until it is `finished`, what has been found so far."""

    report: Report | None = None
    finished: bool = False
    cannot_import: bool = False
    error: str | None = None
    is_usage_error: bool = False


def work(folder: Path, job: CheckJob) -> None:
    def save(result: WorkerResult) -> None:
        replace_file(folder / "result", msgspec.json.encode(result))

    location = WatchedLocation(folder, job.call_seconds)
    try:
        given = job.target and checked_game(resolve(job.target))
    except PLUGIN_FAILURES:
        save(WorkerResult(cannot_import=True))
        return
    try:
        name, game = (job.name, given) if given else find_game(job.name)
        suite = Suite(name, game, job.request, location, lambda report: save(WorkerResult(report)))
        sample_games = folder / "sample-games"
        if job.complaint:
            suite.repeat(
                msgspec.msgpack.decode(sample_games.read_bytes(), type=list[SampleGame]),
                job.complaint,
            )
        else:
            suite.run()
            sample_games.write_bytes(msgspec.msgpack.encode(suite.sample_games))
        save(WorkerResult(suite.report, finished=True))
    except GamehostError as error:
        save(WorkerResult(error=str(error), is_usage_error=isinstance(error, UsageError)))
