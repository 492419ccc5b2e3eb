"""Poker's screen: its keys, and what it remembers of a hand."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from gamehost import Event, IllegalMove
from gamehost.widgets import WAIT, Key, Screen
from gamehost_poker import screen_parts as parts
from gamehost_poker import screen_words as words
from gamehost_poker.hands import in_order
from gamehost_poker.options import PokerOptions
from gamehost_poker.types import PokerView

_FOLD_SECONDS, _OWN_FOLD_SECONDS = 1.0, 0.3
_NICKNAMES = ("Doc", "Kit")
_RANKING = parts.ranking()


class PokerScreen(Screen):
    background = "#005f00"
    intro = words.INTRO
    first_tips = words.TIPS
    wait_help = "deal"

    view: PokerView
    options: PokerOptions

    def setup(self) -> None:
        if len(self.unnamed_bots) == 1:  # two bots are better told apart by their own names
            self.names[self.unnamed_bots[0]] = next(n for n in _NICKNAMES if n not in self.names)
        self.hand = parts.Hand(0, self.view["dealer"], self.view["limit"], self.view["stacks"])
        self.cut: Event | None = None
        self.begin_turn()

    def begin_turn(self) -> None:
        self.sizes = [int(move.split()[1]) for move in self.legal if move[:3] in ("bet", "rai")]
        self.amount = max(self.sizes, default=0)
        self.digits = ""
        self.is_adjusted = False
        self.marked: set[int] = set()

    def point_at(self, move: str) -> None:
        verb, *rest = move.split()
        self.marked = {place for place, card in enumerate(self._held()) if card in rest}
        if verb in ("bet", "raise"):
            self.amount, self.digits, self.is_adjusted = int(rest[0]), "", True

    def see(self, event: Event) -> None:
        if event["type"] == "cut":
            self.cut = event
        elif event["type"] == "deal":
            self.cut = None
            self.hand = parts.Hand.dealt(event)
        elif event["type"] == "offer":
            hand = self.hand
            self.hand = parts.Hand(hand.number + 1, 1 - hand.dealer, hand.limit, hand.stacks)
        else:
            self.hand.see(event, self.names)
            self.bell |= self.hand.is_shown and event.get("winners") == [self.seat]

    def describe(self, event: Event) -> str | Text | None:
        return words.describe(self, event)

    def pause(self, event: Event) -> float:
        if event["type"] == "cut":
            return WAIT if event["dealer"] is not None else _FOLD_SECONDS
        if event["type"] == "pot" and self.hand.is_shown:
            return WAIT
        if event["type"] == "pot":
            is_news = self.revealed or event["winners"] == [self.seat]
            return _FOLD_SECONDS if is_news else _OWN_FOLD_SECONDS
        return 0

    def summary(self) -> str:
        return words.summary(self, self.view)

    def draw(self, width: int, height: int) -> RenderableType:
        if self.cut:
            return parts.cut(self.cut, self.names, self.seat)
        if not self.hand.pot:
            return parts.offer(self.hand, self.names, self.seat)
        return parts.table(
            self.hand,
            self.names,
            self.seat,
            hands=self.options.hands,
            marked=self.marked if "stand" in self.legal else None,
            prompt=self._prompt(),
            small=height < 19 or width < 39,
            is_last=self.over,
        )

    def keys(self) -> Sequence[Key]:
        ranking = Key("k", "ranks", _RANKING)
        if "accept" in self.legal:
            return [Key("y", "yes, double it", "accept"), Key("n", "no", "decline"), ranking]
        if "stand" in self.legal:
            marked = {self._held()[place] for place in self.marked}
            thrown = [card for card in self.view["hand"] if card in marked]
            draw = f"draw {len(thrown)}" if thrown else "stand pat"
            return [
                Key("1 2 3 4 5", "mark to throw", self._mark),
                Key("enter", draw, " ".join(["draw", *thrown]) if thrown else "stand"),
                Key("escape", "unmark" if thrown else "", lambda _: self.marked.clear()),
                ranking,
            ]
        return [*self._betting_keys(), ranking] if self.legal else [ranking]

    def on_tap(self, name: str) -> None:
        """A card is tapped by its key, and the slider gives a size."""
        if "stand" in self.legal and name in list("12345"):
            self._mark(name)
        elif name in map(str, self.sizes):
            self.point_at(f"{self._verb()} {name}")

    def _held(self) -> list[str]:
        return in_order(self.view["hand"])

    def _betting_keys(self) -> list[Key]:
        if to_call := self.view["to_call"]:
            keys = [Key("c", f"call ${to_call}", "call"), Key("f", "fold", "fold")]
        else:
            keys = [Key("c", "check", "check"), Key("f", "", _needless_fold)]
        wager = f"{self._verb()} {self.amount}"
        label = f"{self._verb()} ${self.amount}" if self.amount in self.sizes else ""
        keys.append(Key("b", label, wager))
        if len(self.sizes) > 1:
            least, most = self.sizes[0], self.sizes[-1]
            slider = least, min(max(self.amount, least), most), most
            keys += [
                Key("left right", "amount", self._nudge, slider),
                Key("up down", "", self._nudge),
                Key("0 1 2 3 4 5 6 7 8 9 backspace", "", self._type),
            ]
        return [*keys, Key("enter", "", wager)] if self.is_adjusted else keys

    def _verb(self) -> str:
        return "raise" if self.view["to_call"] else "bet"

    def _nudge(self, key: str) -> None:
        step = 1 if key in ("right", "up") else -1
        self.amount = min(max(self.amount + step, self.sizes[0]), self.sizes[-1])
        self.digits, self.is_adjusted = "", True

    def _type(self, key: str) -> None:
        """A size that is out of range is kept, so that the rules can say what is wrong."""
        longest = len(str(self.sizes[-1]))
        if key == "backspace":
            self.digits = self.digits[:-1]
        else:
            is_full = len(self.digits) >= longest or self.amount > self.sizes[-1]
            self.digits = key if is_full else self.digits + key
        self.amount, self.is_adjusted = int(self.digits or self.sizes[-1]), True

    def _mark(self, key: str) -> None:
        self.marked ^= {int(key) - 1}

    def _prompt(self) -> Text:
        if not (self.legal and self.sizes):
            return Text(" ")
        least, most = self.sizes[0], self.sizes[-1]
        if least == most:
            return Text(f"You can {self._verb()} ${most}")
        return Text(f"{self._verb().capitalize()}  ◂ ${self.amount} ▸  or type {least} to {most}")


def _needless_fold(key: str) -> None:
    raise IllegalMove("There is nothing to call, so C checks for free.")
