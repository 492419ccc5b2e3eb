"""A record as a series of pictures, with all cards up."""

from collections.abc import Callable, Iterator
from html import escape

from gamehost.records.playback import Playback
from gamehost.terminal.html.board import board_html
from gamehost.terminal.html.text import text_html
from gamehost.terminal.model.scenes import Scenes
from gamehost.terminal.screen.board import board_rows

_WIDTH, _HEIGHT = 52, 21


def steps_html(
    playback: Playback, is_wanted: Callable[[int], bool]
) -> Iterator[tuple[int, list[str], list[str]]]:
    """At each stop whose number of moves is wanted: that, the board's parts, and the new log."""
    scenes = Scenes.of_record(playback, 0, reveal=True)
    while True:
        feed, is_last = scenes.feed, scenes.is_at_end
        if is_wanted(scenes.move):
            rows = feed.ask(lambda screen: board_rows(screen, _WIDTH, _HEIGHT))
            failure = feed.failure or ""  # it names a file, and these may be published
            log = [text_html(line) for line in feed.log[feed.read :] if line.plain not in failure]
            ending = [f"<strong>{escape(scenes.ending())}</strong>"] if is_last else []
            yield scenes.move, board_html(rows), log + ending
        if is_last:
            return
        scenes.wind_to(scenes.stop + 1)
