"""The coach on the full screen."""

from collections.abc import Sequence
from functools import partial
from time import monotonic

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from gamehost.core.advice import Hint
from gamehost.core.errors import NoHint
from gamehost.core.table import canonical_move
from gamehost.terminal.coach.chart import chart_lines
from gamehost.terminal.coach.view import Chart, Choice, Heading, Notes, Stopped
from gamehost.terminal.model.advice import candidate_lines
from gamehost.terminal.model.phrases import with_card_symbols
from gamehost.terminal.model.scenes import Scene, Scenes
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.screen.board import board_rows, usual_log_width
from gamehost.terminal.screen.seat_screen import MOVED, MoveOffer, SeatScreen, TableParts
from gamehost.terminal.toolkit.canvas import Row, fitted, rows_of, text_of
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import WIDE, Frame
from gamehost.terminal.toolkit.keys import as_latin, find_key, legend
from gamehost.terminal.toolkit.pages import read_page
from gamehost.terminal.toolkit.typed_line import next_key
from gamehost.widgets import Key, Page, stack
from gamehost.widgets.layout import ACCENT, CONSOLE, FAINT

_PROGRESS_SECONDS = 0.15
_PROGRESS_WIDTH = 30
_TYPE_AHEAD_SECONDS = 2
_STOP_KEYS = ("escape", "c-c", "c-d")
_LEAST_CHART_ROWS, _MOST_CHART_ROWS = 4, 14
_LEAST_NOTE_ROWS = 4
_WHY = Key("w", "", "why")


class ScreenView:
    """Puts the coach's questions on a display. Each returns the choice that was made."""

    scenes = Scenes

    def __init__(self, display: Display, settings: Settings) -> None:
        self._display = display
        self._settings = settings
        self._quiet_until = 0.0
        self._work_began = 0.0

    def progress(self, heading: Heading, doing: str, share: float | None) -> None:
        """Call it often during long work. It may raise `Stopped`."""
        if (now := monotonic()) < self._quiet_until:
            return
        self._quiet_until, self._work_began = now + _PROGRESS_SECONDS, self._work_began or now
        done = round((share or 0) * _PROGRESS_WIDTH)
        bar = Text.assemble(("━" * done, ACCENT), ("─" * (_PROGRESS_WIDTH - done), FAINT))
        words = stack(f"{doing}…", "" if share is None else bar)
        frame = Frame(heading.title, partial(rows_of, words), keys=[("Esc", "stop")])
        # A key that was typed ahead is kept for the next screen, unless that is long in coming.
        is_long = now - self._work_began > _TYPE_AHEAD_SECONDS
        while (key := self._display.linger(frame, 0)) and (is_long or key in _STOP_KEYS):
            if self._display.ask(frame) == "escape":
                self._work_began = 0
                raise Stopped

    def page(
        self,
        heading: Heading,
        lines: Sequence[Text],
        choices: Sequence[Choice],
        chart: Chart | None = None,
    ) -> Choice:
        def body(width: int, height: int) -> list[Row]:
            rows = _text_rows(lines, width)
            if len(rows) < height:
                rows = fitted([], width, 1) + rows
            room = min(height - len(rows) - 1, _MOST_CHART_ROWS)
            if chart and len(chart.values) > 1 and room >= _LEAST_CHART_ROWS:
                rows += _text_rows([Text(), *chart_lines(chart, width - 2, room)], width)
            return rows

        keys, self._work_began = _keys(choices), 0
        frame = Frame(heading.title, body, heading.status, keys=legend(keys))
        while not (key := find_key(keys, as_latin(next_key(self._display, frame)).lower())):
            pass
        return choices[int(str(key.action))]

    def explain(
        self,
        heading: Heading,
        scene: Scene,
        notes: Notes,
        choices: Sequence[Choice],
        marked: str,
    ) -> Choice:
        notes = Notes(*([_with_cards(line, scene) for line in lines] for lines in notes))
        table = _Table(self._display, self._settings, scene.feed, heading.title, notes)
        table.mark(marked)
        while (answer := table.ask(heading.status, [*_keys(choices), _WHY])) == _WHY.action:
            read_page(self._display, Page(heading.title, Group(*notes.lines)))
        return choices[int(answer or 0)]

    def compare(self, heading: Heading, scene: Scene, hint: Hint, own: str | None) -> None:
        table = Text("\n".join(candidate_lines(hint, own, plain=False)))
        read_page(self._display, Page(heading.title, _with_cards(table, scene)))

    def ask_move(
        self, heading: Heading, scene: Scene, prompt: str, choices: Sequence[Choice]
    ) -> Choice | str:
        """A choice, or a legal move in canonical form, which is not played."""
        chosen: list[str] = []
        self._work_began = 0

        def refuse_hint() -> Hint:
            raise NoHint("Choose first: the answer comes next.")

        asking = _with_cards(Text(prompt, "bold"), scene)
        table = _Table(self._display, self._settings, scene.feed, heading.title, prompt=asking)
        move = MoveOffer(
            lambda text: chosen.append(canonical_move(scene.table, text)),
            refuse_hint,
            scene.table.forms(),
            has_hints=False,
        )
        answer = table.ask(heading.status, _keys(choices), move)
        return chosen[-1] if answer == MOVED else choices[int(answer or 0)]


