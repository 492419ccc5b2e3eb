"""The coach line by line."""

from collections.abc import Sequence
from functools import partial
from time import monotonic

from rich.text import Text

from gamehost.core.advice import Hint
from gamehost.core.errors import IllegalMove
from gamehost.core.table import canonical_move
from gamehost.hosting.leaving import Leave, leave_if_asked
from gamehost.registry.listings import full_rules
from gamehost.terminal.coach.view import Chart, Choice, Heading, Notes
from gamehost.terminal.model.advice import candidate_lines
from gamehost.terminal.model.scenes import Scene, Scenes
from gamehost.terminal.plain.dialogue import Dialogue
from gamehost.terminal.plain.play import moves_in_brief

_PROGRESS_SECONDS = 3
_RECENT_ENTRIES = 8  # of the log, said before a position
_COURSE_POINTS = 7


class PlainView:
    """What `ScreenView` does, for pipes, dumb terminals and screen readers."""

    scenes = staticmethod(partial(Scenes, plain=True))

    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._quiet_until: float | None = None
        self._asked: Heading | None = None  # whose position has just been said
        self._has_read = False  # so its notes have been said too

    def progress(self, heading: Heading, doing: str, share: float | None) -> None:
        now = monotonic()
        if self._quiet_until is None:
            self._quiet_until = now + _PROGRESS_SECONDS
        elif now >= self._quiet_until and self._dialogue.is_live:
            self._quiet_until = now + _PROGRESS_SECONDS
            self._dialogue.say(f"{doing}{'' if share is None else f': {share:.0%}'}. Ctrl-C stops.")

    def page(
        self,
        heading: Heading,
        lines: Sequence[Text],
        choices: Sequence[Choice],
        chart: Chart | None = None,
    ) -> Choice:
        self._open(heading)
        self._say(lines)
        if chart and len(chart.values) > 1:
            last = len(chart.values) - 1
            places = sorted({round(n * last / (_COURSE_POINTS - 1)) for n in range(_COURSE_POINTS)})
            course = ", ".join(chart.spell(chart.values[place]) for place in places)
            self._dialogue.say(f"The course of the game, in {chart.title}: {course}.")
        return self._choose(choices)

    def explain(
        self,
        heading: Heading,
        scene: Scene,
        notes: Notes,
        choices: Sequence[Choice],
        marked: str,
    ) -> Choice:
        if self._asked != heading:
            self._describe(heading, scene)
        if not self._has_read:
            self._say(notes.lines)
        self._has_read = False
        return self._choose(choices)

    def compare(self, heading: Heading, scene: Scene, hint: Hint, own: str | None) -> None:
        self._dialogue.say("\n".join(candidate_lines(hint, own)))
        self._asked, self._has_read = heading, True

    def ask_move(
        self, heading: Heading, scene: Scene, prompt: str, choices: Sequence[Choice]
    ) -> Choice | str:
        dialogue, (feed, table) = self._dialogue, scene
        self._describe(heading, scene)
        self._asked = heading
        dialogue.say(f"{prompt}\nMoves: {moves_in_brief(table.legal, table.forms())}.")
        words = ", ".join(choice.word for choice in choices if choice.word)
        while True:
            text = dialogue.ask(f"Your move (or {words}):")
            word = "a move" if text in table.legal else text.lower()
            leave_if_asked(word)
            if choice := next((each for each in choices if word and each.word == word), None):
                return choice
            try:
                match word:
                    case "" | "help" | "?":
                        dialogue.say(f"Type a move, or moves, look, rules, {words} or quit.")
                    case "moves":
                        dialogue.say(", ".join([*table.forms(), *table.legal]))
                    case "look":
                        dialogue.say(feed.summary())
                    case "rules":
                        dialogue.say(full_rules(feed.info.game))
                    case _:
                        return canonical_move(table, text)
            except IllegalMove as refusal:
                dialogue.say(str(refusal))

    def _open(self, heading: Heading) -> None:
        self._quiet_until = None
        title = heading.title.replace(" ·", ",")
        self._dialogue.say(f"\n{'. '.join(filter(None, (title, heading.status)))}.")

    def _describe(self, heading: Heading, scene: Scene) -> None:
        self._open(heading)
        self._say(scene.feed.log[-_RECENT_ENTRIES:])
        self._dialogue.say(scene.feed.summary())

    def _say(self, lines: Sequence[Text]) -> None:
        for line in filter(None, lines):
            self._dialogue.say(" ".join(line.plain.split()))

    def _choose(self, choices: Sequence[Choice]) -> Choice:
        """A word may be cut short. An empty line is the choice that has the Enter key."""
        self._asked = None
        if not (offered := [choice for choice in choices if choice.word]):
            return choices[0]
        usual = next((choice for choice in offered if "enter" in choice.keys.split()), offered[0])
        words = [f"{each.word} (Enter)" if each is usual else each.word for each in offered]
        while True:
            text = self._dialogue.ask(f"Type {', '.join(words)} or quit:").lower()
            leave_if_asked(text)
            begun = [choice for choice in offered if choice.word.startswith(text)]
            if not text or len(begun) == 1:
                return begun[0] if text else usual
            if not self._dialogue.is_live:  # moves to spare, from a pipe that may never end
                raise Leave
