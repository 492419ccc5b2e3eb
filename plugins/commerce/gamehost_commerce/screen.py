"""Commerce's screen: its keys, its log and its words."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from gamehost import Event, IllegalMove
from gamehost.widgets import WAIT, Key, Screen, heading
from gamehost_commerce import screen_parts as parts
from gamehost_commerce.hands import NOTHING, hand_name, strength
from gamehost_commerce.options import CommerceOptions
from gamehost_commerce.types import CommerceView

_NICKNAMES = ("Ace", "Pip", "Tex", "Val")
_KNOCK = 3  # the box's place after the three cards
_MOVE_SECONDS = 0.45
_RANKING = parts.ranking()
_INTRO = """\
Make the best hand of three cards
  Three spare cards, the widow, lie face up.
  On your turn, swap one of your cards for one of them, or knock to stop.
  The second knock ends the hand, and the best cards win it.

Hands, best first
  Three of a rank. Three in a row in one suit.
  Three of a suit. Two of a suit. A pair alone is nothing.

W shows the ranking at any time. Win the most hands.
"""


class CommerceScreen(Screen):
    background = "#005f5f"
    intro = _INTRO
    first_tips = {
        "keep-hand": "As dealer, you may change your whole hand for the three cards on show.",
        "knock": "Collect one suit or one rank. Knock when you like your hand.",
    }
    must_read_log = True
    wait_help = "deal again"

    view: CommerceView
    options: CommerceOptions

    def setup(self) -> None:
        free = [name for name in _NICKNAMES if name not in self.names]
        for seat, name in zip(self.unnamed_bots[-len(free) :], free, strict=False):
            self.names[seat] = name
        self.showdown: Event | None = None
        self.dealer = self.view["dealer"]
        self.begin_turn()

    def begin_turn(self) -> None:
        self.box = 0
        self.leaving: int | None = None  # the place of the card chosen from the hand
        self.is_in_doubt = False  # about knocking with nothing
        self.pointed = ""  # the move of a hint or a review

    def point_at(self, move: str) -> None:
        self.begin_turn()
        self.pointed = move
        match move.split():
            case ["swap", given, taken]:
                self.leaving = self.view["hand"].index(given)
                self.box = self.view["widow"].index(taken)
            case ["knock"]:
                self.box, self.leaving = _KNOCK, None

    def see(self, event: Event) -> None:
        if event["type"] == "deal":
            self.showdown, self.dealer = None, event["dealer"]
        elif event["type"] == "showdown":
            self.showdown = event
            self.bell = event["winner"] == self.seat

    def describe(self, event: Event) -> str | Text | None:
        name = self.names[event.get("seat", 0)]
        match event["type"]:
            case "deal":
                dealt = f"Hand {event['hand_number']}. {self.names[self.dealer]} dealt."
                return heading(
                    dealt + f" The widow was {self.spell(*event['widow'])}." * self.plain
                )
            case "dealt" if self.plain:
                return f"{name} got {self.spell(*event['hand'])}."
            case "keep-hand":
                return f"{name} kept the hand."
            case "take-widow":
                took, gave = self.spell(*event["took"]), self.spell(*event["gave"])
                return f"{name} took the widow, {took}, and left {gave}."
            case "swap":
                return f"{name} took {self.spell(event['took'])}, left {self.spell(event['gave'])}."
            case "knock":
                return Text(f"{name} knocked.", "bold")
            case "showdown" if self.plain:
                shown = zip(self.names, event["hands"], event["names"], strict=True)
                lines = [
                    f"{who} showed {self.spell(*hand)}: {worth}." for who, hand, worth in shown
                ]
                return "\n".join([*lines, parts.verdict(event, self.names, self.dealer)])
            case "showdown":
                return Text(f"{self.names[event['winner']]} won the hand.", "bold")
        return None

    def pause(self, event: Event) -> float:
        if event["type"] == "showdown":
            return WAIT
        return 0 if event["type"] in ("deal", "dealt") else _MOVE_SECONDS

    def summary(self) -> str:
        view = self.view
        wins = ", ".join(
            f"{name} {won}" for name, won in zip(self.names, view["wins"], strict=True)
        )
        if self.over:
            return f"Hands won: {wins}."
        knocked = "".join(f" {self.names[seat]} knocked." for seat in view["knocked"])
        return (
            f"{self._title()}. Hands won: {wins}.{knocked}\n"
            f"Widow: {self._to_type(view['widow'])}.\n"
            f"Hand: {self._to_type(view['hand'])}. Worth: {hand_name(strength(view['hand']))}."
        )

    def draw(self, width: int, height: int) -> RenderableType:
        if self.showdown:
            title = "The last hand" if self.over else self._title()
            return parts.showdown(title, self.showdown, self.names, self.dealer, width, height)
        is_trading = "knock" in self.legal
        return parts.table(
            self._title(),
            parts.tally(self.view, self.names, self.revealed, width),
            self.view,
            "Your hand" if self.names[self.seat] == "You" else self.names[self.seat],
            box=self.box if is_trading else None,
            leaving=self.leaving if is_trading else None,
            dealers_choice=self.pointed if "keep-hand" in self.legal else "",
            prompt=self._prompt(),
            small=height < 19 + bool(self.revealed),
        )

    def keys(self) -> Sequence[Key]:
        return [*self._move_keys(), Key("w", "ranks", _RANKING)]

    def on_tap(self, name: str) -> str | None:
        row, _, place = name.partition(" ")
        if "knock" not in self.legal or name not in parts.TAPS:
            return None
        if row == "knock":
            return self._knock()
        if row == "widow" and self.leaving is None:
            raise IllegalMove("First pick the card that you will leave.")
        self.box, self.is_in_doubt = int(place), False
        if row == "widow":
            return self._swap()
        self.leaving = None if self.leaving == self.box else self.box
        return None

    def _move_keys(self) -> list[Key]:
        if self.is_in_doubt and self.legal:
            return [
                Key("y", "knock anyway", "knock"),
                Key("n escape", "keep trading", lambda _: self.begin_turn()),
            ]
        if "keep-hand" in self.legal:
            return [
                Key("up", "take the widow", "take-widow"),
                Key("down enter", "keep your hand", "keep-hand"),
            ]
        if not self.legal:
            return []
        keys = [Key("left right", "move", self._move_box), Key("1 2 3", "", self._pick_by_number)]
        if self.leaving is not None:
            back = Key("escape", "choose again", self._take_back)
            return [*keys, Key("enter", "take this card", self._swap()), back]
        knock = self._knock if strength(self.view["hand"]) == NOTHING else "knock"
        if self.box == _KNOCK:
            return [*keys, Key("enter", "knock", knock), Key("k", "", knock)]
        return [*keys, Key("enter", "leave this card", self._pick), Key("k", "knock", knock)]

    def _knock(self, key: str = "") -> str | None:
        if strength(self.view["hand"]) != NOTHING:
            return "knock"
        self.box, self.leaving, self.is_in_doubt = _KNOCK, None, True
        return None

    def _move_box(self, key: str) -> None:
        places = _KNOCK + (self.leaving is None)
        self.box = (self.box + (1 if key == "right" else -1)) % places

    def _pick_by_number(self, key: str) -> str | None:
        self.box = int(key) - 1
        return self._pick(key)

    def _pick(self, key: str) -> str | None:
        if self.leaving is not None:
            return self._swap()
        self.leaving = self.box
        return None

    def _swap(self) -> str:
        return f"swap {self.view['hand'][self.leaving or 0]} {self.view['widow'][self.box]}"

    def _take_back(self, key: str) -> None:
        self.box, self.leaving = self.leaving or 0, None

    def _prompt(self) -> str:
        view = self.view
        if "keep-hand" in self.legal:
            return "You deal: take the widow, or keep?"
        if not self.legal:
            return ""
        if self.is_in_doubt:
            return "You have nothing. Knock anyway?"
        if self.leaving is not None:
            hand = view["hand"].copy()
            hand[self.leaving] = view["widow"][self.box]
            return f"That makes: {hand_name(strength(hand))}"
        return (
            "A second knock ends the hand."
            if view["knocked"]
            else "Pick a card to leave, or knock."
        )

    def _title(self) -> str:
        total = f" of {self.options.hands}" if self.options.hands else ""
        return f"Hand {self.view['hand_number']}{total}"

    def _to_type(self, cards: Sequence[str]) -> str:
        return ", ".join(f"{self.spell(card)} ({card})" for card in cards)
