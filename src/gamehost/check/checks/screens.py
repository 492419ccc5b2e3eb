"""The check of a game's screen."""

from bisect import bisect
from collections.abc import Iterator
from functools import cached_property
from time import process_time
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gamehost.check.report import Failure
from gamehost.check.trial import Finding, Skip, Survey, Trial
from gamehost.core.errors import PLUGIN_FAILURES, describe
from gamehost.core.setup import PlayerSpec
from gamehost.core.text import quoted, words

if TYPE_CHECKING:  # slow to import, and most workers never draw
    from gamehost.terminal.screen.headless import Findings

_KEY_NAMES = "Keys are single characters, or such as enter, escape, space, tab, left and home."
_SECONDS = 0.5  # of drawing, after which only the largest table is still drawn, once
_POSITIONS = 6  # drawn in a game; every event is described


class Screens(Survey):
    """Draws the screen and presses its keys. The default one is only measured."""

    def __init__(self) -> None:
        self._spent: list[float] = []
        self._largest = 0
        self._legal: set[str] = set()
        self._example: Trial | None = None  # the first game that showed anything amiss

    @cached_property
    def _findings(self) -> "Findings":
        from gamehost.terminal.screen.headless import Findings

        return Findings()

    def __call__(self, trial: Trial) -> None:
        game = trial.game
        self._legal.update(move for snapshot in trial.snapshots for move in snapshot.legal)
        is_due = self._largest < trial.seats == game.max_players
        # The first game pays for imports.
        if is_due or (game.screen is not None and sum(self._spent[1:]) <= _SECONDS):
            self._draw(trial)
        if game.screen is None:
            raise Skip("the game has no screen of its own")

    def conclusions(self) -> Iterator[Failure | str]:
        """A game that an earlier release passed still passes, so for API 1 they are notes."""
        if (trial := self._example) is None:
            return
        is_failure = trial.game.api_version >= 2 and trial.game.screen is not None
        for problem in self._problems():
            failure = Failure("screen", problem, trial.seats, trial.setup.seed, trial.moves)
            yield failure if is_failure else problem

    def _problems(self) -> Iterator[str]:
        findings = self._findings
        if findings.is_cut:
            yield "The board does not fit an 80x24 terminal, where it has 51 columns and 20 rows."
        for name in sorted(findings.unknown_keys):
            yield f"The screen has a key {quoted(name)}, but no key has that name. {_KEY_NAMES}"
        if refused := findings.refused.keys() - findings.played:
            known = {tuple(words(move)) for move in self._legal}
            for move in sorted(move for move in refused if tuple(words(move)) not in known)[:3]:
                key = quoted(findings.refused[move])
                yield f"The screen's key {key} plays {quoted(move)}, which was never a move."

    def _draw(self, trial: Trial) -> None:
        self._largest = trial.seats
        seat = trial.random.randrange(trial.seats)
        started = process_time()
        if self._failure(trial, seat, len(trial.moves)):
            lengths = range(len(trial.moves))
            shortest = bisect(lengths, False, key=lambda n: bool(self._failure(trial, seat, n)))
            raise Finding(f"Seat {seat}'s screen failed: {self._failure(trial, seat, shortest)}")
        self._spent.append(process_time() - started)
        if self._example is None and any(self._problems()):
            self._example = trial

    def _failure(self, trial: Trial, seat: int, length: int) -> str | None:
        """What goes wrong in showing the seat that many moves."""
        from gamehost.terminal.screen.headless import render_screens

        trial.location.begin(trial.seats, trial.setup.seed)
        for move in trial.moves[:length]:
            trial.location.push(move)
        players = list(trial.setup.players)
        players[seat] = PlayerSpec("human", "human", "human")
        setup = replace(trial.setup, players=tuple(players))
        every = (
            len(trial.moves) // _POSITIONS | 1
        )  # odd, or one of two seats might never be to move
        try:
            render_screens(setup, trial.moves[:length], seat, every, self._findings)
        except PLUGIN_FAILURES as error:
            return describe(error) if trial.game.screen else None
        return None
