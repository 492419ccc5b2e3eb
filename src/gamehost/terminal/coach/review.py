"""A game's review: its summary, and then its moves one by one, on the game's own screen."""

from gamehost.coach.grading import ERROR_GRADES
from gamehost.coach.position import GameSoFar, moves_in
from gamehost.coach.review import Review
from gamehost.coach.store import stored_review
from gamehost.core.text import counted, printable
from gamehost.records.playback import Playback
from gamehost.records.player_stats import shown_name
from gamehost.terminal.coach.practice import play_on
from gamehost.terminal.coach.questions import GIVE_UP, PLAY_ON, Verdict, judge, show_verdict
from gamehost.terminal.coach.verdicts import answer_notes, course_chart, move_notes, summary_lines
from gamehost.terminal.coach.view import Choice, Heading
from gamehost.terminal.frontend import Frontend

_MISTAKES = Choice("mistakes", "enter right space", "mistakes")
_WORST_FIRST = Choice("worst", "down", "worst first")
_ALL = Choice("all", "m", "all moves")
_TRY_ALL = Choice("try", "a", "try again")
_LEAVE = Choice("leave", "escape", "leave")

_NEXT = Choice("next", "right enter space", "next")
_BACK = Choice("back", "left backspace", "back")
_TRY = Choice("try", "a", "retry")
_SUMMARY = Choice("summary", "escape", "summary")


def review_with_progress(frontend: Frontend, playback: Playback, seat: int) -> Review:
    """Raises `Stopped` if the person will not wait."""
    heading, total = Heading(f"{playback.setup.title} · review"), len(moves_in(playback.record))
    return stored_review(
        playback, seat, lambda done: frontend.questions.progress(heading, "Reviewing", done / total)
    )


class ReviewTour:
    """Takes a person through one seat's review."""

    def __init__(self, frontend: Frontend, playback: Playback, seat: int, is_open: bool) -> None:
        """Unless the game `is_open`, nothing may give away its hidden cards or its luck to come."""
        self._frontend = frontend
        self._setup = setup = playback.setup
        self._title = f"{setup.title} · review"
        self._moves = moves_in(playback.record)
        self._review = review_with_progress(frontend, playback, seat)
        self._rated = {move.number: move for move in self._review.moves}
        self._scenes = frontend.questions.scenes(setup, self._moves, seat)
        self._is_open = is_open

    def run(self) -> None:
        review = self._review
        name = shown_name(self._setup.players[review.seat])
        heading = Heading(
            self._title, f"{name}, {counted(len(review.made), 'move')}".removeprefix("you, ")
        )
        chart = course_chart(review)
        lines = summary_lines(review, self._frontend.is_plain, self._is_open)
        errors = [move.number for move in review.errors()]
        by_cost = sorted(errors, key=lambda number: -self._rated[number].loss)
        ways = {_MISTAKES: errors, _WORST_FIRST: by_cost, _ALL: review.made, _TRY_ALL: errors}
        choices = [way for way in ways if ways[way]]
        choices.append(_LEAVE if errors else _LEAVE._replace(keys="enter escape"))
        while (choice := self._frontend.questions.page(heading, lines, choices, chart)) in ways:
            self._go_through(ways[choice], choice == _TRY_ALL)

    def _go_through(self, numbers: list[int], asks_first: bool) -> None:
        place = 0
        while 0 <= place < len(numbers):
            heading = Heading(self._title, f"{place + 1} of {len(numbers)}, move {numbers[place]}")
            choice = self._visit(heading, numbers[place], asks_first)
            if choice == _SUMMARY:
                return
            place += 1 if choice == _NEXT else -1

    def _visit(self, heading: Heading, number: int, is_asked: bool) -> Choice:
        """Stay with one move until the person goes on, back or to the summary."""
        review, frontend, move = self._review, self._frontend, self._rated.get(number)
        position = GameSoFar(self._setup, self._moves[: number - 1], review.seat)
        verdict = as_played = self._as_played(number)
        choices = [_NEXT, _BACK, *[_TRY] * bool(move), *[PLAY_ON] * self._is_open, _SUMMARY]
        while True:
            if is_asked and move:
                task = "Find a better move." if as_played.grade in ERROR_GRADES else "Choose again."
                prompt = printable(f"You played: {move.played_words}. {task}")
                scene = self._scenes.before(number)
                answer = frontend.questions.ask_move(heading, scene, prompt, [GIVE_UP, _SUMMARY])
                if isinstance(answer, str):
                    verdict = judge(position.hint(), position, answer, review.scale)
                elif answer == _SUMMARY:
                    return answer
                else:
                    verdict = as_played
            choice = show_verdict(frontend, heading, self._scenes, position, verdict, choices)
            if choice == PLAY_ON:
                play_on(frontend, position)
            elif choice != _TRY:
                return choice
            is_asked = choice == _TRY

    def _as_played(self, number: int) -> Verdict:
        review, played = self._review, self._moves[number - 1]
        if move := self._rated.get(number):
            grade = review.grade(move)
            return Verdict(move_notes(move, grade, "You played"), move.best, played, grade)
        why = "The adviser did not rate it." if number in review.unrated else "There was no other."
        return Verdict(answer_notes(played, why, "You played:"), played, played, None, False)
