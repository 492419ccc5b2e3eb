"""Choosing a game, on the full screen."""

from collections.abc import Mapping, Sequence
from functools import partial

from rich.cells import cell_len
from rich.text import Text

from gamehost.core.errors import GamehostError
from gamehost.core.game import Game, summary, title_of
from gamehost.core.text import printable
from gamehost.records.saved_games import Unfinished
from gamehost.registry.listings import full_rules
from gamehost.terminal.model.game_form import GameForm, Question
from gamehost.terminal.screen.seat_screen import TROUBLE
from gamehost.terminal.toolkit.canvas import Row, fitted, rows_of
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.keys import as_latin
from gamehost.terminal.toolkit.leaving import Leave
from gamehost.terminal.toolkit.pages import Prose, read_page
from gamehost.terminal.toolkit.typed_line import next_key
from gamehost.widgets import GOLD, MUTED, Page, beside, cards, dice, stack
from gamehost.widgets.layout import ACCENT, FAINT

_BANNER_STYLE = "#ffffff on #005f5f"
_LIST_KEYS = (("↑↓", "choose"), ("Enter", "play"), ("R", "rules"), ("Esc", "leave"))
_FORM_KEYS = (("↑↓", "choose"), ("←→", "change"), ("Enter", "start"), ("Esc", "back"))


def choose(
    display: Display, games: Mapping[str, type[Game]], unfinished: Unfinished | None
) -> GameForm | Unfinished:
    entries = [(title_of(name, game), summary(game)) for name, game in games.items()]
    names: list[str | None] = [*games]
    if unfinished:
        entries.insert(0, ("Go on", str(unfinished)))
        names.insert(0, None)
    place = 0
    while True:
        frame = Frame("gamehost", partial(_list_rows, entries, place), keys=_LIST_KEYS)
        frame.message = Text(printable(entries[place][1]), FAINT)
        key, name = next_key(display, frame), names[place]
        steps = {"up": -1, "down": 1, "tab": 1, "pageup": -10, "pagedown": 10}
        place = (place + steps.get(key, 0)) % len(entries)
        if key == "escape":
            raise Leave
        if key.isdecimal() and 0 < int(key) <= len(entries):
            key, name, place = "enter", names[int(key) - 1], int(key) - 1
        if name is None:
            if key == "enter" and unfinished:
                return unfinished
        elif as_latin(key).lower() == "r":
            read_page(display, Page("Rules", Prose(full_rules(games[name]))))
        elif key == "enter" and _fill_in(display, form := GameForm(name, games[name])):
            return form


def _fill_in(display: Display, form: GameForm) -> bool:
    """False if the person goes back."""
    questions, place, is_typing, trouble = form.questions, 0, False, ""
    while questions:
        question = questions[place]
        entries = [(each.label, _answer(each, each is question)) for each in questions]
        frame = Frame(form.title, partial(_list_rows, entries, place), keys=_FORM_KEYS)
        frame.message = Text(printable(trouble or question.help), TROUBLE if trouble else FAINT)
        key, trouble = next_key(display, frame), ""
        if key == "escape":
            return False
        if key == "enter":
            try:
                form.check()
                break
            except GamehostError as error:
                trouble = str(error)
        elif key in ("up", "down", "tab"):
            place = (place + (-1 if key == "up" else 1)) % len(questions)
        elif key in ("left", "right"):
            question.step(-1 if key == "left" else 1)
        elif question.choices:
            question.answer = next(
                (c for c in question.choices if c[:1] in (key, as_latin(key))), question.answer
            )
        elif key == "backspace":
            question.answer = question.answer[:-1]
        elif len(key) == 1 or key == "space":
            typed = question.answer if is_typing else ""
            question.answer = (typed + (" " if key == "space" else key))[:100]
        is_typing = len(key) == 1 or key in ("space", "backspace")
    return True


def _answer(question: Question, is_chosen: bool) -> str:
    answer = f"◂ {question.answer} ▸" if is_chosen else f"  {question.answer}  "
    return f"{answer} {question.meaning()}"


def _list_rows(
    entries: Sequence[tuple[str, str]], place: int, width: int, height: int
) -> list[Row]:
    rows = _banner(width) if height >= 16 else []
    rows += fitted([], width, 1)
    room = max(height - len(rows), 1)
    first = min(max(place - room // 2, 0), max(len(entries) - room, 0))
    column = min(max(cell_len(label) for label, _ in entries), width // 2)
    for number, (label, about) in enumerate(entries[first : first + room], first):
        is_chosen = number == place
        mark = (" ▸" if is_chosen else "  ", ACCENT)
        line = Text.assemble(mark, no_wrap=True, overflow="ellipsis")
        line.append(f" {printable(label):{column}} ", f"{ACCENT} reverse" if is_chosen else "bold")
        rows += rows_of(line.append(f" {printable(about)}"), width)
    return rows


def _banner(width: int) -> list[Row]:
    title = Text.assemble("\n", ("g a m e h o s t", GOLD), "\n\n", ("Pull up a chair.", MUTED))
    parts = [cards(["As", "Kh"]), title]
    if width >= 64:
        parts.append(dice([5, 6], small=True))
    return rows_of(stack(beside(*parts, gap=4)), width, 7, _BANNER_STYLE)
