"""Reviewing as many of an entrant's games as there is time for."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from time import process_time

from gamehost.arena.stored_run import StoredRun
from gamehost.coach.report import ReviewTally
from gamehost.coach.selection import Chosen
from gamehost.coach.store import stored_review
from gamehost.core.errors import GamehostError
from gamehost.records.playback import open_playback
from gamehost.terminal.coach.report_text import report_text

REVIEW_SECONDS = 10  # of CPU time for each entrant, after which no further game is begun
MAX_REVIEWED = 500

_UNWRAPPED = 100_000  # columns, so that no secret is cut in two before it is taken out


def sample(run: StoredRun, player: int) -> list[Chosen]:
    """The player's games, a deal from each table in turn."""
    plan = run.progress.plan
    own = {member.name for member in plan.members(plan.players[player])}

    def deals_at(table: int) -> Iterator[list[Chosen]]:
        for round_ in run.progress.counted_rounds(table):
            yield [
                Chosen(run.folder.record_path(game), round_ * len(plan.tables) + table, min(seats))
                for game, _, setup in plan.deal(table, round_)
                if (seats := [seat for seat, name in enumerate(setup.names) if name in own])
            ]

    tables = [deals_at(n) for n, table in enumerate(plan.tables) if player in table]
    deals = chain.from_iterable(zip_longest(*tables, fillvalue=()))
    return list(islice(chain.from_iterable(deals), MAX_REVIEWED))


def review_some(games: list[Chosen], with_moves: bool) -> tuple[int, str]:
    """How many were reviewed, and the report or why there is none. It names no record."""
    tally, why = ReviewTally(), "You have played no game."
    deadline = process_time() + REVIEW_SECONDS
    for game in games:
        try:
            playback = open_playback(game.path)
            tally.add(game, stored_review(playback, game.seat))
        except GamehostError as error:
            why = str(error)
        if process_time() > deadline:
            break
    if not tally.games:
        return 0, why
    if not with_moves:
        tally.costliest = []
    report = tally.report(playback.setup.name, "your bot")
    return tally.games, report_text(report, tally, _UNWRAPPED, names_records=False)
