"""The rules of Yatz."""

from collections.abc import Sequence
from itertools import combinations

from gamehost import Game, Options, View, option
from gamehost_yatz import parsing, rules_text, types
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
from gamehost_yatz.types import Subtotals, YatzView

# Each reroll move, and the positions that it names.
REROLLS = {
    f"reroll {' '.join(map(str, positions))}": positions
    for count in range(1, 6)
    for positions in combinations(range(1, 6), count)
}
_REROLL_MOVES = list(REROLLS)
_SLOT_OF = {f"score {slot}": slot for slot in SLOTS}
_EMPTY_CARD: dict[str, int | None] = dict.fromkeys(SLOTS)


class Sheet:
    """One player's part of the game."""

    def __init__(self) -> None:
        self.card = _EMPTY_CARD.copy()
        self.subtotals: Subtotals = {"upper": 0, "upper_bonus": 0, "lower": 0, "yatz_bonus": 0}
        self.open_moves = list(_SLOT_OF)  # one for each empty slot
        self.turns = 0

    def is_full(self) -> bool:
        return not self.open_moves

    def __deepcopy__(self, memo: object) -> "Sheet":
        """Optional: it spares `Table.copy()` looking for nested data on up to six cards."""
        twin = Sheet.__new__(Sheet)
        twin.card, twin.subtotals = self.card.copy(), self.subtotals.copy()
        twin.open_moves, twin.turns = self.open_moves.copy(), self.turns
        return twin


class YatzOptions(Options):
    rules: RuleSet = option("yatz", "How a second five alike is scored")


class Yatz(Game):
    """Roll five dice up to three times, and fill the thirteen slots of a scorecard."""

    api_version = 3
    subclass_api_version = 2  # those written before API 3 inherit this class's version
    min_players = 1
    max_players = 6
    rules = rules_text.RULES
    Options = YatzOptions
    bots = {"casual": "gamehost_yatz.casual:casual", "expert": "gamehost_yatz.expert.player:expert"}
    default_bot = "casual"
    adviser = "gamehost_yatz.expert.player:adviser"
    screen = "gamehost_yatz.screen:YatzScreen"
    encoding = "gamehost_yatz.encoding:YatzEncoding"
    round_event = "roll"
    view_type = YatzView
    event_types = types.EVENTS

    options: YatzOptions

    def setup(self) -> None:
        self.sheets = [Sheet() for _ in range(self.seats)]
        self.totals = [0] * self.seats
        self._pass_dice(0)

    def legal(self) -> Sequence[str]:
        moves, dice = self.sheet.open_moves, self.dice
        if is_repeat(self.sheet.card, dice):
            moves = [f"score {slot}" for slot in choices(self.sheet.card, dice, self.options.rules)]
        return moves + _REROLL_MOVES if self.rolls_left else moves

    def play(self, move: str) -> None:
        if move in REROLLS:
            self._reroll(REROLLS[move])
        else:
            self._score(self.turn, move)
            self._pass_dice(self.turn + 1)

    def view(self, seat: int) -> YatzView:
        cards, subtotals = [], []
        for sheet in self.sheets:
            cards.append(sheet.card.copy())
            subtotals.append(sheet.subtotals.copy())
        return {
            "dice": self.dice.copy(),
            "rolls_left": self.rolls_left,
            "scorecards": cards,
            "totals": self.totals.copy(),
            "subtotals": subtotals,
        }

    def scores(self) -> list[int]:
        return self.totals

    def estimate(self) -> list[float]:
        """The totals that perfect play for points would reach, on average."""
        from gamehost_yatz.expert.plans import points_to_come  # numpy is slow to import

        estimates = []
        for seat, (sheet, total) in enumerate(zip(self.sheets, self.totals, strict=True)):
            dice = self.dice if seat == self.turn else ()
            to_come = points_to_come(sheet.card, self.options.rules, dice, self.rolls_left)
            estimates.append(total + to_come)
        return estimates

    def interpret(self, text: str) -> str:
        is_forced = self.options.rules == "official" and is_repeat(self.sheet.card, self.dice)
        return parsing.interpret(text, self.sheet.card, is_forced, self.legal())

    def imagine(self, seat: int, view: View) -> None:
        """Nothing is hidden but the rolls to come."""
        for sheet, card, parts in zip(
            self.sheets, view["scorecards"], view["subtotals"], strict=True
        ):
            sheet.card, sheet.subtotals = card.copy(), parts.copy()
            sheet.open_moves = [f"score {slot}" for slot in SLOTS if card[slot] is None]
        self.sheet, self.totals = self.sheets[seat], list(view["totals"])
        self.dice, self.rolls_left = list(view["dice"]), view["rolls_left"]

    def _pass_dice(self, seat: int) -> None:
        """Begin a turn for the first player from `seat` on who has an open slot."""
        seat %= self.seats
        first = seat
        while (sheet := self.sheets[seat]).is_full():
            seat = (seat + 1) % self.seats
            if seat == first:
                self.turn, self.rolls_left = None, 0
                return
        self.turn, self.sheet, self.rolls_left = seat, sheet, 2
        sheet.turns += 1
        self.cup = self.luck.stream(f"seat {seat} turn {sheet.turns}")
        self.dice = self.cup.roll(5)
        self.announce({"type": "roll", "seat": seat, "dice": self.dice.copy()})

    def _reroll(self, positions: tuple[int, ...]) -> None:
        dice, faces = self.dice, self.cup.roll(len(positions))
        for position in positions:
            dice[position - 1] = faces.pop(0)
        self.rolls_left -= 1
        self.announce(
            {"type": "reroll", "seat": self.turn, "positions": [*positions], "dice": dice.copy()}
        )

    def _score(self, seat: int, move: str) -> None:
        sheet, dice, slot = self.sheet, self.dice, _SLOT_OF[move]
        card, parts = sheet.card, sheet.subtotals
        bonus = 0
        if self.options.rules == "official" and is_repeat(card, dice):
            gained = choices(card, dice, "official")[slot]
            bonus = YATZ_BONUS if card["yatz"] else 0
            parts["yatz_bonus"] += bonus
        else:
            gained = points(slot, dice)
        if card[slot] is None:
            sheet.open_moves.remove(move)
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
