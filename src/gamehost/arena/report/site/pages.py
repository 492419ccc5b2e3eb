"""Writing the site. Templates get only what may be published, and never the run itself."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec.structs import replace

from gamehost.arena.plan import GameId, Plan
from gamehost.arena.report import columns, sentences
from gamehost.arena.report.fields import RunReport, build_report
from gamehost.arena.report.site.games import BOARD_WIDTH, Drawer, ShownGame, choose_games, show_game
from gamehost.arena.run.out_folder import OutFolder
from gamehost.arena.run.progress import RunProgress
from gamehost.arena.stats.standings import Standing
from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.files import replace_file
from gamehost.core.game import title_of
from gamehost.core.options import option_values
from gamehost.core.text import printable

_INDEX = "index.html"
_OUR_PAGE = re.compile(r"(player|game)-\d+\.html")
_OUR_MARK = b'<meta name="generator" content="gamehost">'
_MOST_IN_CROSS_TABLE = 60
_UNGUESSABLE_SEED = 16  # characters


@dataclass
class _Row:
    """A player in the standings. `bar` is its interval's low end, centre and high end, in %."""

    index: int
    place: int
    name: str
    standing: Standing
    cells: dict[str, str]
    bar: list[float]

    @property
    def page(self) -> str:
        return f"player-{self.index + 1}.html"


def write_site(
    progress: RunProgress, folder: OutFolder, out: Path, draw: Drawer, warn: Callable[[str], None]
) -> Path:
    """Returns the path of the first page. Pages of an earlier site there are replaced."""
    plan = progress.plan
    names = _public_names(plan)
    try:
        _check_target(out, folder.path)
        games = _sample(progress, folder, names, draw, warn)
        pages = dict(_pages(progress, names, games))
        out.mkdir(parents=True, exist_ok=True)
        for name, page in pages.items():
            replace_file(out / name, page.encode(errors="replace"))
        for path in list(out.iterdir()):
            if _OUR_PAGE.fullmatch(path.name) and path.name not in pages:
                path.unlink()
    except OSError as error:
        raise GamehostError(f"Cannot write the site to {out}: {error.strerror}.") from None
    if games and len(plan.seed) < _UNGUESSABLE_SEED:
        warn(
            "The seed is short enough to be guessed from the site's games, and it gives away "
            "every deal. For a run that you publish while it goes on, give no --seed."
        )
    return out / _INDEX


def _check_target(out: Path, run_folder: Path) -> None:
    if run_folder.resolve().is_relative_to(out.resolve()):
        raise UsageError(
            f"{out} holds the run itself, with its seed, so it must not be published. "
            "Give --html another folder."
        )
    index = out / _INDEX
    if index.exists() and _OUR_MARK not in index.read_bytes():
        raise UsageError(f"{index} is not gamehost's. Give --html another folder.")


def _public_names(plan: Plan) -> dict[str, str]:
    """For each name in the run. A command with no name of its own is known by its command line."""
    names = {}
    for number, player in enumerate(plan.players, 1):
        is_secret = player.kind == "command" and not player.labelled
        public = replace(player, name=f"bot {number}" if is_secret else printable(player.name))
        names[player.name] = public.name
        for own, shown in zip(plan.members(player), plan.members(public), strict=True):
            names[own.name] = shown.name
    return names


def _sample(
    progress: RunProgress,
    folder: OutFolder,
    names: dict[str, str],
    draw: Drawer,
    warn: Callable[[str], None],
) -> dict[GameId, ShownGame]:
    games = {}
    for game in choose_games(progress):
        try:
            games[game] = show_game(folder.record_path(game), names, draw)
        except GamehostError as error:
            warn(f"A game is left out of the site. {error}")
    return games


def _pages(
    progress: RunProgress, names: dict[str, str], games: dict[GameId, ShownGame]
) -> Iterator[tuple[str, str]]:
    plan, report = progress.plan, build_report(progress)
    rows = _rows(report, progress, names)
    page_of = {game: f"game-{number}.html" for number, game in enumerate(games, 1)}
    sample = [(page_of[game], shown) for game, shown in games.items()]
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    kind = "league" if plan.league else "tournament" if plan.is_tournament else "match"
    title = f"{title_of(plan.name, plan.game)} {kind}"

    def render(template: str, **values: Any) -> str:
        return templates.get_template(template).render(title=title, **values)

    for page, game in sample:
        yield page, render("game.html", game=game, width=BOARD_WIDTH)
    shares = report.cross_table if report.is_rated else None
    for row in rows:
        player = plan.players[row.index]
        own = {names[member.name] for member in plan.members(player)}
        first_faults = {
            kind: {"move": note.move, "page": page_of.get(note.game)}
            for (name, kind), note in progress.first_faults.items()
            if name == player.name
        }
        html = render(
            "player.html",
            row=row,
            rows=rows,
            shares=shares and shares[row.index],
            first_faults=first_faults,
            games=[(page, game) for page, game in sample if own.intersection(game.names)],
        )
        yield row.page, html
    differences = [
        replace(each, ahead=names[each.ahead], behind=names[each.behind])
        for each in report.differences or ()
    ]
    left_out = plan.league.not_qualified if plan.league else ()
    yield (
        _INDEX,
        render(
            "index.html",
            extent=sentences.extent(report, progress),
            options=_public_options(plan),
            rows=rows if report.games else [],
            measure=report.ranked_by.capitalize(),
            shares=shares,
            most_in_cross_table=_MOST_IN_CROSS_TABLE,
            verdicts=sentences.verdicts(differences, progress),
            remarks=sentences.remarks(report),
            not_qualified=[(printable(each.name), each.fault) for each in left_out],
            games=sample,
        ),
    )


def _rows(report: RunReport, progress: RunProgress, names: dict[str, str]) -> list[_Row]:
    ranking = report.ranking()
    order = [each.player for each in ranking]
    players = [report.players[index] for index in order]
    cells = columns.standings_columns(report, order, progress)
    bars = _bars(players, report.ranked_by == "rating")
    rows = []
    for n, (index, player) in enumerate(zip(order, players, strict=True)):
        own_cells = {heading: column[n] for heading, column in cells.items()}
        rows.append(_Row(index, ranking[n].place, names[player.name], player, own_cells, bars[n]))
    return rows


def _bars(players: list[Standing], rated: bool) -> list[list[float]]:
    """The intervals, on one scale that just holds them all."""
    figures = {}
    for place, player in enumerate(players):
        centre = player.rating if rated else player.mean
        interval = player.rating_ci95 if rated else player.ci95
        if centre is not None and interval is not None:
            figures[place] = [interval[0], centre, interval[1]]
    ends = [end for figure in figures.values() for end in figure]
    least = min(ends, default=0)
    unit = (max(ends, default=0) - least) / 100 or 1
    return [[(end - least) / unit for end in figures.get(n, ())] for n in range(len(players))]


def _public_options(plan: Plan) -> str:
    """Text is left out, since it may be a path."""
    values = option_values(plan.options).items()
    return ", ".join(f"{name}={value}" for name, value in values if isinstance(value, int | float))
