"""People's reviews, kept in the home folder under the digest of their record.

The journal has a short line for each, which is all that `stats` and drills read. The whole review
has a file of its own, which only saves time: it is made again when the game's code has changed.
"""

import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from gamehost.coach.daily import is_unfinished_daily
from gamehost.coach.journal import REVIEW_FORMAT, YARDSTICK, ReviewNote, append_line, review_journal
from gamehost.coach.review import Progress, Review, review_seat
from gamehost.core.errors import GamehostError
from gamehost.core.files import replace_file
from gamehost.core.jsonline import UNREADABLE, json_line
from gamehost.core.parts import adviser_of
from gamehost.core.table import is_endless
from gamehost.core.version import VERSION
from gamehost.records.index import digest_of
from gamehost.records.playback import Playback

_NOTED_ERRORS = 6  # of one game, for drills


class _Stored(msgspec.Struct):
    format: int
    code: str
    review: Review


def why_no_review(playback: Playback) -> str | None:
    """A review would be a hint, in a game that is still being played without any."""
    setup, record = playback.setup, playback.record
    if adviser_of(setup.game) is None:
        return f"{setup.name} has no hints."
    if is_unfinished_daily(record):
        return "A daily game has no review until it is finished."
    is_shared = any(player.is_guest for player in setup.players)
    if is_shared and not record.has_result() and not is_endless(playback.table):
        return "A game with guests has no review until it is finished."
    return None


def stored_review(playback: Playback, seat: int, progress: Progress = lambda done: None) -> Review:
    """As `review_seat`, but a person's game is kept, and is not worked out twice."""
    if adviser_of(playback.setup.game) and (why := why_no_review(playback)):
        raise GamehostError(why)
    if playback.setup.players[seat].kind != "human":
        return review_seat(playback, seat, progress)
    digest = digest_of(playback.record)
    code = _code_stamp(playback.setup.game.__module__.partition(".")[0])
    path = review_journal().with_name(f"{digest}-{seat}.json")
    with suppress(OSError, *UNREADABLE):
        stored = msgspec.json.decode(path.read_bytes(), type=_Stored)
        if (stored.format, stored.code) == (REVIEW_FORMAT, code):
            _keep_note(digest, stored.review)
            return stored.review
    review = review_seat(playback, seat, progress)
    if review.moves and not review.adviser_failure:
        _keep_note(digest, review)
        with suppress(OSError):  # the review is no worse for a home that cannot be written
            replace_file(path, msgspec.json.encode(_Stored(REVIEW_FORMAT, code, review)))
    return review


def _keep_note(digest: str, review: Review) -> None:
    """The journal may have been deleted or damaged since a review was stored."""
    note, journal = _note(digest, review), review_journal()
    with suppress(OSError):
        if not (journal.exists() and b"\n" + json_line(note) in b"\n" + journal.read_bytes()):
            append_line(journal, note)


def _note(digest: str, review: Review) -> ReviewNote:
    costliest = sorted(review.errors(), key=lambda move: -move.loss)[:_NOTED_ERRORS]
    losses = {theme: round(loss, 6) for theme, (_, loss) in review.tendencies.losses.items()}
    return ReviewNote(
        REVIEW_FORMAT,
        digest,
        review.seat,
        review.sure_loss,
        review.random_loss,
        review.scale,
        {theme.name: loss for theme, loss in losses.items() if not theme.leanings},
        [move.number for move in costliest],
        yardstick=YARDSTICK if review.par is None else 1,
        is_rough=review.is_rough,
        habits=review.tendencies.habits,
        directed=[(theme, loss) for theme, loss in losses.items() if theme.leanings],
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
