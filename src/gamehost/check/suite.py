"""Running every check over random games at every table size."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from time import process_time
from typing import Any

import msgspec

from gamehost.check.checks import data, encoding, members, parts, playing, repeats
from gamehost.check.checks.imagining import Imagining
from gamehost.check.checks.old_records import check_old_records
from gamehost.check.checks.openness import check_openness
from gamehost.check.checks.options import play_briefly, variations
from gamehost.check.checks.screens import Screens
from gamehost.check.checks.secrets import Secrets
from gamehost.check.checks.suspicions import Sameness, declaration_notes
from gamehost.check.checks.variants import variant_notes
from gamehost.check.location import Location
from gamehost.check.report import CHECKS, Failure, Report
from gamehost.check.trial import Finding, SampleGame, Skip, Survey, Trial
from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.game import Game
from gamehost.core.options import parse_assignments
from gamehost.core.setup import PlayerSpec, Setup, check_seats, settle_setup

# Unless told how many games to play, the table sizes share these moves.
MOVES = 3_000
LEAST_GAMES, MOST_GAMES = 2, 50  # at each size
# Rare crashes are then sought in more games, which are only played, until one of these is spent.
MORE_GAMES, MORE_MOVES, MORE_SECONDS = 300, 30_000, 3.0


class CheckRequest(msgspec.Struct, frozen=True):
    """What to check. `assignments` are options as `-o` has them."""

    seats: int | None = None
    options: dict[str, Any] = {}
    assignments: Sequence[str] = ()
    games: int | None = None
    seed: str = "check"
    records: str | None = None  # a folder of records to replay
    is_installed: bool = True  # and so has the name that its records have


class Suite:
    """Fills in `report`. It calls `on_progress` whenever there is more in it."""

    def __init__(
        self,
        name: str,
        game: type[Game],
        request: CheckRequest,
        location: Location,
        on_progress: Callable[[Report], None] = lambda report: None,
    ) -> None:
        options = request.options | parse_assignments(game.Options, request.assignments)
        self.report = Report(name, options=options)
        self.sample_games: list[SampleGame] = []
        self._name = name
        self._game = game
        self._request = request
        self._location = location
        self._on_progress = on_progress
        self._sameness = Sameness()
        self._replays: dict[str, Callable[[Trial], None]] = {
            "json": data.check_json,
            "aliasing": data.check_aliasing,
            "types": data.check_types,
            "refusals": repeats.check_refusals,
            "copy": repeats.check_copy,
            "rules": repeats.ListedMoves(),
            "record": repeats.check_record,
            "secrets": Secrets(),
            "imagine": Imagining(),
            "openness": check_openness,
            "teams": parts.check_teams,
            "members": members.Members(),
            "estimate": members.check_estimate,
            "screen": Screens(),
            "bots": parts.Bots(),
            "encoding": encoding.check_encoding,
            "engine": encoding.Engines(),
        }

    def run(self) -> None:
        report, request = self.report, self._request
        sizes = self._sizes()
        report.notes += [*declaration_notes(self._game), *variant_notes(self._game)]
        self._check_old_records()
        for seats in sizes:
            report.seats.append(seats)
            enough = report.moves + MOVES // len(sizes)
            for number in count(1):
                if not self._try(self._setup(seats, f"{request.seed}-{seats}-{number}")):
                    return
                spent = number == MOST_GAMES or (number >= LEAST_GAMES and report.moves >= enough)
                if number == request.games if request.games else spent:
                    break
        self._conclude(self._sameness.conclusions())
        for check, run in self._replays.items():
            if isinstance(run, Survey) and not self._has_failed(check):
                self._conclude(run.conclusions())
        self._check_options(sizes)
        if not request.games:
            self._play_more(sizes)

    def repeat(self, sample_games: Sequence[SampleGame], complaint: str) -> None:
        """Play sample games from another process again."""
        for sample_game in sample_games:
            trial = Trial(
                self._setup(sample_game.seats, sample_game.seed), sample_game, self._location
            )
            with self._checking("hash-order"):
                repeats.check_repeat(trial, complaint)
            if self.report.failures:
                return

    def _check_old_records(self) -> None:
        request = self._request
        if request.records is None:
            self.report.skipped["old-records"] = "no --records folder is given"
            return
        self._location.enter("old-records")
        name = self._name if request.is_installed else None
        self._conclude(check_old_records(name, self._game, Path(request.records), self._location))
        self.report.passed.append("old-records")

    def _check_options(self, sizes: list[int]) -> None:
        self.report.skipped["options"] = "the game has no other choices or bounds to try"
        for options in variations(self._game, self.report.options):
            for seats in sorted({sizes[0], sizes[-1]}):
                with self._checking("options", options):
                    self._location.begin(seats, seed := f"{self._request.seed}-options")
                    with suppress(UsageError):  # the game may refuse a combination
                        play_briefly(self._setup(seats, seed, options), self._location)

    def _play_more(self, sizes: list[int]) -> None:
        report = self.report
        enough, deadline = report.moves + MORE_MOVES, process_time() + MORE_SECONDS
        for number in range(MORE_GAMES):
            if report.failures or report.moves >= enough or process_time() > deadline:
                return
            setup = self._setup(sizes[number % len(sizes)], f"{self._request.seed}-more-{number}")
            with self._checking("rules"):
                play_briefly(setup, self._location, playing.MAX_SAMPLE_MOVES)
            report.games += 1
            report.moves += len(self._location.moves)

    def _conclude(self, conclusions: Iterable[Failure | str]) -> None:
        for conclusion in conclusions:
            if isinstance(conclusion, str):
                self.report.notes.append(conclusion)
            else:
                self.report.failures.append(conclusion)

    def _sizes(self) -> list[int]:
        """The table sizes, but for those at which Options.settle() refuses the options."""
        game, wanted = self._game, self._request.seats
        if wanted is not None:
            check_seats(self._name, game, wanted)
        sizes, refusals = [], []
        for seats in [wanted] if wanted else range(game.min_players, game.max_players + 1):
            try:
                self._setup(seats, "")
                sizes.append(seats)
            except UsageError as refusal:
                refusals.append(refusal)
                self.report.notes.append(f"The game refuses a table of {seats}: {refusal}")
        if not sizes:
            raise refusals[0]
        return sizes

    def _setup(self, seats: int, seed: str, options: Mapping[str, Any] = {}) -> Setup:
        players = tuple(PlayerSpec(f"Player {seat}", "bot", "random") for seat in range(seats))
        return settle_setup(self._name, self._game, players, options or self.report.options, seed)

    def _try(self, setup: Setup) -> bool:
        """Check one game. False if it cannot be played and repeated, so that all else is moot."""
        sample_game = SampleGame(len(setup.players), setup.seed, [], [])
        trial = Trial(setup, sample_game, self._location)
        self.report.games += 1
        with self._checking("rules"):
            table = playing.play_sample_game(trial)
        self.report.moves += len(sample_game.moves)
        if self._has_failed("rules") or self._has_failed("json"):
            return False
        if not self._has_failed("ending"):
            with self._checking("ending"):
                playing.play_out(trial, table)
        with self._checking("luck"):
            repeats.check_luck(trial)
        if self._has_failed("luck"):
            return False
        self.sample_games.append(sample_game)
        self._on_progress(self.report)
        with self._checking("luck"):
            self._sameness(trial)
        for check, run in self._replays.items():
            if not self._has_failed(check):
                with self._checking(check):
                    self._location.begin(trial.seats, setup.seed)  # drop the last check's moves
                    run(trial)
            if self._has_failed("json"):
                return False
        return True

    @contextmanager
    def _checking(self, check: str, options: Mapping[str, Any] = {}) -> Iterator[None]:
        report = self.report
        self._location.enter(check, options)
        try:
            yield
        except Skip as reason:
            report.skipped[check] = str(reason)
        except (Finding, GamehostError) as fault:
            if isinstance(fault, Finding) and fault.check and not options:
                self._location.enter(fault.check)
            changed = [f"With {k}={v}: " for k, v in options.items() if k not in report.options]
            if not self._has_failed(self._location.check):
                report.failures.append(self._location.failure(f"{''.join(changed)}{fault}"))
            self._on_progress(report)
        else:
            if check not in report.passed:
                report.passed.append(check)

    def _has_failed(self, check: str) -> bool:
        return any(failure.check == check for failure in self.report.failures)


def settled(report: Report) -> Report:
    """The report with each check in just one of `passed`, `failures` and `skipped`."""
    failed = {failure.check for failure in report.failures}
    report.failures.sort(key=lambda failure: list(CHECKS).index(failure.check))
    report.passed = [check for check in CHECKS if check in report.passed and check not in failed]
    report.skipped = {
        check: report.skipped.get(check, "not reached: fix the failure first")
        for check in CHECKS
        if check not in failed and check not in report.passed
    }
    return report
