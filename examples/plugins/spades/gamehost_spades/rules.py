"""A partnership card game: `imagine` earns it opponents and hints, and a rule bot improves them."""

from collections.abc import Sequence

from gamehost import DECK, Event, Game, IllegalMove, Options, View, option, parse_card, words
from gamehost_spades.guessing import SEATS, guess_hands, misfit
from gamehost_spades.simple import simple

SUITS = {"d": "diamond", "c": "club", "h": "heart", "s": "spade"}  # as sorted, with trumps on top
IN_ORDER = {card: n for n, card in enumerate(c for suit in SUITS for c in DECK if c[1] == suit)}


class SpadesOptions(Options):
    target: int = option(300, "The points that end the game", least=1, most=1000)


class Spades(Game):
    """Bid how many tricks you will take, and take them with your partner. Spades are trumps.

    Partners sit opposite each other. Everyone is dealt 13 cards and bids once, as in `bid 3`, or
    bids `nil` to take no trick at all. The dealer's left bids first and leads, as in `play Ah`.
    Follow suit if you can. The highest spade takes the trick, or else the highest card of the suit
    led. Until a spade has been played, lead one only if you hold nothing else.

    Partners add up their bids, to 13 at most. They score 10 for each trick bid if they take that
    many, and lose as much if they don't. Each trick over scores 1 and is a bag, and every tenth
    bag costs 100. A nil wins or loses 100, and its bidder's tricks are bags that score nothing.
    The side that is ahead wins once either has reached the target, 300, or fallen to -200.
    """

    api_version = 3
    min_players = max_players = 4
    Options = SpadesOptions
    short_options = {"target": 100}
    round_event = "deal"
    bots = {"simple": simple}
    playout_bot = "simple"
    screen = "gamehost_spades.screen:Sentences"

    def teams(self) -> list[list[int]]:
        return [[0, 2], [1, 3]]

    def setup(self) -> None:
        self.points, self.bags = [0, 0], [0, 0]  # a seat's side is seat % 2
        self.hand_number = 0
        self.deal()

    def deal(self) -> None:
        self.hand_number += 1
        self.turn = (self.hand_number - 1) % 4
        shuffle, deck = self.luck.stream(f"hand {self.hand_number}"), list(DECK)
        self.hands = [in_order(shuffle.draw(deck, 13, seen_by=seat)) for seat in SEATS]
        self.bids: list[int | None] = [None] * 4
        self.tricks, self.trick = [0] * 4, [""] * 4
        self.led, self.spades_broken = "", False
        self.announce({"type": "deal", "hand_number": self.hand_number})

    def legal(self) -> list[str]:
        if None in self.bids:
            most = 13 - (self.bids[self.turn - 2] or 0)
            return [*(f"bid {tricks}" for tricks in range(1, most + 1)), "nil"]
        hand = self.hands[self.turn]
        if self.led:
            allowed = [card for card in hand if card[1] == self.led]
        else:
            allowed = [card for card in hand if card[1] != "s" or self.spades_broken]
        return [f"play {card}" for card in allowed or hand]

    def interpret(self, text: str) -> str | None:
        last = "".join(words(text)[-1:])
        if None in self.bids:
            return "nil" if last == "0" else f"bid {last}"
        if not (card := parse_card(last)) or f"play {card}" in self.legal():
            return f"play {card}"
        if card not in self.hands[self.turn]:
            raise IllegalMove(f"You don't hold {card}.")
        if self.led:
            raise IllegalMove(f"You must follow suit: play a {SUITS[self.led]}.")
        raise IllegalMove("You can't lead a spade until one has been played.")

    def play(self, move: str) -> None:
        seat, self.turn = self.turn, (self.turn + 1) % 4
        if None in self.bids:
            self.bids[seat] = 0 if move == "nil" else int(move.split()[1])
            self.announce({"type": "bid", "seat": seat, "tricks": self.bids[seat]})
            return
        card = move.split()[1]
        self.announce({"type": "play", "seat": seat, "card": card, "leads": not self.led})
        if not self.led:  # the last trick has been on show until now
            self.led, self.trick = card[1], [""] * 4
        self.hands[seat].remove(card)
        self.trick[seat] = card
        self.spades_broken |= card[1] == "s"
        if all(self.trick):
            self._take_trick()

    def view(self, seat: int) -> View:
        return {
            "hand_number": self.hand_number,
            "bid": self.bids.copy(),
            "tricks": self.tricks.copy(),
            "points": self.scores(),
            "bags": self.bags * 2,
            "trick": [card or None for card in self.trick],
            "hand": self.hands[seat].copy(),
        }

    def scores(self) -> list[int]:
        return self.points * 2

    def estimate(self) -> list[int]:
        """Every tenth bag costs 100, so each is worth a tenth of that while the game goes on."""
        cost = 0 if self.turn is None else 10
        return [self.points[side] - cost * self.bags[side] for side in (0, 1, 0, 1)]

    def imagine(self, seat: int, view: View, events: Sequence[Event]) -> None:
        self.hand_number = view["hand_number"]
        self.points, self.bags = view["points"][:2], view["bags"][:2]
        self.bids, self.tricks = view["bid"].copy(), view["tricks"].copy()
        self.trick = [card or "" for card in view["trick"]]
        plays = [(event["seat"], event["card"]) for event in events if event["type"] == "play"]
        suits = [card[1] for _, card in plays]
        self.led = suits[-(len(plays) % 4)] if len(plays) % 4 else ""
        self.spades_broken = "s" in suits
        tries = 3 * (4 - self.bids.count(None)) if None in self.bids else 0  # bidders heed bids
        guesses = [guess_hands(self.luck, seat, view["hand"], plays) for _ in range(tries or 1)]
        self.hands = list(map(in_order, min(guesses, key=lambda hands: misfit(hands, self.bids))))

    def _take_trick(self) -> None:
        rivals = [card for card in self.trick if card[1] in (self.led, "s")]
        highest = in_order(rivals)[-1]
        self.turn = self.trick.index(highest)
        self.tricks[self.turn] += 1
        self.led = ""
        self.announce({"type": "trick", "seat": self.turn, "card": highest})
        if self.hands[self.turn]:
            return
        for side, partners in enumerate(self.teams()):
            self._score(side, partners)
        at_a_limit = max(self.points) >= self.options.target or min(self.points) <= -200
        if at_a_limit and self.points[0] != self.points[1]:
            self.turn = None
        else:
            self.deal()

    def _score(self, side: int, partners: list[int]) -> None:
        bid = sum(self.bids[seat] or 0 for seat in partners)
        took = sum(self.tricks[seat] for seat in partners if self.bids[seat])
        bags = sum(self.tricks[seat] for seat in partners) - min(took, bid)
        if bid:
            points = (10 if took >= bid else -10) * bid + max(0, took - bid)
            self._award(side, points, type="contract", seats=partners, bid=bid, took=took)
        for seat in partners:
            if self.bids[seat] == 0:
                self._award(side, -100 if self.tricks[seat] else 100, type="nil", seat=seat)
        penalties, self.bags[side] = divmod(self.bags[side] + bags, 10)
        if penalties:
            self._award(side, -100 * penalties, type="bags", seats=partners.copy())

    def _award(self, side: int, points: int, **event: object) -> None:
        self.points[side] += points
        self.announce({**event, "points": points})


def in_order(cards: list[str]) -> list[str]:
    return sorted(cards, key=IN_ORDER.__getitem__)
