"""What `check` found."""

import json
from textwrap import fill, indent
from typing import Any

import msgspec

from gamehost.core.text import counted, printable

# Each check, in the order of the report, and what it holds the game to.
CHECKS = {
    "rules": "random games run, with every listed move accepted",
    "ending": "every game ends",
    "json": "views and events are JSON",
    "aliasing": "views and events share nothing with the game's state",
    "types": "views and events fit their declared types",
    "luck": "one seed and one list of moves give one game",
    "hash-order": "nothing depends on the order of a set",
    "refusals": "a refused move changes nothing",
    "copy": "a copy of a table is equal and independent",
    "record": "a record replays",
    "secrets": "secret luck is in no other seat's view, nor announced as it is drawn",
    "imagine": "an imagined game fits what the seat knows, and guesses the rest",
    "openness": "a game of perfect_information hides no luck and no move",
    "teams": "the teams name each seat once, and never change",
    "members": "round_event, low_wins and playout_bot are sound",
    "estimate": "estimate() changes nothing, and ends at the scores; no stream starts twice",
    "screen": "the screen draws, and no key raises",
    "bots": "the bots and hints give legal moves",
    "encoding": "each legal move has one action, and a seat observes only what it knows",
    "engine": "the array engine keeps step with the rules",
    "options": "games run with each choice of each option, and at its bounds",
    "old-records": "the records in the folder replay",
}
MAX_MOVES_SHOWN = 300


class Failure(msgspec.Struct, frozen=True):
    """A fault, which shows once `moves` are played in a game with these `seats` and `seed`."""

    check: str
    message: str
    seats: int
    seed: str
    moves: list[str]
    options: dict[str, Any] = {}  # if they are not the report's


class Report(msgspec.Struct):
    """The result of a check. `skipped` says, for each check that did not run, why."""

    game: str
    games: int = 0
    moves: int = 0
    seats: list[int] = []
    options: dict[str, object] = {}
    passed: list[str] = []
    failures: list[Failure] = []
    skipped: dict[str, str] = {}
    notes: list[str] = []

    def __str__(self) -> str:
        failed = {failure.check for failure in self.failures}
        lines = []
        for check, promise in CHECKS.items():
            state = "FAILED" if check in failed else "ok" if check in self.passed else "skipped"
            lines.append(f"{state:8}{check:12}{self.skipped.get(check, promise)}")
        parts = ["\n".join(lines)]
        parts += [fill(f"Note: {note}", 100) for note in self.notes]
        parts += [_explained(failure, self) for failure in self.failures]
        verdict = f"fails {counted(len(failed), 'check')}" if failed else "passes"
        played = f"{counted(self.games, 'game')}, {counted(self.moves, 'move')}"
        sizes = f", at tables of {', '.join(map(str, self.seats))}" if self.seats else ""
        options = ", ".join(f"{name}={value}" for name, value in self.options.items())
        parts.append(f"{self.game} {verdict} ({played}{sizes}; {options or 'default options'}).")
        return printable("\n\n".join(parts), keep="\n")


def _explained(failure: Failure, report: Report) -> str:
    paragraphs = [fill(f"{failure.check}: {failure.message}", 100, subsequent_indent="  ")]
    if failure.seats:  # otherwise it failed before any game
        paragraphs.append(indent(_recipe(failure, report), "    "))
    return "\n".join(paragraphs)


def _recipe(failure: Failure, report: Report) -> str:
    """Python that comes to the fault."""
    game = report.game if report.game != report.game.lower() else json.dumps(report.game)
    given = failure.options or report.options
    options = f", options={given!r}" if given else ""
    seed = json.dumps(failure.seed)
    lines = [f"table = gamehost.new({game}, seats={failure.seats}, seed={seed}{options})"]
    if failure.moves:
        lines.append(f"for move in {failure.moves[:MAX_MOVES_SHOWN]!a}:")
        lines.append("    table.play(move)")
    if (more := len(failure.moves) - MAX_MOVES_SHOWN) > 0:
        lines.append(f"# and {more:,} more, which `gamehost check --json` lists")
    return "\n".join(lines)
