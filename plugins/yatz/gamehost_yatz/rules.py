"""The rules of Yatz."""

from collections.abc import Sequence
from itertools import combinations

from gamehost import Game, Options, option
from gamehost_yatz import messages, spelling, text
from gamehost_yatz.messages import Subtotals, YatzView
from gamehost_yatz.scoring import (
    SLOTS,
    UPPER,
    UPPER_BONUS,
    UPPER_TARGET,
    YATZ_BONUS,
    RuleSet,
    choices,
    is_repeat,
    points,
)

# Each reroll move, and the positions that it names.
REROLLS = {
    f"reroll {' '.join(map(str, positions))}": positions
    for count in range(1, 6)
    for positions in combinations(range(1, 6), count)
}
_REROLL_MOVES = tuple(REROLLS)


class YatzOptions(Options):
    rules: RuleSet = option("yatz", "How a second five alike is scored")


class Yatz(Game):
    """Roll five dice up to three times, and fill the thirteen slots of a scorecard."""

    min_players = 1
    max_players = 6
    rules = text.RULES
    Options = YatzOptions
    bots = {"casual": "gamehost_yatz.casual:casual", "expert": "gamehost_yatz.expert.player:expert"}
    default_bot = "casual"
    adviser = "gamehost_yatz.expert.player:adviser"
    view_type = YatzView
    event_types = messages.EVENTS

    options: YatzOptions

    def setup(self) -> None:
        seats = range(self.seats)
        self.cards: list[dict[str, int | None]] = [dict.fromkeys(SLOTS) for _ in seats]
        self.open_moves = [[f"score {slot}" for slot in SLOTS] for _ in seats]
        self.subtotals = [Subtotals(upper=0, upper_bonus=0, lower=0, yatz_bonus=0) for _ in seats]
        self.totals = [0] * self.seats
        self.turns_taken = [0] * self.seats
        self._begin_turn(0)

    def legal(self) -> Sequence[str]:
        card = self.cards[self.turn]
        if is_repeat(card, self.dice):
            scoring = [f"score {slot}" for slot in choices(card, self.dice, self.options.rules)]
        else:
            scoring = self.open_moves[self.turn]
        return tuple(scoring) + _REROLL_MOVES if self.rolls_left else scoring

    def play(self, move: str) -> None:
        if positions := REROLLS.get(move):
            self._reroll(positions)
        else:
            self._score(self.turn, move.removeprefix("score "))
            self._pass_dice(self.turn)

    def view(self, seat: int) -> YatzView:
        return {
            "dice": self.dice.copy(),
            "rolls_left": self.rolls_left,
            "scorecards": [card.copy() for card in self.cards],
            "totals": self.totals.copy(),
            "subtotals": [parts.copy() for parts in self.subtotals],
        }

    def scores(self) -> list[int]:
        return self.totals

    def interpret(self, text: str) -> str:
        return spelling.interpret(text, self.cards[self.turn], self.rolls_left, self.legal())

    def _begin_turn(self, seat: int) -> None:
        self.turn = seat
        self.turns_taken[seat] += 1
        self.cup = self.luck.stream(f"seat {seat} turn {self.turns_taken[seat]}")
        self.dice = self.cup.roll(5)
        self.rolls_left = 2
        self.announce({"type": "roll", "seat": seat, "dice": self.dice.copy()})

    def _reroll(self, positions: tuple[int, ...]) -> None:
        dice = self.dice
        for number, face in enumerate(self.cup.roll(len(positions))):
            dice[positions[number] - 1] = face
        self.rolls_left -= 1
        self.announce(
            {"type": "reroll", "seat": self.turn, "positions": [*positions], "dice": dice.copy()}
        )

    def _score(self, seat: int, slot: str) -> None:
        card, parts, dice = self.cards[seat], self.subtotals[seat], self.dice
        bonus = 0
        if self.options.rules == "official" and is_repeat(card, dice):
            gained = choices(card, dice, "official")[slot]
            bonus = YATZ_BONUS if card["yatz"] else 0
            parts["yatz_bonus"] += bonus
        else:
            gained = points(slot, dice)
        if card[slot] is None:
            self.open_moves[seat].remove(f"score {slot}")
        card[slot] = (card[slot] or 0) + gained
        if slot in UPPER:
            parts["upper"] += gained
            if parts["upper"] >= UPPER_TARGET and not parts["upper_bonus"]:
                parts["upper_bonus"] = UPPER_BONUS
                bonus += UPPER_BONUS
        else:
            parts["lower"] += gained
        self.totals[seat] += gained + bonus
        self.announce(
            {
                "type": "score",
                "seat": seat,
                "slot": slot,
                "dice": dice.copy(),
                "points": gained,
                "bonus": bonus,
                "total": self.totals[seat],
            }
        )

    def _pass_dice(self, seat: int) -> None:
        for _ in range(self.seats):
            seat = (seat + 1) % self.seats
            if self.open_moves[seat]:
                self._begin_turn(seat)
                return
        self.rolls_left = 0
        self.turn = None
