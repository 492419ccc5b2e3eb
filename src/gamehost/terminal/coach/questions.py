"""Choosing a move afresh, and then seeing the answer: for "try again" and for drills."""

from collections.abc import Sequence
from typing import NamedTuple

from gamehost.coach.grading import Grade, rate
from gamehost.core.turns import Hint
from gamehost.terminal.coach.verdicts import answer_notes, move_notes
from gamehost.terminal.coach.view import Choice, CoachView, Heading, Notes
from gamehost.terminal.model.scenes import Scenes

GIVE_UP = Choice("answer", "tab", "answer")
PLAY_ON = Choice("play", "p", "play on")


class Verdict(NamedTuple):
    """What is said of a move. It has no grade if none was chosen, or the adviser gave no value."""

    notes: Notes
    best: str
    chosen: str | None
    grade: Grade | None


def judge(hint: Hint, number: int, answer: Choice | str, scale: float) -> Verdict:
    best = hint.moves[0][0]
    if isinstance(answer, Choice):
        return Verdict(answer_notes(best, hint.reason, "The answer:"), best, None, None)
    if (rated := rate(hint, number, answer)) is None:
        notes = answer_notes(best, hint.reason, "The adviser does not rate that move. Its own:")
        return Verdict(notes, best, answer, None)
    grade = rated.grade(scale)
    return Verdict(move_notes(rated, grade, hint.unit, "You chose"), best, answer, grade)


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
        choice = view.explain(heading, scenes.before(number), verdict.notes, offered, marked)
        if choice != compare:
            return choice
        marked, other = other, marked
