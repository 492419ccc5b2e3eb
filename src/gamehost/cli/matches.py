"""`gamehost match` and `gamehost tournament`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gamehost.arena.contest import Contest
from gamehost.arena.pairings import tournament_plan
from gamehost.arena.plan import match_plan
from gamehost.arena.report.fields import output_format
from gamehost.arena.roster import read_roster
from gamehost.arena.run.out_folder import OutFolder
from gamehost.cli import arguments as shared
from gamehost.cli.streams import claim_stdin, claim_stdout, warn
from gamehost.core.limits import MAX_GAMES, MAX_JOBS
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
    limits = shared.bot_limits(move_time, startup_time, retries, wrap)
    folder = OutFolder(out, "match") if out else None
    output = output_format(as_json, csv)
    contest = Contest(limits, jobs, scheduler, folder, output, claim_stdout(), warn)
    setup = setup_from_arguments(
        game, players, None, seats=seats, options=options, seed=contest.seed(seed)
    )
    claim_stdin()
    return contest.play(match_plan(setup, games), tournament=False)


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
    limits = shared.bot_limits(move_time, startup_time, retries, wrap)
    folder = OutFolder(out, "tournament") if out else None
    output = output_format(as_json, csv)
    contest = Contest(limits, jobs, scheduler, folder, output, claim_stdout(), warn)
    name, rules = find_game(game)
    entrants = [parse_player(text, name, rules) for text in players or ()]
    entrants += read_roster(roster, name, rules) if roster else []
    claim_stdin()  # only now, since a roster may come from there
    plan = tournament_plan(
        name,
        rules,
        entrants,
        seats=seats,
        options=options or (),
        seed=contest.seed(seed),
        tables=tables,
        games=games,
    )
    return contest.play(plan, tournament=True)
