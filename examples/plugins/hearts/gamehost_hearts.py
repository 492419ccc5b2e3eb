"""A game of penalties on the default screen. A short rule bot makes `search` a strong opponent."""

from collections.abc import Sequence
from itertools import combinations

from gamehost import DECK, Event, Game, Options, Turn, View, option

SEATS = range(4)
RANK = {card: number // 4 for number, card in enumerate(DECK)}
SUITS = {suit: [card for card in DECK if card[1] == suit] for suit in "cdsh"}
PLACE = {card: n for n, card in enumerate(card for suit in SUITS.values() for card in suit)}
PENALTY = dict.fromkeys(DECK, 0) | dict.fromkeys(SUITS["h"], 1) | {"Qs": 13}
DANGER = RANK | {"Qs": 30, "As": 21, "Ks": 20}
PASSES = {"left": 1, "right": 3, "across": 2, "none": 0}  # how many seats on


class HeartsOptions(Options):
    target: int = option(100, "The points that end the game; 1 plays one hand", least=1, most=500)


def simple(turn: Turn) -> str:
    """Passes its worst cards, leads low, ducks when it can, and discards what is dangerous."""
    view = turn.view
    if turn.legal[0].startswith("pass"):
        return " ".join(["pass", *in_order(sorted(view["hand"], key=DANGER.__getitem__)[-3:])])
    cards, led = [move[-2:] for move in turn.legal], view["led"]
    if led is None:
        return "play " + min(cards, key=DANGER.__getitem__)
    if cards[0][1] != led[1]:
        return "play " + max(cards, key=DANGER.__getitem__)
    top = max(RANK[card] for card in view["trick"] if card and card[1] == led[1])
    if under := [card for card in cards if RANK[card] < top]:
        return "play " + max(under, key=DANGER.__getitem__)
    safe = [card for card in cards if card != "Qs"] or cards
    return "play " + safe[-1 if view["trick"].count(None) == 1 else 0]


class Hearts(Game):
    """Take as few hearts as you can, and never the queen of spades.

    Everyone is dealt 13 cards and passes three, as in `pass Qs Kh Ah`: to the left, then to the
    right, then across, and in every fourth hand not at all. The two of clubs leads, as in
    `play 2c`. Follow suit if you can. The highest card of the suit led takes the trick, and leads.

    Each heart taken costs 1 point, and the queen of spades 13. Unless you hold nothing else, you
    may not play those to the first trick, nor lead a heart before one has been played. Whoever
    takes all 26 points shoots the moon, and gives 26 to each of the others instead.
    When someone reaches the target, 100, the lowest score wins.
    """

    api_version = 3
    min_players = max_players = 4
    low_wins = True
    Options = HeartsOptions
    short_options = {"target": 30}
    round_event = "deal"
    bots = {"simple": simple}
    playout_bot = "simple"

    def setup(self) -> None:
        self.points, self.hand_number = [0] * 4, 0
        self.deal()

    def deal(self) -> None:
        self.hand_number += 1
        shuffle = self.luck.stream(f"hand {self.hand_number}")
        self.hands = list(map(in_order, shuffle.deal(DECK, [13] * 4, seen_by=SEATS)))
        self.taken, self.hearts_broken = [0] * 4, False
        self.trick: list[str | None] = [None] * 4
        self.led: str | None = None
        self.passing = list(PASSES)[(self.hand_number - 1) % 4]
        self.passed: list[list[str]] = []  # by each seat so far, face down
        self.announce({"type": "deal", "hand_number": self.hand_number})
        self.turn = self.holder("2c") if self.passing == "none" else 0

    def holder(self, card: str) -> int:
        return next(seat for seat in SEATS if card in self.hands[seat])

    def legal(self) -> list[str]:
        hand = self.hands[self.turn]
        if self.passing != "none":
            return [f"pass {a} {b} {c}" for a, b, c in combinations(hand, 3)]
        if self.led:
            allowed = [card for card in hand if card[1] == self.led[1]]
            if not allowed and len(hand) == 13:
                allowed = [card for card in hand if not PENALTY[card]]
        elif len(hand) == 13:
            allowed = ["2c"]
        else:
            allowed = hand if self.hearts_broken else [card for card in hand if card[1] != "h"]
        return [f"play {card}" for card in allowed or hand]

    def play(self, move: str) -> None:
        seat, self.turn = self.turn, (self.turn + 1) % 4
        verb, *cards = move.split()
        for card in cards:
            self.hands[seat].remove(card)
        if verb == "pass":
            self.pass_cards(seat, cards)
            return
        self.announce({"type": "play", "seat": seat, "card": card})
        if not self.led:  # the last trick has been on show until now
            self.led, self.trick = card, [None] * 4
        self.trick[seat] = card
        self.hearts_broken |= card[1] == "h"
        if all(self.trick):
            self.take_trick(list(filter(None, self.trick)), self.led[1])

    def pass_cards(self, seat: int, cards: list[str]) -> None:
        self.passed.append(cards)
        to = (seat + PASSES[self.passing]) % 4
        self.announce({"type": "pass", "seat": seat, "to_seat": to, "cards": cards[:]}, to=seat)
        if len(self.passed) == 4:
            for taker in SEATS:
                got = self.passed[taker - PASSES[self.passing]]
                self.hands[taker] = in_order(self.hands[taker] + got)
                self.announce({"type": "receive", "seat": taker, "cards": got.copy()}, to=taker)
            self.passing, self.passed, self.turn = "none", [], self.holder("2c")

    def take_trick(self, cards: list[str], suit: str) -> None:
        self.turn = cards.index(max((c for c in cards if c[1] == suit), key=RANK.__getitem__))
        points, self.led = sum(map(PENALTY.__getitem__, cards)), None
        self.taken[self.turn] += points
        self.announce({"type": "take_the_trick", "seat": self.turn, "points": points})
        if self.hands[self.turn]:
            return
        if 26 in self.taken:
            self.announce({"type": "shoot_the_moon", "seat": self.taken.index(26)})
            self.taken = [26 - taken for taken in self.taken]
        self.points = [self.points[seat] + self.taken[seat] for seat in SEATS]
        if max(self.points) >= self.options.target:
            self.turn = None
        else:
            self.deal()

    def view(self, seat: int) -> View:
        return {
            "hand_number": self.hand_number,
            "passing": None if self.passing == "none" else self.passing,
            "points": self.points.copy(),
            "taken": self.taken.copy(),
            "led": self.led,
            "trick": self.trick.copy(),
            "hand": self.hands[seat].copy(),
        }

    def scores(self) -> list[int]:
        return self.points

    def imagine(self, seat: int, view: View, events: Sequence[Event]) -> None:
        self.hand_number, self.passing = view["hand_number"], view["passing"] or "none"
        self.points, self.taken = view["points"], view["taken"]
        self.led, self.trick = view["led"], view["trick"]
        plays = [(event["seat"], event["card"]) for event in events if event["type"] == "play"]
        known: list[list[str]] = [view["hand"] if other == seat else [] for other in SEATS]
        gone = {card for _, card in plays}
        for event in events:
            if event["type"] == "pass":
                known[event["to_seat"]] = [card for card in event["cards"] if card not in gone]
        sizes, barred = [13 - len(cards) for cards in known], [set[str]() for _ in SEATS]
        for number, (player, card) in enumerate(plays):
            sizes[player] -= 1
            if card[1] != (suit := plays[number - number % 4][1][1]):
                barred[player].update(SUITS[suit])
            elif suit == "h" and not self.hearts_broken:  # it had nothing else to lead
                barred[player].update(SUITS["c"], SUITS["d"], SUITS["s"])
            if number < 4 and PENALTY[card]:
                barred[player].update(card for card in DECK if not PENALTY[card])
            self.hearts_broken |= card[1] == "h"
        gone.update(*known)
        guessed = self.luck.deal([card for card in DECK if card not in gone], sizes, barred=barred)
        self.hands = [in_order(known[other] + guessed[other]) for other in SEATS]
        if self.passing != "none":  # the seats before this one have passed already
            for hand in self.hands[:seat]:
                self.passed.append(self.luck.draw(hand, 3))


def in_order(cards: list[str]) -> list[str]:
    return sorted(cards, key=PLACE.__getitem__)
