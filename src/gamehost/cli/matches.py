"""`gamehost match` and `gamehost tournament`."""

from functools import partial
from math import inf
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gamehost.arena.contest import Contest
from gamehost.arena.pairings import match_plan, tournament_plan
from gamehost.arena.plan import RankBy, StopEarly
from gamehost.arena.report.output import output_format
from gamehost.arena.roster import read_roster
from gamehost.cli import arguments as shared
from gamehost.cli.streams import claim_stdin, claim_stdout, warn
from gamehost.core.errors import UsageError
from gamehost.core.limits import MAX_GAMES, MAX_JOBS
from gamehost.core.options import parse_assignments
from gamehost.registry.catalog import find_game
from gamehost.registry.player_specs import parse_player

_BOTS = Argument(
    metavar="PLAYER...",
    help="A bot's name, a command such as \"node bot.js\", or a league entry's folder or zip. "
    "NAME=PLAYER gives it a name.",
)
Games = Annotated[
    int | None,
    Option(
        metavar="N",
        min=1,
        max=MAX_GAMES,
        help="Games at a table, rounded up to whole deals. [default: 100]",
    ),
]
Jobs = Annotated[int, Option(metavar="N", min=1, max=MAX_JOBS, help="Play in N processes.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
Out = Annotated[
    Path | None,
    Option(metavar="DIR", help="Keep records and bots' stderr here, and go on from what is here."),
]
LuckAdjusted = Annotated[
    bool,
    Option("--luck-adjusted", help="Take the luck out of the scores, so that fewer games tell."),
]
RankByOption = Annotated[
    RankBy | None,
    Option(case_sensitive=False, help="Give places by rating (from wins), or by mean score."),
]
CsvFlag = Annotated[bool, Option("--csv", help="Print CSV.")]

Trace = Annotated[
    bool, Option("--trace", help="With --out, keep every line to and from each started bot.")
]

_GAMES, _GAMES_IF_STOPPING_EARLY, _MOVE_TIME = 100, 10_000, 1.0


def match(
    game: shared.GameName,
    players: Annotated[list[str], _BOTS],
    against: Annotated[
        list[str] | None,
        Option(
            metavar="PLAYER",
            help="Give each player a table of its own with this opponent, on the same deals. "
            "Repeat it for a larger table.",
        ),
    ] = None,
    games: Games = None,
    luck_adjusted: LuckAdjusted = False,
    stop_early: Annotated[
        bool,
        Option(
            "--stop-early",
            help="Stop once the first two players are known to differ. --games is the cap, "
            "by default 10,000.",
        ),
    ] = False,
    within: Annotated[
        float | None,
        Option(
            metavar="X",
            help="Also stop once their mean scores are known to differ by less than X. If one wins "
            "what the other loses, that is winnings of X/2 a game.",
        ),
    ] = None,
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
    sandbox: shared.Sandbox = False,
    wrap: shared.Wrap = None,
    memory_limit: shared.MemoryLimit = None,
    trace: Trace = False,
) -> int:
    """Play bots against each other, and say whether the difference is real."""
    limits = shared.bot_limits(move_time, startup_time, retries, wrap, memory_limit, sandbox, out)
    if within is not None and not 0 < within < inf:
        raise UsageError("--within must be a score above 0.")
    stopping = StopEarly(within) if stop_early or within else None
    games = games or (_GAMES_IF_STOPPING_EARLY if stopping else _GAMES)
    output = output_format(as_json, csv)
    with Contest(limits, jobs, scheduler, out, trace, output, claim_stdout(), warn) as contest:
        name, rules = find_game(game)
        given = [parse_player(text, name, rules) for text in (*players, *(against or ()))]
        entered = contest.workshop.with_entries(given)
        plan = match_plan(
            name,
            rules,
            entered[: len(players)],
            against=entered[len(players) :],
            luck_adjusted=luck_adjusted,
            seats=seats,
            options=parse_assignments(rules.Options, options or ()),
            seed=contest.seed(seed),
            games=games,
            stop_early=stopping,
        )
        claim_stdin()
        return contest.play(plan, len(entered))


def tournament(
    game: shared.GameName,
    players: Annotated[list[str] | None, _BOTS] = None,
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="More players, one on each line.")
    ] = None,
    entries: Annotated[
        Path | None,
        Option(
            metavar="DIR", help="A league: each subfolder or zip is an entrant, with a command.txt."
        ),
    ] = None,
    tables: Annotated[
        int | None, Option(metavar="N", min=1, help="Play N tables in place of all.")
    ] = None,
    games: Games = None,
    luck_adjusted: LuckAdjusted = False,
    rank_by: RankByOption = None,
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
    sandbox: shared.Sandbox = False,
    wrap: shared.Wrap = None,
    memory_limit: shared.MemoryLimit = None,
    trace: Trace = False,
) -> int:
    """Play every table that the bots can form, and rate them."""
    limits = shared.bot_limits(
        move_time, startup_time, retries, wrap, memory_limit, sandbox, out, entries
    )
    output = output_format(as_json, csv)
    with Contest(limits, jobs, scheduler, out, trace, output, claim_stdout(), warn) as contest:
        name, rules = find_game(game)
        named = [parse_player(text, name, rules) for text in players or ()]
        named += read_roster(roster, name, rules) if roster else []
        claim_stdin()  # only now, since a roster may come from there
        entered = contest.workshop.with_entries(named)
        make_plan = partial(
            tournament_plan,
            name,
            rules,
            seats=seats,
            options=options or (),
            seed=contest.seed(seed),
            tables=tables,
            games=games or _GAMES,
            luck_adjusted=luck_adjusted,
            rank_by=contest.rank_by(rank_by),
        )
        if entries:
            from gamehost.arena.league.season import Season

            return Season(contest, make_plan, entered, tables).play(entries)
        return contest.play(make_plan(entered), len(entered))
