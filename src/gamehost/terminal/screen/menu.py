"""Menus and forms, on the full screen."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len
from rich.text import Text

from gamehost.core.errors import GamehostError
from gamehost.core.text import printable
from gamehost.registry.listings import full_rules
from gamehost.terminal.model.game_form import GameForm, Question
from gamehost.terminal.model.menu import Menu, MenuEntry
from gamehost.terminal.screen.seat_screen import TROUBLE
from gamehost.terminal.toolkit.canvas import Row, fitted, rows_of
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.keys import as_latin
from gamehost.terminal.toolkit.pages import Prose, read_page
from gamehost.terminal.toolkit.typed_line import next_key
from gamehost.widgets import GOLD, MUTED, Page, beside, cards, dice, stack
from gamehost.widgets.layout import ACCENT, FAINT

_BANNER_ROWS = 7
_BANNER_STYLE = "#ffffff on #005f5f"
_FORM_KEYS = (("↑↓", "choose"), ("←→", "change"), ("Enter", "start"), ("Esc", "back"))


def choose(display: Display, menu: Menu) -> MenuEntry | None:
    """None if the person goes back. Digits count the entries from the top."""
    entries, place = menu.entries, menu.start
    lines = [(entry.label, entry.about) for entry in entries]
    by_key = {entry.key: entry for entry in entries if entry.key}
    steps = {"up": -1, "down": 1, "tab": 1, "pageup": -10, "pagedown": 10}
    while True:
        entry = entries[place]
        keys = [("↑↓", "choose"), ("Enter", "play" if entry.game else "open")]
        keys += [("R", "rules")] * bool(entry.game) + [
            ("Esc", "leave" if menu.is_front else "back")
        ]
        frame = Frame(menu.title, partial(_list_rows, lines, place), keys=keys)
        frame.common_keys = [(key.upper(), by_key[key].word or "go on") for key in by_key]
        frame.message = Text(printable(entry.about), FAINT)
        key = as_latin(next_key(display, frame)).lower()
        ends = {"home": 0, "end": len(entries) - 1}
        place = ends.get(key, (place + steps.get(key, 0)) % len(entries))
        if key in ("enter", "escape"):
            return entry if key == "enter" else None
        if key in by_key:
            return by_key[key]
        if key.isdecimal() and 0 < int(key) <= len(entries):
            return entries[int(key) - 1]
        if key == "r" and entry.game:
            read_page(display, Page("Rules", Prose(full_rules(entry.game))))


def fill_in(display: Display, form: GameForm) -> bool:
    """False if the person goes back."""
    place, is_typing, trouble = 0, False, ""
    while questions := form.questions:
        question = questions[place]
        entries = [(each.label, _answer(form, each, each is question)) for each in questions]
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
            form.step(question, -1 if key == "left" else 1)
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


def _answer(form: GameForm, question: Question, is_chosen: bool) -> str:
    shown, meaning = form.shown(question), question.meaning()
    answer = f"◂ {shown} ▸" if is_chosen else f"  {shown}  "
    return answer if meaning == shown else f"{answer} {meaning}"


def _list_rows(
    entries: Sequence[tuple[str, str]], place: int, width: int, height: int
) -> list[Row]:
    rows = _banner(width) if height >= _BANNER_ROWS + 1 + min(len(entries), 11) else []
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
    return rows_of(stack(beside(*parts, gap=4)), width, _BANNER_ROWS, _BANNER_STYLE)
