"""Simultaneous moves are hidden moves in sequence: no seat hears a bid until all are in."""

from typing import Literal, TypedDict

from gamehost import Game, Options, Turn, View, option


class GoofspielOptions(Options):
    cards: int = option(7, "How many bids and prizes there are", least=2, most=13)


class GoofspielView(TypedDict):
    prize: int | None
    prizes_left: list[int]
    hands: list[list[int]]
    my_bid: int | None
    points: list[int]


class Prize(TypedDict):
    type: Literal["prize"]
    points: int


class Bids(TypedDict):
    type: Literal["bids"]
    bids: list[int]
    winner: int | None


def matcher(turn: Turn) -> str:
    """Bids the card nearest to the prize."""
    prize = turn.view["prize"]
    return f"bid {min(turn.view['hands'][turn.seat], key=lambda card: abs(card - prize))}"


class Goofspiel(Game):
    """Bid in secret for prizes, with cards that you can each use only once.

    Everyone holds the cards 1 to 7, and prizes of 1 to 7 points come up in a random order. For
    each prize, everyone bids one card, as in `bid 5`, and then all bids are shown. The highest bid
    that nobody else made takes the prize. If there is none, the prize is lost.
    """

    api_version = 3
    max_players = 6
    default_players = 3
    Options = GoofspielOptions
    bots = {"matcher": matcher}
    view_type = GoofspielView
    event_types = (Prize, Bids)

    options: GoofspielOptions
    bids: list[int]

    def setup(self) -> None:
        self.prizes = list(range(1, self.options.cards + 1))
        self.hands = [self.prizes.copy() for _ in range(self.seats)]
        self.points = [0] * self.seats
        self._next_prize()

    def legal(self) -> list[str]:
        return [f"bid {card}" for card in self.hands[self.turn]]

    def play(self, move: str) -> None:
        self.bids.append(int(move.split()[1]))  # the card stays in the hand, which all can see
        if len(self.bids) < self.seats:
            self.turn += 1
        else:
            self._show_bids()
            self._next_prize()

    def view(self, seat: int) -> GoofspielView:
        return {
            "prize": self.prize or None,
            "prizes_left": self.prizes.copy(),
            "hands": [hand.copy() for hand in self.hands],
            "my_bid": self.bids[seat] if seat < len(self.bids) else None,
            "points": self.points.copy(),
        }

    def scores(self) -> list[int]:
        return self.points

    def imagine(self, seat: int, view: View) -> None:
        self.prize, self.prizes = view["prize"], view["prizes_left"].copy()
        self.hands = [hand.copy() for hand in view["hands"]]
        self.points = view["points"].copy()
        self.bids = [self.luck.pick(hand) for hand in self.hands[:seat]]

    def _next_prize(self) -> None:
        self.bids = []
        if self.prizes:
            [self.prize] = self.luck.draw(self.prizes, 1)
            self.turn = 0
            self.announce({"type": "prize", "points": self.prize})
        else:
            self.prize, self.turn = 0, None

    def _show_bids(self) -> None:
        for hand, bid in zip(self.hands, self.bids, strict=True):
            hand.remove(bid)
        alone = [bid for bid in self.bids if self.bids.count(bid) == 1]
        winner = self.bids.index(max(alone)) if alone else None
        if winner is not None:
            self.points[winner] += self.prize
        self.announce({"type": "bids", "bids": self.bids.copy(), "winner": winner})
