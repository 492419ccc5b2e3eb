"""Writing the site. Templates get only what may be published, and never the run itself."""

from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from gamehost.arena.plan import GameId, Plan
from gamehost.arena.report.public import PublicResult, public_options, seed_warning
from gamehost.arena.report.site.files import INDEX, own_pages, player_page, replace_pages
from gamehost.arena.report.site.games import (
    MAX_SITE_GAMES,
    Drawer,
    ShownGame,
    choose_games,
    show_game,
)
from gamehost.arena.report.text import progress_bar
from gamehost.arena.stored_run import StoredRun
from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.text import printable
from gamehost.worker_pool import map_in_workers

_MOST_IN_CROSS_TABLE = 60

Sample = dict[GameId, tuple[str, ShownGame]]  # with the name of each one's page


def write_site(
    run: StoredRun, out: Path, draw: Drawer, board_css: str, jobs: int, warn: Callable[[str], None]
) -> Path:
    """Returns the path of the first page. Pages of an earlier site there are replaced."""
    folder, progress = run
    run.refuse_among_entries(out, "--html")
    if folder.path.resolve().is_relative_to(out.resolve()):
        raise UsageError(
            f"{out} holds the run itself, with its seed, so it must not be published. "
            "Give --html another folder."
        )

    def page_of(game: GameId) -> str:
        return f"game-{folder.record_path(game).stem}.html"

    result, sample = PublicResult(progress), Sample()
    try:
        own = own_pages(out)
        chosen = choose_games(progress, lambda game: page_of(game) in own)
        task, paths = partial(_shown, result.names, draw), map(folder.record_path, chosen)
        drawn = map_in_workers(task, paths, min(jobs, len(chosen)))
        with progress_bar(len(chosen)) as show_progress, closing(drawn):
            for done, game in enumerate(chosen):
                show_progress(done)
                if isinstance(shown := next(drawn), str):
                    warn(f"A game is left out of the site. {shown}")
                else:
                    sample[game] = page_of(game), shown
        replace_pages(out, own, dict(_pages(progress.plan, result, sample, board_css)))
    except OSError as error:
        raise GamehostError(f"Cannot write the site to {out}: {error.strerror}.") from None
    if sample and (warning := seed_warning(progress.plan)):
        warn(warning)
    return out / INDEX


def _shown(names: dict[str, str], draw: Drawer, path: Path) -> ShownGame | str:
    """Or else what is wrong with the record."""
    try:
        return show_game(path, names, draw)
    except GamehostError as error:
        return str(error)


def _pages(
    plan: Plan, result: PublicResult, sample: Sample, board_css: str
) -> Iterator[tuple[str, str]]:
    report, rows = result.report, result.rows
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["page"] = player_page
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    common = {"title": result.title, "published": datetime.now().astimezone(), "rows": rows}

    def render(page: str, template: str, **values: Any) -> tuple[str, str]:
        return page, templates.get_template(template).render(common | values, page=page)

    owners = {
        result.names[member.name]: row.name
        for row in rows
        for member in plan.members(plan.players[row.player])
    }
    for page, game in sample.values():
        yield render(
            page, "game.html", game=game, owners=owners, board_css=board_css, low_wins=plan.low_wins
        )
    for row in rows:
        first_faults = {}
        for note in result.first_faults(row):
            shown = sample.get(note.game)
            link = shown and f"{shown[0]}#step-{shown[1].faults.get(note.seat, 1)}"
            first_faults[note.kind] = {"move": note.move, "link": link}
        yield render(
            player_page(row.name),
            "player.html",
            row=row,
            meetings=result.meetings(row),
            first_faults=first_faults,
            games=[each for each in sample.values() if row.name in map(owners.get, each[1].names)],
            why_none=_why_no_games(plan, row.standing.games),
        )
    left_out = plan.league.not_qualified if plan.league else ()
    yield render(
        INDEX,
        "index.html",
        extent=result.extent,
        options=", ".join(f"{name}={value}" for name, value in public_options(plan).items()),
        rows=rows if report.games else [],
        bars=_bars(result),
        shares=report.cross_table if report.is_rated else None,
        most_in_cross_table=_MOST_IN_CROSS_TABLE,
        sentences=result.sentences(),
        not_qualified=[(printable(each.name), each.fault) for each in left_out],
        games=list(sample.values()),
        why_none=_why_no_games(plan, report.games),
    )


def _why_no_games(plan: Plan, played: int) -> str:
    if not played:
        return "None has been played yet."
    if plan.league and plan.shares_deals:
        return "None is shown, since a late or changed entry will play the same deals."
    return f"None is among those that this site shows, which are at most {MAX_SITE_GAMES}."


def _bars(result: PublicResult) -> dict[int, list[float]]:
    """By player, its interval's low end, centre and high end, in % of a scale that holds all."""
    figures, rated = {}, result.report.ranked_by == "rating"
    for index, player in enumerate(result.report.players):
        centre = player.rating if rated else player.mean
        interval = player.rating_ci95 if rated else player.ci95
        if centre is not None and interval is not None:
            figures[index] = [interval[0], centre, interval[1]]
    ends = [end for figure in figures.values() for end in figure]
    least = min(ends, default=0)
    unit = (max(ends, default=0) - least) / 100 or 1
    return {index: [(end - least) / unit for end in figure] for index, figure in figures.items()}
