"""Choosing a move afresh, and then seeing the answer: for "try again" and for drills."""

from collections.abc import Sequence
from typing import NamedTuple

from gamehost.coach.candidates import candidates
from gamehost.coach.grading import Grade, is_rough, rate
from gamehost.coach.position import GameSoFar
from gamehost.core.advice import Hint
from gamehost.terminal.coach.verdicts import answer_notes, move_notes
from gamehost.terminal.coach.view import Choice, Heading, Notes
from gamehost.terminal.frontend import Frontend
from gamehost.terminal.model.scenes import Scenes

GIVE_UP = Choice("answer", "tab", "answer")
PLAY_ON = Choice("play", "p", "play on")
_CANDIDATES = Choice("candidates", "c i", "compare")


class Verdict(NamedTuple):
    """What is said of a move. It has no grade if none was chosen, or the adviser gave no value."""

    notes: Notes
    best: str
    chosen: str | None
    grade: Grade | None
    has_hint: bool = True


def judge(hint: Hint, position: GameSoFar, answer: Choice | str, scale: float) -> Verdict:
    best, words = hint.moves[0][0], candidates(hint)[0].words
    if isinstance(answer, Choice):
        return Verdict(answer_notes(words, hint.reason, "The answer:"), best, None, None)
    if (rated := rate(hint, position.number, answer, is_rough(position.setup))) is None:
        notes = answer_notes(words, hint.reason, "The adviser does not rate that move. Its own:")
        return Verdict(notes, best, answer, None)
    grade = rated.grade(scale)
    return Verdict(move_notes(rated, grade, "You chose"), best, answer, grade)


def show_verdict(
    frontend: Frontend,
    heading: Heading,
    scenes: Scenes,
    position: GameSoFar,
    verdict: Verdict,
    choices: Sequence[Choice],
) -> Choice:
    """The best move is marked on the table, and Tab changes between it and the person's own."""
    marked, other = verdict.best, verdict.chosen or verdict.best
    while True:
        compare = Choice("", "tab", "mark yours" if marked == verdict.best else "mark best")
        # Where plain mode does not stop to ask, it must not do so for the table either.
        table = _CANDIDATES if choices[0].word else _CANDIDATES._replace(word="")
        extras = [*[table] * verdict.has_hint, *[compare] * (other != marked)]
        offered = [*choices[:-1], *extras, choices[-1]]
        scene = scenes.before(position.number)
        choice = frontend.questions.explain(heading, scene, verdict.notes, offered, marked)
        if choice == compare:
            marked, other = other, marked
        elif choice == table:
            frontend.questions.compare(heading, scene, position.hint(), verdict.chosen)
        else:
            return choice
