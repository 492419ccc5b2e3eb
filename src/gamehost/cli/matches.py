"""`gamehost match` and `gamehost tournament`."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gamehost.arena.pairings import tournament_plan
from gamehost.arena.plan import Plan, match_plan
from gamehost.arena.report.fields import as_csv, build_report
from gamehost.arena.report.sentences import fault_words
from gamehost.arena.roster import read_roster
from gamehost.arena.run.batch import Job
from gamehost.arena.run.out_folder import Folder
from gamehost.arena.run.runner import Run
from gamehost.arena.run.workers import ProcessWorkers, Workers
from gamehost.bots.limits import BotLimits
from gamehost.cli import arguments as shared
from gamehost.cli.streams import claim_stdin, claim_stdout, show_json, warn
from gamehost.core.errors import UsageError
from gamehost.core.limits import MAX_GAMES, MAX_JOBS
from gamehost.core.seeds import settle_seed
from gamehost.registry.catalog import find_game
from gamehost.registry.player_specs import parse_player
from gamehost.registry.setups import setup_from_arguments

_BOTS = Argument(
    metavar="PLAYER...",
    help='A bot\'s name, or a command such as "node bot.js". NAME=PLAYER gives it a name.',
)
Games = Annotated[
    int,
    Option(metavar="N", min=1, max=MAX_GAMES, help="Games at a table, rounded up to whole deals."),
]
Jobs = Annotated[int, Option(metavar="N", min=1, max=MAX_JOBS, help="Play in N processes.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
Out = Annotated[
    Path | None,
    Option(metavar="DIR", help="Keep records and bots' stderr here, and go on from what is here."),
]
CsvFlag = Annotated[bool, Option("--csv", help="Print CSV.")]

_GAMES, _MOVE_TIME = 100, 1.0


def match(
    game: shared.GameName,
    players: Annotated[list[str], _BOTS],
    games: Games = _GAMES,
    seed: shared.Seed = None,
    seats: shared.Seats = None,
    options: shared.GameOptions = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    out: Out = None,
    as_json: shared.JsonFlag = False,
    csv: CsvFlag = False,
    move_time: shared.MoveTime = _MOVE_TIME,
    startup_time: shared.StartupTime = shared.DEFAULT_LIMITS.startup_time,
    retries: shared.Retries = 0,
    wrap: shared.Wrap = None,
) -> int:
    """Play bots against each other, and say whether the difference is real."""

    def plan(seed: str) -> Plan:
        setup = setup_from_arguments(game, players, None, seats=seats, options=options, seed=seed)
        return match_plan(setup, games)

    limits = shared.bot_limits(move_time, startup_time, retries, wrap)
    return _contest("match", plan, seed, limits, jobs, scheduler, out, as_json, csv)


def tournament(
    game: shared.GameName,
    players: Annotated[list[str] | None, _BOTS] = None,
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="More players, one on each line.")
    ] = None,
    tables: Annotated[
        int | None, Option(metavar="N", min=1, help="Play N tables in place of all.")
    ] = None,
    games: Games = _GAMES,
    seed: shared.Seed = None,
    seats: shared.Seats = None,
    options: shared.GameOptions = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    out: Out = None,
    as_json: shared.JsonFlag = False,
    csv: CsvFlag = False,
    move_time: shared.MoveTime = _MOVE_TIME,
    startup_time: shared.StartupTime = shared.DEFAULT_LIMITS.startup_time,
    retries: shared.Retries = 0,
    wrap: shared.Wrap = None,
) -> int:
    """Play every table that the bots can form, and rate them."""

    def plan(seed: str) -> Plan:
        name, rules = find_game(game)
        entrants = [parse_player(text, name, rules) for text in players or ()]
        entrants += read_roster(roster, name, rules) if roster else []
        return tournament_plan(
            name,
            rules,
            entrants,
            seats=seats,
            options=options or (),
            seed=seed,
            tables=tables,
            games=games,
        )

    limits = shared.bot_limits(move_time, startup_time, retries, wrap)
    return _contest("tournament", plan, seed, limits, jobs, scheduler, out, as_json, csv)


def _contest(
    command: str,
    make_plan: Callable[[str], Plan],
    seed: str | None,
    limits: BotLimits,
    jobs: int,
    scheduler: str | None,
    out: Path | None,
    as_json: bool,
    csv: bool,
) -> int:
    stdout = claim_stdout()
    if as_json and csv:
        raise UsageError("Give --json or --csv, not both.")
    folder = Folder(out, command) if out else None
    plan = make_plan(settle_seed(folder.seed if folder and seed is None else seed))
    claim_stdin()  # only now, since a roster may come from there
    run = Run(plan, limits, folder)

    def start_workers(job: Job) -> Workers:
        if scheduler is not None:
            from gamehost.arena.run.cluster import ClusterWorkers

            return ClusterWorkers(job, scheduler, warn)
        count = min(jobs, plan.rounds * len(plan.tables))
        return ProcessWorkers(job, count) if jobs > 1 else Workers(job)

    with folder or nullcontext(), _progress_bar(plan.total_games) as show_progress:
        run.play(start_workers, show_progress, lambda note: warn(fault_words(note, plan, folder)))

    report = build_report(run.progress, command == "tournament")
    if as_json:
        show_json(report)
    elif csv and stdout.isatty():
        stdout.write(as_csv(report))
    elif csv:  # a file is UTF-8 whatever the locale, so that no name is lost
        stdout.buffer.write(as_csv(report).encode())
        stdout.flush()
    else:
        from gamehost.arena.report.text import show_report

        show_report(report, run.progress, folder, stdout)
    if not report.finished:
        warn("Stopped. The same command goes on from here." if out else "Stopped.")
    return 128 + run.interrupts.number if run.interrupts.number else 0


def _progress_bar(games: int) -> AbstractContextManager[Callable[[int], None]]:
    if not sys.stderr.isatty():
        return nullcontext(lambda played: None)
    from gamehost.arena.report.text import progress_bar

    return progress_bar(games)