class _Table(SeatScreen):
    """A game's own screen under another title, with any `notes` where its log would be."""

    def __init__(
        self,
        display: Display,
        settings: Settings,
        feed: SeatFeed,
        title: str,
        notes: Notes | None = None,
        prompt: Text | None = None,
    ) -> None:
        super().__init__(display, settings, feed, attended=False)
        self.message = prompt or Text()
        self.has_game_keys = notes is None
        self._title = title
        self._notes = notes

    def frame(self, status: str, controls: Sequence[Key] = ()) -> Frame:
        """A key that the game has on its key bar just now, such as Esc, stays the game's."""
        taken = [key for key in self._game_keys() if key.help]
        self._controls = [key for key in controls if not find_key(taken, key.names)]
        frame = super().frame(status, self._controls)
        frame.title = self._title
        if self._notes:
            self._board.shown = len(self.feed.log)  # or Enter would be for reading on in the log
            assert isinstance(frame.subject, TableParts)
            frame.subject.notes = self._notes.lines
            frame.body = partial(self._rows, self._notes, frame, frame.message)
        return frame

    def _rows(
        self, notes: Notes, frame: Frame, message: Text, width: int, height: int
    ) -> list[Row]:
        if width >= WIDE:
            frame.message = message
            side = usual_log_width(width)
            board = fitted(self._board_rows(width - side, height), width - side, height)
            words = _text_rows(_cut([Text(), *notes.lines], side - 2, height), side)
            return [a + b for a, b in zip(board, fitted(words, side, height), strict=True)]
        # The notes go beneath as the frame's message, which has one row of its own.
        wanted = len(_cut(notes.brief, width - 1, height // 2))
        room = height + 1 - wanted
        board = self._board_rows(width, room)
        if len(board) > room:
            board = [row for row in board if text_of([row])][: height + 1 - _LEAST_NOTE_ROWS]
        brief = _cut(notes.brief, width - 1, height + 1 - len(board))
        frame.message = message or Text("\n").join(brief)
        return board

    def _board_rows(self, width: int, height: int) -> list[Row]:
        return self.feed.ask(lambda screen: board_rows(screen, width, height))


def _with_cards(line: Text, scene: Scene) -> Text:
    """Cards as the table shows them. Each styled part is done alone, since `10♥` is longer."""
    parts = line.divide(sorted({edge for span in line.spans for edge in span[:2]}))
    spelled = Text(style=line.style)
    for part in parts:
        style = part.spans[0].style if part.spans else ""
        spelled.append(with_card_symbols(part.plain, scene.feed), style)
    return spelled


def _cut(lines: Sequence[Text], width: int, height: int) -> list[Text]:
    rows = [row for line in lines for row in line.wrap(CONSOLE, max(width, 1))]
    return rows if len(rows) <= height else [*rows[: height - 1], Text("W shows the rest", ACCENT)]


def _text_rows(lines: Sequence[Text], width: int) -> list[Row]:
    return rows_of(Padding(Group(*lines), (0, 1)), width)


def _keys(choices: Sequence[Choice]) -> list[Key]:
    """Each key's action is its choice's place. Only a choice's first key is on the key bar."""
    keys = []
    for place, choice in enumerate(choices):
        first, *others = choice.keys.split()
        keys += [Key(first, choice.help, str(place))]
        keys += [Key(name, "", str(place)) for name in others]
    return keys
