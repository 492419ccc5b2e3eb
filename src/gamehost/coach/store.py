"""People's reviews, kept in the home folder under the digest of their record.

The journal has a short line for each, which is all that `stats` and drills read. The whole review
has a file of its own, which only saves time: it is made again when the game's code has changed.
"""

import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from gamehost.coach.grading import loss_by_theme
from gamehost.coach.journal import REVIEW_FORMAT, ReviewNote, append_line, review_journal
from gamehost.coach.review import Progress, Review, review_seat
from gamehost.core.files import replace_file
from gamehost.core.jsonline import UNREADABLE
from gamehost.core.version import VERSION
from gamehost.records.index import digest_of
from gamehost.records.playback import Playback

_NOTED_ERRORS = 6  # of one game, for drills


class _Stored(msgspec.Struct):
    format: int
    code: str
    review: Review


def stored_review(playback: Playback, seat: int, progress: Progress = lambda done: None) -> Review:
    """As `review_seat`, but a person's game is kept, and is not worked out twice."""
    if playback.setup.players[seat].is_bot:
        return review_seat(playback, seat, progress)
    digest, code = (
        digest_of(playback.record),
        _code_stamp(playback.setup.game.__module__.partition(".")[0]),
    )
    path = review_journal().with_name(f"{digest}-{seat}.json")
    with suppress(OSError, *UNREADABLE):
        stored = msgspec.json.decode(path.read_bytes(), type=_Stored)
        if (stored.format, stored.code) == (REVIEW_FORMAT, code) and review_journal().exists():
            return stored.review
    review = review_seat(playback, seat, progress)
    if review.moves and not review.adviser_failure:
        with suppress(OSError):  # the review is no worse for a home that cannot be written
            append_line(review_journal(), _note(digest, review))
            replace_file(path, msgspec.json.encode(_Stored(REVIEW_FORMAT, code, review)))
    return review


def _note(digest: str, review: Review) -> ReviewNote:
    costliest = sorted(review.errors(), key=lambda move: -move.loss)[:_NOTED_ERRORS]
    themes = loss_by_theme(review.moves)
    return ReviewNote(
        REVIEW_FORMAT,
        digest,
        review.seat,
        review.sure_loss,
        review.random_loss,
        review.scale,
        {theme: round(loss, 6) for theme, (_, loss) in themes.items()},
        [move.number for move in costliest],
    )


@cache
def _code_stamp(package_name: str) -> str:
    """It changes when gamehost is upgraded, or the game's package is installed or edited."""
    package = sys.modules.get(package_name)
    files = [
        file for folder in getattr(package, "__path__", ()) for file in Path(folder).rglob("*.py")
    ]
    changed = 0
    with suppress(OSError):
        for file in files or [Path(getattr(package, "__file__", None) or "")]:
            changed = max(changed, file.stat().st_mtime_ns)
    return f"{VERSION} {changed}"
