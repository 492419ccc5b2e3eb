"""What a menu asks before a game, whether by keys or line by line."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, get_args

from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.game import Game, default_seats, title_of
from gamehost.core.options import (
    Options,
    OptionSpec,
    option_specs,
    parse_assignments,
    settle_options,
)
from gamehost.core.parts import default_bot_of, member_of
from gamehost.core.setup import check_seats
from gamehost.core.text import quoted
from gamehost.registry.catalog import bot_names, find_bot_name
from gamehost.registry.player_specs import parse_player
from gamehost.terminal.model.settings import Choices

_NAME_HELP = "One word, for the table and the stats"
_LONGEST_LABEL = 44


@dataclass(eq=False)
class Question:
    """Its answer is one of `choices`, or typed if there are none."""

    label: str
    help: str
    answer: str
    choices: list[str] = field(default_factory=list)
    spec: OptionSpec | None = None

    def step(self, by: int) -> None:
        if self.choices:
            place = self.choices.index(self.answer) if self.answer in self.choices else -by
            self.answer = self.choices[(place + by) % len(self.choices)]
        elif self.spec and (self.answer == "none" or re.fullmatch(r"-?\d{1,18}", self.answer)):
            self.answer = _stepped(self.spec, self.answer, by)

    def meaning(self) -> str:
        """What the help says of this very answer, as in "0: never"."""
        found = re.search(rf"(?:^|; ){re.escape(self.answer)}: ([^;]+)", self.help)
        return found[1] if found else ""


class GameForm:
    """A game, with its players and options as the command line would give them."""

    def __init__(
        self, name: str, game: type[Game], last: Choices | None = None, with_guests: bool = False
    ) -> None:
        """From the `last` answers, if they still make a game.

        With none it is for a pipe, which is asked for no names and for every option, as they stand.
        """
        self.name = name
        self.title = title_of(name, game)
        self._game = game
        self._last = last
        rivals = [str(seats - 1) for seats in range(game.min_players, game.max_players + 1)]
        label = "Partners" if game.cooperative else "Opponents"
        self._others = Question(
            label, "How many play with you", str(default_seats(game) - 1), rivals
        )
        bots = bot_names(name, game)
        self._level = Question("Level", "The computer's way of playing", default_bot_of(game), bots)
        friends = [str(count) for count in range(game.max_players)]
        self._friends = Question("Friends", "How many share this keyboard with you", "0", friends)
        self._friend_kind = "guest" if with_guests else "human"
        if with_guests:
            self._friends = Question("Guests", "How many people join by a link", "1", friends[1:])
        self._options = [_question(spec) for spec in option_specs(game.Options).values()]
        short = member_of(game, "short_options") or {}
        self._length = [each for each in self._options if _key(each) in short]
        self._more = Question("More", "The game's other settings", "no", ["no", "yes"])
        for question in self._options if last else ():
            _word_for_a_player(question, short)
        table = (self._others, self._level, self._friends) if game.max_players > 1 else ()
        self._table = [each for each in table if len(each.choices) > 1]
        names = dict(enumerate(last.names if last else ()))
        self._names = [
            Question(f"Friend {n}" if n else "Your name", _NAME_HELP, names.get(n, ""))
            for n in range(game.max_players if last else 0)
        ]
        self._usual = self._answers()
        self._recall(last.answers.get(name, {}) if last else {})
        changed = {key for key, _ in self._answers().items() - self._usual.items()}
        if changed & (option_specs(game.Options).keys() - short.keys()):
            self._more.answer = "yes"  # so that nothing unusual is out of sight

    @property
    def questions(self) -> list[Question]:
        friends = int(self._friends.answer) if self._friends.answer in self._friends.choices else 0
        if not self._last:
            return [*self._table, *self._options]
        has_bots = str(friends) != self._others.answer
        table = [each for each in (self._others, self._friends) if each in self._table]
        level = [self._level] * (has_bots and self._level in self._table)
        rest = [each for each in self._options if each not in self._length]
        more = [self._more, *rest * self._more.answer.lower().startswith("y")] if rest else []
        names = self._names[1 : friends + 1]
        return [*table, *names, *level, *self._length, *self._names[:1], *more]

    def shown(self, question: Question) -> str:
        """Its answer as it will take effect: an option left at none has the game's own value."""
        if question.spec is None or question.answer != "none":
            return question.answer or "no name" * (question.help == _NAME_HELP)
        with suppress(GamehostError):
            if (value := getattr(self.check(), question.spec.name)) is not None:
                return _spelled(value)
        return question.meaning() or "not set"

    def step(self, question: Question, by: int) -> None:
        if question.answer == "none" and (shown := self.shown(question)).isdecimal():
            question.answer = shown
        question.step(by)

    def players(self) -> list[str]:
        others, friends = _count(self._others), _count(self._friends)
        check_seats(self.name, self._game, others + 1)
        if friends > others:
            raise UsageError(f"There are more friends than {self._others.label.lower()}.")
        given = dict(enumerate(question.answer.strip() for question in self._names))
        names = [given.get(n) or f"Player{n + 1}" * bool(friends) for n in range(friends + 1)]
        if bad := [name for name in names if not re.fullmatch(r"[\w.#-]*", name)]:
            raise UsageError(f"A name is one word, not {quoted(bad[0])}.")
        level = find_bot_name(self.name, self._game, self._level.answer)
        own = f"{names[0]}=human" if names[0] else "human"
        joining = [f"{name}={self._friend_kind}" for name in names[1:]]
        return [own, *joining, *[level] * (others - friends)]

    def to_remember(self) -> dict[str, Any]:
        """Changes for `Settings`."""
        last = self._last or Choices()
        changed = dict(self._answers().items() - self._usual.items())
        names = [question.answer.strip() for question in self._names]
        return {
            "last_game": self.name,
            "names": names + last.names[len(names) :],
            "answers": last.answers | {self.name: changed},
        }

    def options(self) -> list[str]:
        return [
            f"{each.spec.name}={each.answer}"
            for each in self._options
            if each.spec and each.answer != _spelled(each.spec.default)
        ]

    def check(self) -> Options:
        """The settled options. Raises `UsageError` if the answers make no game."""
        declared = self._game.Options
        players = [parse_player(text, self.name, self._game) for text in self.players()]
        return settle_options(declared, parse_assignments(declared, self.options()), len(players))

    def _answers(self) -> dict[str, str]:
        return {_key(question): question.answer for question in [*self._table, *self._options]}

    def _recall(self, answers: Mapping[str, str]) -> None:
        for attempt in (answers, self._usual):
            for question in [*self._table, *self._options]:
                question.answer = attempt.get(_key(question), question.answer)
            with suppress(GamehostError):
                self.check()
                return


