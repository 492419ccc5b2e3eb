"""A game's review: its summary, and then its mistakes one by one, on the game's own screen."""

from gamehost.coach.grading import RatedMove
from gamehost.coach.position import GameSoFar, moves_in
from gamehost.coach.review import Review
from gamehost.coach.store import stored_review
from gamehost.core.text import counted
from gamehost.records.playback import Playback
from gamehost.records.player_stats import shown_name
from gamehost.terminal.coach.practice import play_on
from gamehost.terminal.coach.questions import GIVE_UP, PLAY_ON, Verdict, judge, show_verdict
from gamehost.terminal.coach.verdicts import move_notes, summary_lines
from gamehost.terminal.coach.view import Chart, Choice, CoachView, Heading
from gamehost.terminal.frontend import Frontend
from gamehost.terminal.model.scenes import Scenes

_MISTAKES = Choice("mistakes", "enter right space", "mistakes")
_WORST_FIRST = Choice("worst", "down", "worst first")
_TRY_ALL = Choice("try", "a", "try them again")
_LEAVE = Choice("leave", "escape", "leave")

_NEXT = Choice("next", "right enter space", "next")
_BACK = Choice("back", "left backspace", "back")
_TRY = Choice("try", "a", "try again")
_SUMMARY = Choice("summary", "escape", "summary")


def review_with_progress(view: CoachView, playback: Playback, seat: int) -> Review:
    """Raises `Stopped` if the person will not wait."""
    heading, total = Heading(f"{playback.setup.title} · review"), len(moves_in(playback.record))
    return stored_review(
        playback, seat, lambda done: view.progress(heading, "Reviewing", done / total)
    )


class ReviewTour:
    """Takes a person through one seat's review."""

    def __init__(
        self, frontend: Frontend, view: CoachView, playback: Playback, seat: int, may_play_on: bool
    ) -> None:
        self._frontend = frontend
        self._view = view
        self._setup = setup = playback.setup
        self._title = f"{setup.title} · review"
        self._moves = moves_in(playback.record)
        self._review = review_with_progress(view, playback, seat)
        self._scenes = Scenes(setup, self._moves, seat, view.is_plain)
        self._choices = [_NEXT, _BACK, _TRY, *([PLAY_ON] if may_play_on else []), _SUMMARY]

    def run(self) -> None:
        review = self._review
        errors = review.errors()
        name = shown_name(self._setup.players[review.seat])
        heading = Heading(
            self._title, f"{name}, {counted(review.made, 'move')}".removeprefix("you, ")
        )
        chart = Chart(
            review.course_title, review.course, ["best", *map(review.grade, review.moves)]
        )
        lines = summary_lines(review, self._view.is_plain)
        if not errors:
            self._view.page(heading, lines, [_LEAVE._replace(keys="enter escape")], chart)
            return
        choices = [_MISTAKES, _WORST_FIRST, _TRY_ALL, _LEAVE]
        while (choice := self._view.page(heading, lines, choices, chart)) != _LEAVE:
            by_cost = sorted(errors, key=lambda move: -move.loss)
            self._go_through(by_cost if choice == _WORST_FIRST else errors, choice == _TRY_ALL)

    def _go_through(self, errors: list[RatedMove], asks_first: bool) -> None:
        place = 0
        while 0 <= place < len(errors):
            heading = Heading(
                self._title, f"{place + 1} of {len(errors)}, move {errors[place].number}"
            )
            choice = self._visit(heading, errors[place], asks_first)
            if choice == _SUMMARY:
                return
            place += 1 if choice == _NEXT else -1

    def _visit(self, heading: Heading, move: RatedMove, is_asked: bool) -> Choice:
        """Stay with one mistake until the person goes on, back or to the summary."""
        review, view = self._review, self._view
        position = GameSoFar(self._setup, self._moves[: move.number - 1], review.seat)
        grade = review.grade(move)
        notes = move_notes(move, grade, review.unit, "You played")
        verdict = as_played = Verdict(notes, move.best, move.played, grade)
        while True:
            if is_asked:
                prompt = f"You played {move.played}. Find a better move."
                scene = self._scenes.before(move.number)
                answer = view.ask_move(heading, scene, prompt, [GIVE_UP, _SUMMARY])
                if isinstance(answer, str):
                    verdict = judge(position.hint(), move.number, answer, review.scale)
                elif answer == _SUMMARY:
                    return answer
                else:
                    verdict = as_played
            choice = show_verdict(view, heading, self._scenes, move.number, verdict, self._choices)
            if choice == PLAY_ON:
                play_on(self._frontend, position)
            elif choice != _TRY:
                return choice
            is_asked = choice == _TRY
