"""One entrant's feedback.md, and the files that go with it."""

import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from textwrap import fill, indent

from msgspec.structs import replace

from gamehost.arena.plan import NotQualified, Plan
from gamehost.arena.report.public import PublicResult, Row, has_deals_to_keep, public_options
from gamehost.arena.report.sentences import scoring_words
from gamehost.arena.run.batch import FaultNote
from gamehost.arena.run.writer import log_path
from gamehost.arena.stored_run import StoredRun
from gamehost.bots.diagnosis import without_last_words
from gamehost.bots.feeding import feed_command
from gamehost.bots.limits import BotLimits, size_text
from gamehost.core.errors import GamehostError
from gamehost.core.options import option_specs
from gamehost.core.text import counted, printable
from gamehost.feedback.fault_input import fault_trace
from gamehost.feedback.redaction import Redaction
from gamehost.records.format import read_record
from gamehost.records.playback import Playback

_LINE_WIDTH = 92
_SEE_STDERR = "The likely fix is at the line that the last of its stderr names."
_CRASH_FIX = "A bot must read until its input ends, and take every kind of turn."
_IF_NOT_REPEATED = (
    "If that goes well, look at what your bot keeps from one game to the next: one process plays "
    "many, and this input is of one."
)
_KEPT_BACK = (
    "Your stderr, your faults' input and single moves are left out, since they show deals that are "
    "still to be played. `gamehost match --out DIR --trace` gives you them for other deals."
)