def _key(question: Question) -> str:
    return question.spec.name if question.spec else question.label


def _question(spec: OptionSpec) -> Question:
    choices = ["true", "false"] if spec.type is bool else spec.choices()
    label = spec.name.replace("_", " ").capitalize()
    return Question(label, spec.help, _spelled(spec.default), choices, spec)


def _word_for_a_player(question: Question, short: Mapping[str, Any]) -> None:
    """Its help makes a better label than its name does. A short game is offered first."""
    meaning, _, special = question.help.partition("; ")
    if 0 < len(meaning) <= _LONGEST_LABEL:
        question.label, question.help = meaning, special
    if _key(question) in short and question.answer != "none":
        question.help = "; ".join(
            filter(None, [f"A full game has {question.answer}", question.help])
        )
        question.answer = _spelled(short[_key(question)])


def _spelled(value: object) -> str:
    return value if isinstance(value, str) else str(value).lower()


def _stepped(spec: OptionSpec, answer: str, by: int) -> str:
    """Below the least comes none, where the option allows it."""
    least = int(spec.least or 0)
    if answer == "none":
        return str(least) if by > 0 else answer
    value = int(answer) + by
    if spec.least is not None and value < least:
        return "none" if type(None) in get_args(spec.type) else answer
    return answer if spec.most is not None and value > spec.most else str(value)


def _count(question: Question) -> int:
    if question.answer not in question.choices:
        least, most = question.choices[0], question.choices[-1]
        raise UsageError(f"{question.label} must be a number from {least} to {most}.")
    return int(question.answer)
