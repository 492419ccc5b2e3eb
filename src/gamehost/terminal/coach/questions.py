"""Choosing a move afresh, and then seeing the answer: for "try again" and for drills."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from gamehost.coach.grading import Grade, rate
from gamehost.core.turns import Hint
from gamehost.terminal.coach.scenes import Scenes
from gamehost.terminal.coach.verdicts import answer_lines, move_lines
from gamehost.terminal.coach.view import Choice, CoachView, Heading

GIVE_UP = Choice("answer", "tab", "answer")
PLAY_ON = Choice("play", "p", "play on")


class Verdict(NamedTuple):
    """What is said of a move. It has no grade if none was chosen, or the adviser gave no value."""

    lines: list[Text]
    best: str
    chosen: str | None
    grade: Grade | None


def judge(hint: Hint, number: int, answer: Choice | str, scale: float) -> Verdict:
    best = hint.moves[0][0]
    if isinstance(answer, Choice):
        return Verdict(answer_lines(best, hint.reason), best, None, None)
    if (rated := rate(hint, number, answer)) is None:
        lines = [Text("The adviser does not rate that move."), *answer_lines(best, hint.reason)]
        return Verdict(lines, best, answer, None)
    grade = rated.grade(scale)
    return Verdict(move_lines(rated, grade, hint.unit, "You chose"), best, answer, grade)


def show_verdict(
    view: CoachView,
    heading: Heading,
    scenes: Scenes,
    number: int,
    verdict: Verdict,
    choices: Sequence[Choice],
) -> Choice:
    """The best move is marked on the table, and Tab changes between it and the person's own."""
    marked, other = verdict.best, verdict.chosen or verdict.best
    while True:
        is_best = marked == verdict.best
        compare = Choice("", "tab", "mark yours" if is_best else "mark best")
        offered = [*choices[:-1], *([compare] if other != marked else []), choices[-1]]
        choice = view.explain(heading, scenes.before(number), verdict.lines, offered, marked)
        if choice != compare:
            return choice
        marked, other = other, marked