class Letter:
    """`text` is Markdown, and `files` go beside it."""

    def __init__(self, run: StoredRun, result: PublicResult, name: str) -> None:
        assert run.folder.settings
        self._run, self._result, self._settings = run, result, run.folder.settings
        own_folder = self._settings.folder_of(name) if name in result.names else None
        self._redact = Redaction(self._settings, run.folder.path, result.names, own_folder)
        self._keeps_deals = has_deals_to_keep(run.progress)
        self._parts = [f"# {_plain(result.names.get(name, name))} in the {_plain(result.title)}"]
        self.files: dict[str, bytes] = {}

    @property
    def text(self) -> str:
        return "\n\n".join(filter(None, self._parts)) + "\n"

    def add_refusal(self, entrant: NotQualified) -> None:
        log, trace = self._run.folder.qualifying_paths(entrant.name)
        self._parts += ["## Your entry did not qualify", self._block(entrant.reason)]
        if self._attach(trace, "qualifying.ndjson"):
            self._parts += self._feeding("qualifying.ndjson", "YOUR COMMAND")
        self._attach_stderr(log)
        self._parts += [
            "To check your folder or zip before you send it again:",
            self._block(_check_command(self._run.progress.plan, self._settings.limits)),
        ]

    def add_results(self, row: Row) -> None:
        result, progress = self._result, self._run.progress
        shares = sum(other.place == row.place for other in result.rows) > 1
        place = f"{row.place} of {len(result.rows)}{', shared' * shares}"
        figures = [("Place", place, ""), ("Games", f"{row.standing.games:,}", ""), *row.figures]
        pairs = [pair for pair in pairwise(result.rows) if pair[0].is_close_to_next and row in pair]
        close = [other for pair in pairs for other in pair if other is not row]
        opening = f"The {result.kind}: {result.extent}. Places go by {result.report.ranked_by}."
        self._parts += [
            _plain(" ".join([opening, *result.against_words(), *scoring_words(result.report)])),
            _table(("", "You", "95% interval"), figures),
            *(f"You and {_plain(other.name)} are too close to tell apart." for other in close),
        ]
        if meetings := result.meetings(row):
            lines = [
                (each.name, str(each.place), f"{share:.0%}", f"{games:,}")
                for each, share, games in meetings
            ]
            heading = "Opponent", "Their place", "You finished ahead in", "Games"
            self._parts += [
                "## Against each opponent",
                _table(heading, lines),
                "A tie counts a half.",
            ]
        self._parts += ["## Faults"] + ["None."] * (not any(row.standing.faults.values()))
        for note in result.first_faults(row):
            self._add_fault(note, row.standing.faults[note.kind], row.player)
        if self._keeps_deals:
            self._parts.append(_KEPT_BACK)
        else:
            self._attach_stderr(log_path(self._run.folder.path, progress.plan, row.player))

    def add_review(self, reviewed: int, report: str, played: int) -> None:
        extent = f"all {counted(played, 'game')}"
        if reviewed < played:
            extent = f"a sample of {reviewed:,} of your {played:,} games, from each table in turn"
        lines = self._redact(report).splitlines()
        wrapped = [fill(line, _LINE_WIDTH, subsequent_indent="    ") for line in lines]
        said = f"The game's adviser went through {extent}." if reviewed else "There is none."
        self._parts += ["## Review", said, indent("\n".join(wrapped), "    ")]

    def _add_fault(self, note: FaultNote, count: int, player: int) -> None:
        message = without_last_words(note.message) if self._keeps_deals else note.message
        self._parts += [
            f"### {note.kind}: {counted(count, 'fault')}",  # partners may both have one in a game
            f"The first was at move {note.move:,} of its game. The host played on for you with the "
            "first legal move, and you could not win.",
            self._block(message),
        ]
        if note.kind == "crash":
            shows_stderr = message != without_last_words(message)
            self._parts.append(f"{_SEE_STDERR} {_CRASH_FIX}" if shows_stderr else _CRASH_FIX)
        plan, name = self._run.progress.plan, f"{note.kind}.ndjson"
        if self._keeps_deals or plan.players[player].kind != "command":
            return
        try:
            record = read_record(self._run.folder.record_path(note.game))
            setup = replace(Playback(record).setup, rotation=note.rotation - 1)
            limits, names = self._settings.limits, self._result.names
            self.files[name] = fault_trace(setup, record, note.seat, limits, names, self._redact)
        except GamehostError as error:
            self._parts.append(f"Its input could not be had. {_plain(self._redact(str(error)))}")
        else:
            self._parts += [*self._feeding(name, plan.players[player].source), _IF_NOT_REPEATED]

    def _feeding(self, trace: str, command: str) -> list[str]:
        limits = self._settings.limits
        unconfined = BotLimits(memory_limit=limits.memory_limit)
        line = feed_command(Path(trace), command, unconfined, "YOUR-FOLDER", None)
        sandbox = " (it ran with `--sandbox`, where its folder is read-only)" * limits.sandbox
        return [f"To give your bot that game's input again{sandbox}:", self._block(line)]

    def _attach_stderr(self, log: Path) -> None:
        if self._attach(log, "stderr.txt"):
            self._parts.append("What your entry wrote to stderr is in `stderr.txt`.")

    def _attach(self, path: Path, name: str) -> bool:
        if path.is_file():
            self.files[name] = self._redact(path.read_bytes().decode(errors="replace")).encode()
        return name in self.files

    def _block(self, text: str) -> str:
        return indent(self._redact(text), "    ")


def _check_command(plan: Plan, limits: BotLimits) -> str:
    """A match on the league's terms, since an entry may fail on those alone."""
    words = ["gamehost match", plan.name, "./YOUR-ENTRY", *["random"] * (plan.seats - 1)]
    words.append(f"--seats {plan.seats}")
    specs = option_specs(plan.game.Options)
    options = public_options(plan).items()
    words += [f"-o {name}={value}" for name, value in options if value != specs[name].default]
    words.append(f"--move-time {limits.move_time:g} --startup-time {limits.startup_time:g}")
    if limits.retries:
        words.append(f"--retries {limits.retries}")
    if limits.memory_limit:
        words.append(f"--memory-limit {size_text(limits.memory_limit)}")
    if limits.sandbox:
        words.append("--sandbox")
    return " ".join(words)


def _table(headings: tuple[str, ...], rows: Iterable[Iterable[str]]) -> str:
    lines = [f"| {' | '.join(map(_plain, row))} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]]) if lines[1:] else ""


def _plain(text: str) -> str:
    """Outside text stays text in Markdown."""
    return re.sub(
        r"[\\`*\[\]<>|#&~$]|(?<!\w)_|_(?!\w)", r"\\\g<0>", printable(text.replace("\n", ", "))
    )
