"""Choosing a game line by line."""

from collections.abc import Mapping

from gamehost.core.errors import GamehostError
from gamehost.core.game import Game, summary
from gamehost.core.text import quoted, suggestion
from gamehost.records.saved_games import Unfinished
from gamehost.terminal.model.game_form import GameForm
from gamehost.terminal.plain.dialogue import Dialogue
from gamehost.terminal.toolkit.leaving import leave_if_asked


def choose_plainly(
    dialogue: Dialogue, games: Mapping[str, type[Game]], unfinished: Unfinished | None
) -> GameForm | Unfinished:
    numbered = {str(number): name for number, name in enumerate(games, 1)}
    if unfinished:
        dialogue.say(f"0. Go on: {unfinished}")
    for number, name in numbered.items():
        dialogue.say(f"{number}. {name}: {summary(games[name])}")
    while True:
        text = _ask(dialogue, "Which game? Type its name or number, or quit:").lower()
        if unfinished and text in ("0", "go on", "resume"):
            return unfinished
        if (name := numbered.get(text, text)) in games:
            return _fill_in(dialogue, GameForm(name, games[name]))
        if text:
            dialogue.say(f"There is no game {quoted(text)}. {suggestion(text, games, 'games')}")


def _fill_in(dialogue: Dialogue, form: GameForm) -> GameForm:
    for question in form.questions:
        choices = f" ({', '.join(question.choices)})" if question.choices else ""
        usual = question.answer
        while True:
            prompt = f"{question.label}. {question.help}{choices}. Enter for {usual}:"
            question.answer = _ask(dialogue, prompt) or usual
            try:
                form.check()
                break
            except GamehostError as error:
                dialogue.say(str(error))
    return form


def _ask(dialogue: Dialogue, prompt: str) -> str:
    text = dialogue.ask(prompt)
    leave_if_asked(text)
    return text
