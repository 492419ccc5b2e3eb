"""Drawing a game's screen with no terminal, for `gamehost check`."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from gamehost.core.errors import IllegalMove
from gamehost.core.setup import Setup
from gamehost.core.table import Table, canonical_move
from gamehost.terminal.model.scenes import Scenes
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.screen.board import Board
from gamehost.terminal.toolkit.canvas import encodable, rows_of, text_of
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.keys import is_key_name, legend, result_of
from gamehost.widgets import Page


@dataclass
class Findings:
    """What is amiss with a screen that raises nothing."""

    is_cut: bool = False  # its board did not fit 80 by 24
    unknown_keys: set[str] = field(default_factory=set)
    played: set[str] = field(default_factory=set)  # by listed keys, and known to the game
    refused: dict[str, str] = field(default_factory=dict)  # each unknown move, with its key


def render_screens(
    setup: Setup, moves: list[str], seat: int, every: int = 1, findings: Findings | None = None
) -> str:
    """All that `seat` is shown as `moves` are played: wide, narrow, revealed and plain.

    Every event reaches the screen. It is drawn, and each of its keys pressed, at the start, at
    the end and after every `every`th move. Whatever the screen raises is raised here.
    """
    findings = findings or Findings()
    own = Scenes(setup, moves, seat, strict=True)
    revealed, plain = replace(own, reveal=True), replace(own, plain=True)
    shown = []
    for number in sorted({*range(0, len(moves), every), len(moves)}):
        shown += _show(own, number, findings) + _show(revealed, number, Findings())
        shown.append(plain.before(number + 1).feed.screen.summary())
    return "\n".join([*shown, *(entry.plain for entry in plain.feed.log)])


def _show(scenes: Scenes, number: int, findings: Findings) -> list[str]:
    """Each pause within that move, and then the position after it, with its keys pressed."""
    shown = []
    if number:
        scenes.before(number)
        scenes.step()
    while scenes.feed.unseen:
        shown += _draw(scenes.feed, findings)
        scenes.step()
    feed, table = scenes.before(number + 1)
    shown += _draw(feed, findings)
    names = [name for key in feed.screen_keys() for name in key.names.split()]
    findings.unknown_keys |= {name for name in names if not is_key_name(name)}
    for name in names:
        for key in [key for key in feed.screen_keys() if name in key.names.split()][:1]:
            with suppress(IllegalMove):
                result = result_of(key, name)
                if isinstance(result, Page):
                    shown.append(text_of(rows_of(result.body, 80)))
                elif result is not None and key.help and feed.screen.legal:
                    if _is_known(table, result):
                        findings.played.add(result)
                    else:
                        findings.refused[result] = name
    return shown + _draw(feed, findings)[:1] if feed.screen.legal else shown


def _is_known(table: Table, move: str) -> bool:
    """A game that has a reason of its own for refusing a move does know it."""
    try:
        canonical_move(table, move)
    except IllegalMove as refusal:
        return "is not a move now" not in str(refusal)
    return True


def _draw(feed: SeatFeed, findings: Findings) -> list[str]:
    """Wide, and then narrow in ASCII."""
    board = Board(feed, attended=False)
    frame = Frame(feed.info.name, board.rows, keys=legend(feed.screen_keys()))
    wide = text_of(frame.rows(80, 24))
    findings.is_cut |= board.is_cut
    return [wide, encodable(text_of(frame.rows(40, 24)), "ascii")]
