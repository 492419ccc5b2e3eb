"""What `gamehost review --moves` prints."""

from collections.abc import Iterator
from typing import Any

import msgspec

from gamehost.coach.grading import Grade
from gamehost.coach.habits import Tendencies, Theme
from gamehost.coach.review import Review
from gamehost.coach.selection import Chosen
from gamehost.records.playback import open_playback

# By move number: the best move, the loss, the grade and the theme.
Ratings = dict[int, tuple[str | None, float | None, Grade | None, Theme | None]]


class ReviewedMove(msgspec.Struct):
    record: str
    move_number: int
    seat: int
    view: Any
    played: str
    best: str | None
    loss: float | None
    grade: Grade | None
    theme: str | None


def ratings_of(review: Review) -> Ratings:
    """All that must be kept of a review until the themes can be named, at the end of a run."""
    ratings: Ratings = dict.fromkeys(review.made, (None, 0, "best", None))  # as if forced
    ratings.update(dict.fromkeys(review.unrated, (None, None, None, None)))
    for move in review.moves:
        ratings[move.number] = move.best, move.loss, review.grade(move), move.theme
    return ratings


def reviewed_moves(chosen: Chosen, ratings: Ratings, whole: Tendencies) -> Iterator[ReviewedMove]:
    playback = open_playback(chosen.path)
    for turn, played in playback.turns(chosen.seat):
        if (number := playback.loop.move_count) in ratings:
            best, loss, grade, theme = ratings[number]
            place = str(chosen.path), number, chosen.seat
            best = best or (played if grade else None)
            name = whole.name(theme) if theme else None
            yield ReviewedMove(*place, turn.view, played, best, loss, grade, name)
