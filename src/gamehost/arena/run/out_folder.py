"""An --out folder: a run's settings, results, records and logs, safe against a kill at any moment.

A batch counts once its line is in the journal, which is written after its records. Records and
settings appear whole, by renaming. docs/matches.md describes the files for users.
"""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import msgspec

from gamehost.arena.plan import Plan
from gamehost.arena.run.batch import Batch, BatchResult, RunSettings
from gamehost.arena.run.batch_player import Logs
from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.files import lock, replace_file
from gamehost.core.jsonline import UNREADABLE, cause_of, json_line
from gamehost.core.limits import MAX_LOG_BYTES
from gamehost.core.text import as_utf8, quoted
from gamehost.core.version import FOLDER_FORMAT

_SETTINGS, _JOURNAL, _RECORDS, _LOGS = "settings.json", "journal.ndjson", "records", "stderr"
_CUT = b"\n[gamehost keeps no more of this bot's stderr]\n"


class _AnyFormat(msgspec.Struct):
    folder_format: int


class _Stored(_AnyFormat):
    command: str
    settings: RunSettings


class OutFolder:
    """Where a run is kept. Nothing is written until `begin`: a refused command leaves no trace."""

    def __init__(self, path: Path, command: str) -> None:
        self.path = path
        self._command = command
        self._open = ExitStack()
        self._stored = self._read_settings()

    @property
    def seed(self) -> str | None:
        return self._stored.settings.seed if self._stored else None

    def check(self, settings: RunSettings) -> None:
        """Refuse to go on with a run that was begun otherwise."""
        if not self._stored:
            return
        before = self._stored.settings
        old, new = _by_name(self._stored.command, before), _by_name(self._command, settings)
        for name in old | new:
            if old.get(name) != new.get(name):
                raise self._refusal(name, old.get(name), new.get(name))
        if settings.tables != before.tables:
            raise self._refusal("--tables", len(before.tables), len(settings.tables))
        if -(-settings.games // settings.seats) < -(-before.games // before.seats):
            raise self._refusal("--games, which may only grow,", before.games, settings.games)

    def begin(self, plan: Plan, settings: RunSettings) -> None:
        self._plan = plan
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._journal = self._open.enter_context((self.path / _JOURNAL).open("a+b"))
            if not lock(self._journal):
                raise UsageError(f"Another gamehost is using {self.path}.")
            self._stored = self._read_settings()  # another may have come and gone meanwhile
            self.check(settings)
            stored = json_line(_Stored(FOLDER_FORMAT, self._command, settings))
            replace_file(self.path / _SETTINGS, msgspec.json.format(stored, indent=1) + b"\n")
            (self.path / _RECORDS).mkdir(exist_ok=True)
        except OSError as error:
            raise UsageError(f"Cannot use --out {self.path}: {error.strerror}.") from None

    def batches(self) -> Iterator[Batch]:
        """What has been played already. A last line that was cut short is removed."""
        self._journal.seek(0)
        whole = 0
        for number, line in enumerate(self._journal, 1):
            if not line.endswith(b"\n"):
                break
            whole += len(line)
            if line.isspace():
                continue
            try:
                batch = msgspec.json.decode(as_utf8(line), type=Batch)
            except UNREADABLE:
                batch = None
            if batch is None or not self._fits(batch):
                raise GamehostError(
                    f"Line {number} of {self.path / _JOURNAL} is damaged. "
                    "Delete that line, and its deals will be played again."
                )
            yield batch
        self._journal.truncate(whole)

    def store(self, result: BatchResult) -> None:
        batch = result.batch
        try:
            for round_, records in zip(batch.rounds, result.records, strict=True):
                deal = self._plan.deal_number(batch.table, round_) + 1
                for rotation, record in enumerate(records, 1):
                    replace_file(self.record_path(deal, rotation), record)
            self.store_logs(result.logs)
            self._journal.write(json_line(batch))
            self._journal.flush()
        except OSError as error:
            raise GamehostError(f"Cannot write to {self.path}: {error.strerror}.") from None

    def store_logs(self, logs: Logs) -> None:
        for number, player in enumerate(self._plan.players, 1):
            if log := logs.get(player.name):
                safe_name = "-".join(re.findall("[A-Za-z0-9]+", player.name))[-40:]
                (self.path / _LOGS).mkdir(exist_ok=True)
                with (self.path / _LOGS / f"{number}-{safe_name}.log").open("ab") as file:
                    room = MAX_LOG_BYTES - file.tell()
                    if len(log) <= room - len(_CUT):
                        file.write(log)
                    elif room >= len(_CUT):
                        file.write(log[: room - len(_CUT)] + _CUT)

    def record_path(self, deal: int, rotation: int) -> Path:
        return self.path / _RECORDS / f"{deal:06}-{rotation}.jsonl"

    def _read_settings(self) -> _Stored | None:
        path = self.path / _SETTINGS
        try:
            text = as_utf8(path.read_bytes())
            version = msgspec.json.decode(text, type=_AnyFormat).folder_format
            if version != FOLDER_FORMAT:
                raise UsageError(
                    f"{self.path} is in folder format {version}, and this gamehost reads format "
                    f"{FOLDER_FORMAT}. Upgrade gamehost to go on with it."
                )
            return msgspec.json.decode(text, type=_Stored)
        except FileNotFoundError:
            journal = self.path / _JOURNAL
            if (self.path / _RECORDS).exists() or (journal.exists() and journal.stat().st_size):
                raise UsageError(
                    f"{self.path} has records or a journal but no {_SETTINGS}. "
                    "Give --out another folder."
                ) from None
            return None
        except OSError as error:
            raise UsageError(f"Cannot use --out {self.path}: {error.strerror}.") from None
        except UNREADABLE as error:
            cause = cause_of(error)
            raise UsageError(f"{path} is damaged, or is not gamehost's: {cause}.") from None

    def _fits(self, batch: Batch) -> bool:
        plan = self._plan
        if not (0 <= batch.table < len(plan.tables) and len(batch.rounds) == len(batch.deals) > 0):
            return False
        for round_, deal in zip(batch.rounds, batch.deals, strict=True):
            seatings = [seating for seating, _ in plan.deal(batch.table, round_)]
            if not 0 <= round_ < plan.rounds or [game.seating for game in deal] != seatings:
                return False
            for outcome in [game.outcome for game in deal]:
                if {len(outcome.scores), len(outcome.ranks), len(outcome.faults)} != {plan.seats}:
                    return False
        return True

    def _refusal(self, name: str, old: object, new: object) -> UsageError:
        before, now = ("none" if value is None else quoted(value, 300) for value in (old, new))
        return UsageError(
            f"{self.path} holds another run: {name} was {before} and is now {now}. "
            "Repeat its command, or give --out another folder."
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._open.close()


def _by_name(command: str, settings: RunSettings) -> dict[str, Any]:
    """The settings that must not change, each under the name that a user knows it by."""
    players = [
        player.source if player.name == player.source else f"{player.name}={player.source}"
        for player in settings.players
    ]
    terms = msgspec.structs.asdict(settings.terms)
    options = msgspec.json.decode(json_line(settings.options))
    return {
        "the command": command,
        "the game": settings.game,
        "the rules version": settings.rules_version,
        "the list of players": ", ".join(players),
        "--seats": settings.seats,
        **{f"the option {name}": value for name, value in options.items()},
        "--seed": settings.seed,
        **{f"--{name.replace('_', '-')}": value for name, value in terms.items()},
    }
