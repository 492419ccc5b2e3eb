"""Yatz's screen: its keys, its log and its words."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from gamehost import Event, IllegalMove
from gamehost.widgets import GOLD, MUTED, Key, Page, Screen, dice, stack
from gamehost_yatz import screen_parts as parts
from gamehost_yatz.rules import YatzOptions
from gamehost_yatz.scoring import SLOTS, UPPER, choices
from gamehost_yatz.types import YatzView

_ROLL_SECONDS, _SCORE_SECONDS = 0.4, 0.6
_INTRO = """\
Fill thirteen slots with five dice
  Each turn, reroll any dice up to twice. Then score them in an open slot.
  A number with a plus is what they would score. The highest total wins.

The bonus
  63 points in the ones to sixes earn 35 more.
  Three of each face make just 63, so three is par.
  "0/63, at par" shows how you stand, and "Uh-oh" marks a slot below par.
"""
_BY_PLACE = "Dice are named by place, not by face: reroll 1 5 rolls the first and the last."


class YatzScreen(Screen):
    background = "#005f87"
    intro = _INTRO
    first_tips = {
        "reroll": "Take off the dice that you want to roll again, or go straight to scoring.",
        "score": "Each slot is filled once. If none fits, one must take a zero.",
    }

    view: YatzView
    options: YatzOptions

    def setup(self) -> None:
        self.roller = 0
        self.remark = Text()
        self.last: Event = {}
        self.begin_turn()

    def begin_turn(self) -> None:
        self.off: set[int] = set()
        self.digit = ""
        self.slot: int | None = None  # under the cursor; None while the dice are being chosen
        if self.legal and not self.view["rolls_left"]:
            self._go_to_scoring()

    def point_at(self, move: str) -> None:
        verb, *rest = move.split()
        self.off = {int(place) - 1 for place in rest} if verb == "reroll" else set()
        self.slot = SLOTS.index(rest[0]) if verb == "score" else None

    def see(self, event: Event) -> None:
        self.roller, self.last = event["seat"], event
        self.is_same_turn = event["type"] == "reroll"
        if event["type"] == "score" and event["seat"] == self.seat:
            is_short = _is_below_par(event)
            self.bell |= is_short
            words = f"{event['points']} in {parts.TITLES[event['slot']].lower()}"
            self.remark = Text(
                f"Uh-oh! Only {words}. Par is {parts.par(event['slot'])}." if is_short else "", GOLD
            )
        elif event["type"] == "reroll" or event["seat"] != self.seat:
            self.remark = Text()

    def describe(self, event: Event) -> str | Text | None:
        name, faces = self.names[event["seat"]], " ".join(map(str, event["dice"]))
        if event["type"] == "score":
            slot = parts.TITLES[event["slot"]].lower()
            bonus = f" Bonus: {event['bonus']}!" if event["bonus"] else ""
            sigh = " Uh-oh." if _is_below_par(event) else ""
            if self.plain:
                return f"{name} scored {event['points']} in {slot}.{bonus}{sigh}"
            return Text.assemble(
                f"{name}: {slot} ", (str(event["points"]), "bold"), f".{bonus}{sigh}"
            )
        if event["type"] == "reroll" and self.plain:
            return f"{name} rerolled {_dice(len(event['positions']))}, and had {faces}."
        if event["type"] == "reroll":
            by_place = dict(enumerate(faces.split(), 1))
            new = [by_place.pop(place) for place in event["positions"]]
            return f"{name} kept {' '.join(by_place.values()) or 'none'}, got {' '.join(new)}."
        return f"{name} rolled {faces}."

    def pause(self, event: Event) -> float:
        if event["type"] == "score":
            return _SCORE_SECONDS if len(self.names) > 1 else _SCORE_SECONDS / 3
        return _ROLL_SECONDS if event["seat"] != self.seat or self.revealed else 0

    def summary(self) -> str:
        view = self.view
        if self.over:
            return "\n".join(map(self._sums_words, range(len(self.names))))
        totals = zip(self.names, view["totals"], strict=True)
        worth = ", ".join(f"{slot} {points}" for slot, points in self._choices().items())
        is_first_roll = view["rolls_left"] == 2 and len(self._choices()) == len(SLOTS)
        tip = f"\n{_BY_PLACE}" if is_first_roll else ""
        return (
            f"Dice: {' '.join(map(str, view['dice']))}. Rolls left: {view['rolls_left']}. "
            f"Totals: {', '.join(f'{name} {total}' for name, total in totals)}. "
            f"Upper half: {parts.par_words(view['scorecards'][self.roller])}.\n"
            f"They would score: {worth}.{tip}"
        )

    def draw(self, width: int, height: int) -> RenderableType:
        view, small = self.view, width < 49 or height < 19
        if self.over:
            return parts.ending(view, self.names, self.seat, width, height)
        offers, cursor, labels = self._choices(), self.slot if self.legal else None, [" "] * 5
        if self.last.get("type") == "score":  # the view is still that from before
            view, offers = parts.with_score(view, self.last), {}
            cursor = SLOTS.index(self.last["slot"])
        elif self.legal and self.slot is None:
            labels = [f"{place + 1}{' off' * (place in self.off)}" for place in range(5)]
        elif not self.legal and (rerolled := self.last.get("positions")):
            labels = [" " if place in rerolled else "kept" for place in range(1, 6)]
        card = parts.scorecard(view, self.roller, offers, cursor, width, bool(self.legal))
        totals = parts.totals(view, self.names, width)
        taps = "12345" if self.legal and view["rolls_left"] else ""
        off = self.off if self.legal else ()
        return stack(
            self._headline(view),
            dice(view["dice"], off=off, labels=labels, small=small, taps=taps),
            *([] if small else [Text()]),
            card,
            *([self.remark or totals] if small else [Text(), totals, self.remark]),
        )

    def on_tap(self, name: str) -> str | None:
        """A slot is scored only by a second tap, since that cannot be undone."""
        if self.legal and name in SLOTS:
            if self.slot == SLOTS.index(name):
                return f"score {name}"
            self.point_at(f"score {name}")
        elif self.legal and name in list("12345"):
            self._back_to_dice(name)
            self._toggle(name)
        return None

    def keys(self) -> Sequence[Key]:
        whole_card = Key(
            "s + ?", "whole card", Page("The whole card", parts.WholeCard(self.view, self.names))
        )
        if not self.legal:
            return [whole_card]
        if self.slot is not None:
            return [
                Key("1 2 3 4 5 6 7 8 9 0", "", self._choose_by_number),
                Key("up down left right", "or 1-13: slot", self._walk),
                Key("enter", "score", f"score {SLOTS[self.slot]}"),
                Key("escape", "dice" if self.view["rolls_left"] else "", self._back_to_dice),
                whole_card,
            ]
        if self.off:
            positions = " ".join(str(place + 1) for place in sorted(self.off))
            enter = Key("enter", f"reroll {_dice(len(self.off))}", f"reroll {positions}")
        else:
            enter = Key("enter", "go to scoring", self._go_to_scoring)
        put_back = Key("escape", "", lambda _: self.off.clear())
        return [Key("1 2 3 4 5", "die off/on", self._toggle), enter, put_back, whole_card]

    def _sums_words(self, seat: int) -> str:
        sums = ", ".join(f"{label.lower()} {n}" for label, n in parts.sums(self.view, seat))
        return f"{self.names[seat]}: {sums}."

    def _headline(self, view: YatzView) -> Text:
        name, roll = self.names[self.roller], 3 - view["rolls_left"]
        whose = "Your" if name == "You" else f"{name}'s"
        total = f" · total {view['totals'][self.roller]}"
        return Text.assemble((f"{whose} roll {roll} of 3", "bold"), (total, MUTED))

    def _choices(self) -> dict[str, int]:
        return choices(self.view["scorecards"][self.roller], self.view["dice"], self.options.rules)

    def _toggle(self, key: str) -> None:
        self.off ^= {int(key) - 1}

    def _go_to_scoring(self, key: str = "") -> None:
        """The cursor starts on the slot that pays most now, leaving chance for last."""
        worth = self._choices()
        best = max(
            worth, key=lambda slot: min(worth[slot], 0.5) if slot == "chance" else worth[slot]
        )
        self.slot, self.digit = SLOTS.index(best), ""

    def _back_to_dice(self, key: str) -> None:
        if not self.view["rolls_left"]:
            raise IllegalMove("You have no rolls left.")
        self.slot = None

    def _choose_by_number(self, key: str) -> None:
        """1 is the ones, unless a second digit makes it 10 to 13."""
        number = int(self.digit + key) if key <= "3" else int(key)
        self.digit = "1" if number == 1 else ""
        if not number:
            raise IllegalMove("The slots are numbered 1 to 13.")
        self.slot = number - 1

    def _walk(self, key: str) -> None:
        """Up and down go through the open slots; left and right cross to the other half."""
        slot, self.digit = self.slot or 0, ""
        open_slots = [SLOTS.index(name) for name in self._choices()]
        across = [each for each in open_slots if (each < len(UPPER)) != (slot < len(UPPER))]
        if key in ("left", "right") and across:
            self.slot = min(across, key=lambda each: abs(abs(each - slot) - len(UPPER)))
        else:
            step = 1 if key in ("down", "right") else -1
            self.slot = min(open_slots, key=lambda each: ((each - slot) * step - 1) % len(SLOTS))


def _dice(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


def _is_below_par(score: Event) -> bool:
    return score["slot"] in UPPER and score["points"] < parts.par(score["slot"])
