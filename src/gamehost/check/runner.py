"""Checking a game in processes of its own: they can hang, crash and differ in hash order."""

import os
import re
from collections import deque
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from gamehost.api import named_game
from gamehost.check.location import Location, read_location
from gamehost.check.report import Report
from gamehost.check.suite import CheckRequest, Suite, settled
from gamehost.check.worker import CheckJob, WorkerResult, work
from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.game import Game
from gamehost.worker import Worker, WorkerDied

CALL_SECONDS = 20.0  # seconds for any one call of the game's code
HASH_SEEDS = (1, 2, 3, 4, 5)

_IN_WORKER = "GAMEHOST_CHECK_WORKER"
_HASH_ORDER = (
    "With another PYTHONHASHSEED, {}. Sort a set before its order can matter, and never use hash()."
)
_OTHER_PROCESS = (
    "In another process, {}. Take all luck from self.luck, even luck drawn when the module is "
    "imported, and keep all state on self."
)


def check_game(
    game: str | type[Game], request: CheckRequest, call_seconds: float = CALL_SECONDS
) -> Report:
    if _IN_WORKER in os.environ:  # or a module that checks its game on import would never stop
        raise UsageError("A check cannot be started from inside another.")
    if not 0 < call_seconds <= 86_400:
        raise UsageError("The time for a move must be above 0 seconds, and at most a day.")
    if request.games is not None and request.games < 1:
        raise UsageError("The number of games must be at least 1.")
    request = replace(request, is_installed=isinstance(game, str))
    if isinstance(game, str):
        job = CheckJob(game, None, request, call_seconds)
    else:
        job = CheckJob(
            named_game(game)[0], f"{game.__module__}:{game.__qualname__}", request, call_seconds
        )
    with TemporaryDirectory(prefix="gamehost-check-", ignore_cleanup_errors=True) as path:
        folder = Path(path).resolve()
        result = _work(folder, job, HASH_SEEDS[0])
        report = result.report or _check_here(game, request)
        if result.finished and "luck" in report.passed:
            _check_hash_order(folder, job, report)
    if not isinstance(game, str):
        report.game = game.__name__
    return settled(report)


def _check_here(game: str | type[Game], request: CheckRequest) -> Report:
    suite = Suite(*named_game(game), request, Location())
    suite.run()
    suite.report.skipped["hash-order"] = "another process cannot import the class"
    return suite.report


def _check_hash_order(folder: Path, job: CheckJob, report: Report) -> None:
    def repeat(complaint: str, hash_seed: int) -> Report:
        again = _work(folder, replace(job, complaint=complaint), hash_seed).report
        return again or Report(job.name)

    if any(failure.check == "luck" for failure in report.failures):
        return
    for hash_seed in HASH_SEEDS[1:]:
        if failures := repeat(_HASH_ORDER, hash_seed).failures:
            # If the first hash seed gives another game too, hashes are not the cause.
            if anyway := repeat(_OTHER_PROCESS, HASH_SEEDS[0]).failures:
                report.failures.append(replace(anyway[0], check="luck"))
            else:
                report.failures.append(replace(failures[0], check="hash-order"))
            return
    report.passed.append("hash-order")


def _work(folder: Path, job: CheckJob, hash_seed: int) -> WorkerResult:
    """Run a worker. If it dies, that is the game's failure, at the place where it was."""
    try:
        job = msgspec.json.decode(msgspec.json.encode(job), type=CheckJob)
    except (TypeError, UnicodeError) as error:
        raise UsageError(f"The game's name, seed and options must be JSON data: {error}") from None
    saved = folder / "result"
    saved.unlink(missing_ok=True)
    env, status = {_IN_WORKER: "1", "PYTHONHASHSEED": str(hash_seed)}, 0
    with (folder / "output").open("wb") as output, Worker(env, output) as worker:
        try:
            worker.call(partial(work, folder, job))
        except WorkerDied as death:
            status = death.status
    result = (
        msgspec.json.decode(saved.read_bytes(), type=WorkerResult)
        if saved.exists()
        else WorkerResult()
    )
    if result.error:
        raise (UsageError if result.is_usage_error else GamehostError)(result.error)
    if not (result.finished or result.cannot_import):
        result.report = result.report or Report(job.name)
        result.report.failures.append(read_location(folder).failure(_death(folder, job, status)))
    return result


def _death(folder: Path, job: CheckJob, status: int) -> str:
    stack = (folder / "stack").read_text(errors="replace") if (folder / "stack").exists() else ""
    main_thread = stack.rpartition("most recent call first")[2]  # it is listed last
    place = re.search(r'File "(.*)", line (\d+) in (.*)', main_thread)
    where = f" in {place[3]} ({place[1]}, line {place[2]})" if place else ""
    if stack.startswith("Timeout"):
        return (
            f"One call hung{where}: it had not returned after {job.call_seconds:g} seconds. "
            "If it is only slow, raise --move-time."
        )
    with (folder / "output").open(errors="replace") as output:
        last_words = "".join(deque(output, maxlen=1))[:300]
    return f"The process ended{where}, with status {status}. {last_words}".strip()
