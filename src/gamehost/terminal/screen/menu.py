"""Menus and forms, on the full screen."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len
from rich.text import Text

from gamehost.core.errors import GamehostError
from gamehost.core.text import printable
from gamehost.terminal.model.game_form import GameForm, Question
from gamehost.terminal.model.menu import Menu, MenuEntry
from gamehost.terminal.screen.rules_page import rules_page
from gamehost.terminal.screen.seat_screen import TROUBLE
from gamehost.terminal.toolkit.canvas import Row, fitted, rows_of
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.keys import as_latin
from gamehost.terminal.toolkit.pages import read_page
from gamehost.terminal.toolkit.typed_line import next_key
from gamehost.widgets import GOLD, MUTED, beside, cards, dice, stack
from gamehost.widgets.layout import ACCENT, CONSOLE, FAINT

_BANNER_ROWS = 7
_LABEL_WIDTH = 16
_MARGINS = 5  # the columns of a line that are neither its label nor what follows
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
        keys += [("R", "rules")] * bool(entry.game) + [("X", "dismiss")] * bool(entry.dismiss)
        keys += [("Esc", "leave" if menu.is_front else "back")]
        frame = Frame(menu.title, partial(_list_rows, lines, place, _LABEL_WIDTH), keys=keys)
        frame.common_keys = [(key.upper(), by_key[key].word or "go on") for key in by_key]
        key = as_latin(next_key(display, frame)).lower()
        ends = {"home": 0, "end": len(entries) - 1}
        place = ends.get(key, (place + steps.get(key, 0)) % len(entries))
        if key in ("enter", "escape"):
            return entry if key == "enter" else None
        if key in ("x", "delete") and entry.dismiss:
            return entry._replace(action=entry.dismiss)
        if key in by_key:
            return by_key[key]
        if key.isdecimal() and 0 < int(key) <= len(entries):
            return entries[int(key) - 1]
        if key == "r" and entry.game:
            read_page(display, rules_page(entry.game))


def fill_in(display: Display, form: GameForm) -> bool:
    """False if the person goes back."""
    place, is_typing, trouble = 0, False, ""
    while questions := form.questions:
        question = questions[place]
        entries = [(each.label, _answer(form, each, each is question)) for each in questions]
        frame = Frame(form.title, partial(_list_rows, entries, place, 50), keys=_FORM_KEYS)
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
    entries: Sequence[tuple[str, str]], place: int, widest: int, width: int, height: int
) -> list[Row]:
    """What follows the labels is lined up: after one wider than `widest`, only if all then fit."""
    widths = [cell_len(label) for label, _ in entries]
    widest = max(widest, width - _MARGINS - max(cell_len(about) for _, about in entries))
    column = max((wide for wide in widths if wide <= min(widest, width - 20)), default=0)
    lines: list[Text] = []
    for number, (label, about) in enumerate(entries):
        is_chosen = number == place
        line = Text.assemble((" ▸" if is_chosen else "  ", ACCENT), no_wrap=True)
        line.append(f" {printable(label):{column}} ", f"{ACCENT} reverse" if is_chosen else "bold")
        margin = line.cell_len + 1 if line.cell_len < width - 14 else 5
        parts = list(Text(printable(about)).wrap(CONSOLE, max(width - margin, 1)))
        if margin > line.cell_len:
            line.append(" ").append(parts.pop(0))
        if is_chosen:
            chosen = len(lines)
        lines += [line, *(Text.assemble(" " * margin, part) for part in parts)]
    rows = _banner(width) if height >= _BANNER_ROWS + 1 + min(len(lines), 12) else []
    rows += fitted([], width, 1)
    room = max(height - len(rows), 1)
    first = min(max(chosen - room // 2, 0), max(len(lines) - room, 0))
    return rows + [rows_of(line, width)[0] for line in lines[first : first + room]]


def _banner(width: int) -> list[Row]:
    title = Text.assemble("\n", ("g a m e h o s t", GOLD), "\n\n", ("Pull up a chair.", MUTED))
    parts = [cards(["As", "Kh"]), title]
    if width >= 64:
        parts.append(dice([5, 6], small=True))
    return rows_of(stack(beside(*parts, gap=4)), width, _BANNER_ROWS, _BANNER_STYLE)
