"""A partnership card game with no bot and no screen of its own: `imagine` earns it the rest."""

from collections.abc import Sequence
from functools import lru_cache

from gamehost import DECK, Event, Game, IllegalMove, Options, View, option, parse_card, words

SEATS = range(4)
SUITS = {"d": "diamond", "c": "club", "h": "heart", "s": "spade"}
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
    many, and lose as much if they don't. Each trick over is a bag, worth 1, but every tenth bag
    costs 100. A nil wins or loses 100, and its bidder's tricks count only as bags. The side that
    is ahead wins once either has reached the target, 300, or fallen to -200.
    """

    api_version = 2
    min_players = max_players = 4
    Options = SpadesOptions
    round_event = "deal"

    def teams(self) -> list[list[int]]:
        return [[0, 2], [1, 3]]

    def setup(self) -> None:
        self.points, self.bags = [0, 0], [0, 0]  # a seat's side is seat % 2
        self.hand_number = 0
        self._deal()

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
        if not self.led:  # the last trick has been on show until now
            self.led, self.trick = card[1], [""] * 4
        self.hands[seat].remove(card)
        self.trick[seat] = card
        self.spades_broken |= card[1] == "s"
        self.announce({"type": "play", "seat": seat, "card": card})
        if all(self.trick):
            self._take_trick()

    def view(self, seat: int) -> View:
        return {
            "hand_number": self.hand_number,
            "points": self.scores(),
            "bags": self.bags * 2,
            "bids": self.bids.copy(),
            "tricks": self.tricks.copy(),
            "trick": [card or None for card in self.trick],
            "hand": self.hands[seat].copy(),
        }

    def scores(self) -> list[int]:
        return self.points * 2

    def imagine(self, seat: int, view: View, events: Sequence[Event]) -> None:
        self.hand_number = view["hand_number"]
        self.points, self.bags = view["points"][:2], view["bags"][:2]
        self.bids, self.tricks = view["bids"].copy(), view["tricks"].copy()
        self.trick = [card or "" for card in view["trick"]]
        plays = [(event["seat"], event["card"]) for event in events if event["type"] == "play"]
        room = [0 if other == seat else 13 for other in SEATS]  # for cards that are not seen
        void: dict[str, set[int]] = {suit: set() for suit in SUITS}
        for number, (player, card) in enumerate(plays):
            room[player] -= player != seat
            if number % 4 == 0:
                self.led = card[1]
                if self.led == "s" and not self.spades_broken:
                    for suit in "dch":
                        void[suit].add(player)
            if card[1] != self.led:
                void[self.led].add(player)
            self.spades_broken |= card[1] == "s"
        if len(plays) % 4 == 0:
            self.led = ""

        seen = {*view["hand"], *(card for _, card in plays)}
        unseen = [card for card in IN_ORDER if card not in seen]
        hands = [view["hand"].copy() if other == seat else [] for other in SEATS]
        bound = [card for card in unseen if void[card[1]] - {seat}]
        barred = tuple(frozenset(void[card[1]]) for card in bound)
        for number, card in enumerate(bound):
            holder = self.luck.pick(SEATS, weights=ways_to_deal(barred[number:], tuple(room)))
            hands[holder].append(card)
            room[holder] -= 1
            unseen.remove(card)
        self.hands = [in_order(hands[n] + self.luck.draw(unseen, room[n])) for n in SEATS]

    def _deal(self) -> None:
        self.hand_number += 1
        self.turn = (self.hand_number - 1) % 4
        shuffle, deck = self.luck.stream(f"hand {self.hand_number}"), list(DECK)
        self.hands = [in_order(shuffle.draw(deck, 13, seen_by=seat)) for seat in SEATS]
        self.bids: list[int | None] = [None] * 4
        self.tricks, self.trick = [0] * 4, [""] * 4
        self.led, self.spades_broken = "", False
        self.announce({"type": "deal", "seat": (self.turn - 1) % 4})

    def _take_trick(self) -> None:
        rivals = [card for card in self.trick if card[1] in (self.led, "s")]
        self.turn = self.trick.index(max(rivals, key=IN_ORDER.__getitem__))
        self.tricks[self.turn] += 1
        self.led = ""
        self.announce({"type": "trick", "seat": self.turn})
        if self.hands[self.turn]:
            return
        for side, partners in enumerate(self.teams()):
            self._score(side, partners)
        at_a_limit = max(self.points) >= self.options.target or min(self.points) <= -200
        if at_a_limit and self.points[0] != self.points[1]:
            self.turn = None
        else:
            self._deal()

    def _score(self, side: int, partners: list[int]) -> None:
        bid = sum(self.bids[seat] or 0 for seat in partners)
        took = sum(self.tricks[seat] for seat in partners if self.bids[seat])
        nils = [self.tricks[seat] for seat in partners if self.bids[seat] == 0]
        bags = max(0, took - bid) + sum(nils)
        penalties, self.bags[side] = divmod(self.bags[side] + bags, 10)
        points = (10 if took >= bid else -10) * bid + bags - 100 * penalties
        points += sum(-100 if tricks else 100 for tricks in nils)
        self.points[side] += points
        self.announce(
            {"type": "score", "seats": partners, "bid": bid, "took": took, "points": points}
        )


def in_order(cards: list[str]) -> list[str]:
    return sorted(cards, key=IN_ORDER.__getitem__)


@lru_cache(maxsize=20_000)
def ways_to_deal(barred: tuple[frozenset[int], ...], room: tuple[int, ...]) -> list[int]:
    """For each seat, in how many ways some cards fit the hands if that seat holds the first.

    `barred` has, for each card, the seats that cannot hold it. Picking by these weights makes
    every deal that fits as likely as the next.
    """
    ways = [0 if seat in barred[0] else room[seat] for seat in SEATS]
    for seat in SEATS:
        if ways[seat] and barred[1:]:
            room_left = tuple(places - (other == seat) for other, places in enumerate(room))
            ways[seat] *= sum(ways_to_deal(barred[1:], room_left))
    return ways
