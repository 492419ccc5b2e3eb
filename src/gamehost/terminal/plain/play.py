"""Playing line by line, in words: for pipes, dumb terminals and screen readers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TextIO

from gamehost.core.errors import IllegalMove, NoHint
from gamehost.core.limits import MAX_MOVE_CHARS
from gamehost.core.text import printable
from gamehost.registry.listings import full_rules
from gamehost.terminal.model.live_game import LiveGame
from gamehost.terminal.model.phrases import hint_words, result_words
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.signals import Leave, leave_if_asked

_MOST_SPELLED_OUT = 13  # moves with one verb
_LONGEST_LINE = 4 * MAX_MOVE_CHARS
_BLANK_LINES = 100  # enough to push a hand off the screen
_HELP = """\
Type a move and press Enter. You can also type:
  moves   every move that you can make now
  look    the position again
  hint    the best move, if the game gives hints
  rules   the rules
  talk    table talk off and on
  quit    leave; gamehost play --resume goes on from here"""


class Dialogue:
    """Lines out and lines in. When either stream ends, so does the conversation."""

    def __init__(self, stdin: TextIO, stdout: TextIO) -> None:
        self.is_live = stdin.isatty()
        self._stdin = stdin
        self._stdout = stdout

    def say(self, text: str, end: str = "\n") -> None:
        try:
            self._stdout.write(printable(text, keep="\n") + end)
            self._stdout.flush()
        except OSError:
            raise Leave from None

    def ask(self, prompt: str) -> str:
        """A line that is too long is cut, still too long for a move, and never held whole."""
        self.say(prompt, end=" " if self.is_live else "\n")
        try:
            text = rest = self._stdin.readline(_LONGEST_LINE)
            while rest and not rest.endswith("\n") and len(rest) == _LONGEST_LINE:
                rest = self._stdin.readline(_LONGEST_LINE)
        except OSError:
            raise Leave from None
        except KeyboardInterrupt:
            self._end_prompt()
            raise
        if not text:
            self._end_prompt()
            raise Leave
        return text.strip().removeprefix(":")

    def tell(self, feed: SeatFeed) -> None:
        """Say all that this seat has not heard yet."""
        feed.catch_up()
        if entries := feed.log[feed.read :]:
            self.say("\n".join(entry.plain for entry in entries))
        feed.log.clear()
        feed.mark_read()

    def describe(self, feed: SeatFeed) -> None:
        self.tell(feed)
        summary = feed.ask(lambda screen: str(screen.summary()))
        self.tell(feed)  # a screen that failed just now says so
        self.say(summary)

    def _end_prompt(self) -> None:
        if self.is_live:
            with suppress(Leave):
                self.say("")


def play_plainly(dialogue: Dialogue, settings: Settings, game: LiveGame) -> None:
    audience = game.audience
    names = ", ".join(map(game.first_feed().name, range(game.table.seats)))
    help_note = "" if audience.is_watching else " Type help for help."
    dialogue.say(f"{game.setup.title}. Players: {names}.{help_note}")
    feed, holder = game.first_feed(), None
    while game.loop.outcome is None:
        feed.talk = settings.now.talk
        if holder or not audience.has_secrets:
            dialogue.tell(feed)
        if (person := game.person_to_move()) is None:
            game.step()
            continue
        person.talk = settings.now.talk
        if audience.has_secrets and person is not holder:
            _pass_to(dialogue, person.name(person.seat))
        elif person is not feed:  # it has all been said already
            person.catch_up()
            person.mark_read()
        feed = holder = person
        _take_turn(dialogue, settings, game, person)
    dialogue.describe(feed)
    dialogue.say(result_words(feed, game.loop.outcome))


def _pass_to(dialogue: Dialogue, name: str) -> None:
    if dialogue.is_live:
        dialogue.ask("\n" * _BLANK_LINES + f"Pass to {name}, then press Enter.")
    else:
        dialogue.say(f"Pass to {name}.")


def _take_turn(dialogue: Dialogue, settings: Settings, game: LiveGame, person: SeatFeed) -> None:
    legal, forms = game.table.legal, game.table.forms()
    dialogue.tell(person)
    person.offer(legal)
    dialogue.describe(person)
    dialogue.say(f"Moves: {', '.join(forms) or _in_brief(legal)}.")
    name = person.name(person.seat)
    while True:
        text = dialogue.ask("Your move:" if name == "You" else f"{name}, your move:")
        word = "a move" if text in legal else text.lower()
        leave_if_asked(word)
        try:
            match word:
                case "":
                    pass
                case "help" | "?":
                    dialogue.say(_HELP)
                case "moves":
                    dialogue.say(", ".join([*forms, *legal]))
                case "look":
                    dialogue.describe(person)
                case "rules":
                    dialogue.say(full_rules(game.setup.game))
                case "hint":
                    dialogue.say(hint_words(game.hint()))
                case "talk":
                    settings.change(talk=not settings.now.talk)
                    dialogue.say(f"Table talk is {'on' if settings.now.talk else 'off'}.")
                case _:
                    return game.play(text)
        except (IllegalMove, NoHint) as refusal:
            dialogue.say(str(refusal))


def _in_brief(legal: Sequence[str]) -> str:
    by_verb: dict[str, list[str]] = {}
    for move in legal:
        by_verb.setdefault(move.partition(" ")[0], []).append(move)
    parts = [_one_verb_in_brief(verb, moves) for verb, moves in by_verb.items()]
    return ", ".join(parts[:20]) + (" and more; type moves for all" if len(parts) > 20 else "")


def _one_verb_in_brief(verb: str, moves: list[str]) -> str:
    first = moves[0].removeprefix(f"{verb} ")
    if len(moves) > 3 and first.isdecimal():
        numbers = range(int(first), int(first) + len(moves))
        if moves == [f"{verb} {number}" for number in numbers]:
            return f"{moves[0]} to {moves[-1]}"
    if len(moves) <= _MOST_SPELLED_OUT:
        return ", ".join(moves)
    return f"{moves[0]}, {moves[-1]} and {len(moves) - 2} more like them"
