"""Plain mode's words for a game that is shown on a screen, for the page's live region."""

from gamehost.hosting.shared_link import SharedLink
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.plain.play import moves_in_brief
from gamehost.terminal.screen.seat_screen import MoveOffer, TableParts

_MOST_LINES = 12  # at once, as on coming back to a long game


class Narrator:
    """Feeds a second, plain screen from the same link."""

    def __init__(self, link: SharedLink) -> None:
        info, opening = link.infos[0], link.history[0]
        assert isinstance(opening, dict)
        self.link = link
        self._feed = SeatFeed(info, opening[info.seat], plain=True)
        self._told = 1
        self._move: MoveOffer | None = None
        self._message = ""

    def news(self, parts: TableParts) -> list[str]:
        """The lines that have not been said yet."""
        feed, messages = self._feed, self.link.history[self._told :]
        self._told += len(messages)
        feed.talk = parts.feed.talk
        lines = feed.take_lines()
        for told in messages:
            feed.receive(told)
            lines += feed.take_lines()
        lines = [line for line in lines[-_MOST_LINES:] if line != feed.failure]
        if parts.move and parts.move is not self._move and self.link.peek() is None:
            legal = parts.feed.screen.legal
            if feed.screen.over:  # so this is a review, which asks about an earlier position
                lines += parts.feed.summary().splitlines()
            else:
                feed.offer(legal)
                lines += feed.summary().splitlines()
            lines.append(f"Your move: {moves_in_brief(legal, parts.move.forms)}.")
        message = " ".join(line.plain for line in [*parts.notes, parts.message]).strip()
        if message not in ("", self._message):
            lines.append(message)
        self._move, self._message = parts.move, message
        return lines
