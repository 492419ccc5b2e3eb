"""Menus and forms, line by line."""

from gamehost.core.errors import GamehostError
from gamehost.core.text import quoted, suggestion
from gamehost.hosting.leaving import leave_if_asked
from gamehost.terminal.model.game_form import GameForm
from gamehost.terminal.model.menu import Menu, MenuEntry
from gamehost.terminal.plain.dialogue import Dialogue


def choose_plainly(dialogue: Dialogue, menu: Menu) -> MenuEntry | None:
    """None if the person goes back."""
    numbered = {str(number): entry for number, entry in enumerate(menu.entries, menu.first_number)}
    named = {(entry.word or entry.label).lower(): entry for entry in reversed(menu.entries)}
    for number, entry in numbered.items():
        dialogue.say(f"{number}. {entry.word or entry.label}: {entry.about}")
        if entry.dismiss:
            dialogue.say("   Or type dismiss, to take it off this menu.")
            named.setdefault("dismiss", entry._replace(action=entry.dismiss))
    way_out = "quit" if menu.is_front else "back"
    while True:
        text = _ask(dialogue, f"Which {menu.noun}? Type its name or number, or {way_out}:").lower()
        text = "go on" if text in ("resume", "continue") and text not in named else text
        if chosen := numbered.get(text) or named.get(text):
            return chosen
        if text == way_out:
            return None
        if text:
            nearest = suggestion(text, reversed(named), "choices")
            dialogue.say(f"There is no {menu.noun} {quoted(text)}. {nearest}")


def fill_in_plainly(dialogue: Dialogue, form: GameForm) -> None:
    place = 0
    while place < len(form.questions):  # an answer may add questions
        question, place = form.questions[place], place + 1
        choices = f" ({', '.join(question.choices)})" if question.choices else ""
        usual, shown = question.answer, form.shown(question)
        while True:
            asked = ". ".join(filter(None, [question.label, question.help]))
            prompt = f"{asked}{choices}. Enter for {shown}:"
            question.answer = _ask(dialogue, prompt) or usual
            try:
                form.check()
                break
            except GamehostError as error:
                dialogue.say(str(error))


def _ask(dialogue: Dialogue, prompt: str) -> str:
    text = dialogue.ask(prompt)
    leave_if_asked(text)
    return text
