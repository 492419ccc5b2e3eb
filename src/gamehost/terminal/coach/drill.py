"""`play --drill`: ten questions at a time."""

from contextlib import suppress
from functools import partial

from rich.text import Text

from gamehost.coach.candidates import spoken
from gamehost.coach.drills import Drill, DrillQuestion
from gamehost.coach.grading import ROUGH_CAVEAT, is_rough
from gamehost.core.errors import GamehostError
from gamehost.core.game import Game, title_of
from gamehost.core.text import printable
from gamehost.records.playback import open_playback
from gamehost.terminal.coach.questions import GIVE_UP, judge, show_verdict
from gamehost.terminal.coach.review import review_with_progress
from gamehost.terminal.coach.view import Choice, Heading, Stopped
from gamehost.terminal.frontend import Frontend
from gamehost.widgets.layout import ACCENT, FAINT

_QUESTIONS = 10
_STOP = Choice("stop", "escape", "stop")
# They have no words, since in plain mode the next question follows an answer at once.
_AFTER_ANSWER = (Choice("", "enter right space", "next"), Choice("", "escape", "stop"))
_MORE = Choice("more", "n", "ten more")
_LEAVE = Choice("leave", "enter escape", "leave")


class DrillSession:
    """Asks a person one game's drills until they stop."""

    def __init__(self, frontend: Frontend, name: str, game: type[Game]) -> None:
        self._frontend = frontend
        self._view = frontend.questions
        self._drill = Drill(name, game)
        self._title = f"{title_of(name, game)} · drill"
        self._answers: list[bool] = []
        self._has_warned = False

    def run(self) -> None:
        with suppress(Stopped):
            for path, seat in self._drill.unreviewed():
                with suppress(GamehostError):  # `stats` and `review` name damaged records
                    playback = open_playback(path, self._frontend.warn)
                    review_with_progress(self._frontend, playback, seat)
        try:
            while self._ask_ten() and self._offer_more():
                pass
        except Stopped:
            pass
        finally:
            if self._answers:
                self._frontend.say(f"{self._score()}.")

    def _ask_ten(self) -> bool:
        """False if the person stopped."""
        for count in range(1, _QUESTIONS + 1):
            heading = Heading(self._title, f"Question {count} of {_QUESTIONS}")
            waiting = partial(self._view.progress, heading, "Finding a position", None)
            waiting()
            if not self._ask(heading, self._drill.next_question(waiting)):
                return False
        return True

    def _ask(self, heading: Heading, question: DrillQuestion) -> bool:
        view, position = self._view, question.position
        scenes = view.scenes(*position)
        origin = "From one of your games. " if question.played else ""
        prompt = f"{'Once more. ' if question.is_repeat else origin}What is best?"
        answer = view.ask_move(heading, scenes.before(position.number), prompt, [GIVE_UP, _STOP])
        if answer == _STOP:
            return False
        verdict = judge(question.hint, position, answer, question.source.scale)
        is_right = verdict.grade in ("best", "good")
        if verdict.grade or not verdict.chosen:  # a move that is not rated is left out of the score
            self._answers.append(is_right)
        try:
            self._drill.answer(question, is_right, verdict.chosen)
        except OSError as error:
            if not self._has_warned:
                self._frontend.warn(f"Drills cannot be saved: {error.strerror}.")
            self._has_warned = True
        if question.played:
            played = printable(spoken(question.hint, question.played))
            verdict.notes.lines.append(Text(f"In the game: {played}", FAINT))
        if is_rough(position.setup) and not is_right:
            verdict.notes.lines.append(Text(ROUGH_CAVEAT, FAINT))
        choice = show_verdict(self._frontend, heading, scenes, position, verdict, _AFTER_ANSWER)
        return choice == _AFTER_ANSWER[0]

    def _offer_more(self) -> bool:
        lines = [Text(self._score(), ACCENT)]
        if not all(self._answers):
            lines += [Text(), Text("Those that you missed will come back in a later drill.")]
        return self._view.page(Heading(self._title), lines, [_MORE, _LEAVE]) == _MORE

    def _score(self) -> str:
        return f"Drill: {sum(self._answers)} right of {len(self._answers)}"
