"""Plain mode's words for a game that is shown on a screen, for the page's live region."""

from gamehost.hosting.link import Talk
from gamehost.hosting.shared_link import SharedLink
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.plain.play import moves_in_brief
from gamehost.terminal.screen.seat_screen import Move, Scene

_MOST_LINES = 12  # at once, as on coming back to a long game


class Narrator:
    """Feeds a second, plain screen from the same link."""

    def __init__(self, link: SharedLink) -> None:
        info, opening = link.infos[0], link.history[0]
        assert isinstance(opening, dict)
        self._link = link
        self._feed = SeatFeed(info, opening[info.seat], plain=True)
        self._told = 1
        self._move: Move | None = None
        self._message = ""

    def news(self, scene: Scene) -> list[str]:
        """The lines that have not been said yet."""
        feed, messages = self._feed, self._link.history[self._told :]
        self._told += len(messages)
        feed.talk = scene.feed.talk
        for message in [None, *messages]:
            if isinstance(message, dict):
                feed.unseen.extend(message[feed.seat])
            elif isinstance(message, Talk):
                feed.hear(*message)
            elif isinstance(message, str):
                feed.note(message)
            feed.catch_up()
        lines = [entry.plain for entry in feed.log[-_MOST_LINES:] if entry.plain != feed.failure]
        feed.log.clear()
        if scene.move and scene.move is not self._move and self._link.peek() is None:
            legal = scene.feed.screen.legal
            feed.offer(legal)
            lines += feed.summary().splitlines()
            lines.append(f"Your move: {', '.join(scene.move.forms) or moves_in_brief(legal)}.")
        if scene.message.plain not in ("", self._message):
            lines.append(scene.message.plain)
        self._move, self._message = scene.move, scene.message.plain
        return lines
