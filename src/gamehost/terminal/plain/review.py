"""A player's costliest moves, as the game's adviser sees them."""

from contextlib import suppress
from typing import NamedTuple

from gamehost.core.errors import NoHint
from gamehost.core.hints import Adviser
from gamehost.core.turns import Hint
from gamehost.records.playback import Playback
from gamehost.terminal.model.messages import Position, SeatNews, seat_info
from gamehost.terminal.model.phrases import number
from gamehost.terminal.model.seat_feed import SeatFeed

_LISTED = 10
_TRIFLE = 0.0005  # a cost that would be printed as 0


class Verdict(NamedTuple):
    cost: float
    measure: str
    words: str


def review_lines(playback: Playback, seat: int) -> list[str]:
    setup, loop = playback.setup, playback.loop
    adviser, source = Adviser(setup), SeatNews(loop, seat)
    feed = SeatFeed(seat_info(setup, seat), source.take(), plain=True)
    verdicts: list[Verdict] = []
    made = 0
    for turn, move in playback.turns(seat):
        news = source.take()
        starts = [at + 1 for at, item in enumerate(news[:-1]) if isinstance(item, Position)]
        own_move = max(starts, default=0)  # where the news of this move begins
        feed.unseen.extend(news[:own_move])
        if not loop.faults[seat]:
            made += 1
            with suppress(NoHint):
                verdicts += _judge(adviser.hint(turn), loop.move_count, move, feed)
        feed.unseen.extend(news[own_move:])
    return [
        f"Review of seat {seat} ({feed.name(seat)}) in {setup.title}.",
        *_report(verdicts, made),
    ]


def _judge(hint: Hint, move_number: int, move: str, feed: SeatFeed) -> list[Verdict]:
    """Nothing, if the hint does not value the move."""
    values = dict(hint.moves)
    if move not in values:
        return []
    best, worth = hint.moves[0]
    cost = worth - values[move]
    feed.catch_up()
    position = feed.ask(lambda screen: str(screen.summary())).replace("\n", "\n    ")
    words = (
        f"Move {move_number}: {move} ({number(values[move])}) cost {number(cost)}. "
        f"Better: {best} ({number(worth)}).\n    {position}"
    )
    return [Verdict(cost, hint.measure, words)]


def _report(verdicts: list[Verdict], made: int) -> list[str]:
    costly = sorted((v for v in verdicts if v.cost >= _TRIFLE), key=lambda v: -v.cost)
    lines = [f"Moves: {made}. As good as the best: {len(verdicts) - len(costly)}."]
    if unrated := made - len(verdicts):
        lines.append(f"Not rated by the game's adviser: {unrated}.")
    for measure in dict.fromkeys(verdict.measure for verdict in costly):
        measured = [verdict for verdict in costly if verdict.measure == measure]
        total = number(sum(verdict.cost for verdict in measured))
        lines += ["", f"The costliest, in {measure} ({total} lost in all):"]
        lines += [f"\n{verdict.words}" for verdict in measured[:_LISTED]]
    return lines
