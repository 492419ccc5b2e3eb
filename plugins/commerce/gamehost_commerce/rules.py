"""The rules of Commerce."""

from collections.abc import Sequence

from gamehost import DECK, Game, View
from gamehost_commerce import parsing, rules_text, types
from gamehost_commerce.hands import hand_name, strength
from gamehost_commerce.moves import knock_or_swap
from gamehost_commerce.options import CommerceOptions
from gamehost_commerce.outlook import winning_chances
from gamehost_commerce.types import CommerceView, Phase


class Commerce(Game):
    """Swap cards with the widow to make the best hand of three."""

    api_version = 3
    subclass_api_version = 2  # those written before API 3 inherit this class's version
    min_players = 3
    max_players = 5
    default_players = 4
    rules = rules_text.RULES
    Options = CommerceOptions
    bots = {
        "casual": "gamehost_commerce.casual:casual",
        "expert": "gamehost_commerce.expert.player:Expert",
    }
    default_bot = "casual"
    adviser = "gamehost_commerce.expert.player:Adviser"
    screen = "gamehost_commerce.screen:CommerceScreen"
    encoding = "gamehost_commerce.encoding:CommerceEncoding"
    short_options = {"hands": 4}
    round_event = "deal"
    view_type = CommerceView
    event_types = types.EVENTS

    options: CommerceOptions
    phase: Phase
    known: list[list[str]]  # the cards that each seat was seen to take, and still holds
    knocked: list[int]

    def setup(self) -> None:
        self.wins = [0] * self.seats
        self.hand_number = 1
        self.dealer = self.options.dealer
        self._deal()

    def legal(self) -> Sequence[str]:
        if self.phase == "dealer":
            return ("keep-hand", "take-widow")
        return knock_or_swap(self.hands[self.turn], self.widow)

    def play(self, move: str) -> None:
        seat = self.turn
        if self.phase == "dealer":
            self._choose_hand(seat, move)
        elif move == "knock":
            self.knocked.append(seat)
            self.announce({"type": "knock", "seat": seat})
            if len(self.knocked) == 2:
                return self._show_down("knocks")
        else:
            _, gave, took = move.split()
            self._swap(seat, gave, took)
            if self.swaps[seat] == self.options.max_swaps:
                return self._show_down("max_swaps")
        seat = (seat + 1) % self.seats
        self.turn = (seat + 1) % self.seats if seat in self.knocked else seat
        return None

    def view(self, seat: int) -> CommerceView:
        return {
            "hand_number": self.hand_number,
            "dealer": self.dealer,
            "phase": self.phase,
            "hand": self.hands[seat].copy(),
            "widow": self.widow.copy(),
            "knocked": self.knocked.copy(),
            "known": list(map(list.copy, self.known)),
            "wins": self.wins.copy(),
            "swaps": self.swaps.copy(),
        }

    def scores(self) -> list[int]:
        return self.wins

    def estimate(self) -> list[float]:
        """The hands won, the chances in this one, and an even share of those to come."""
        if self.turn is None:
            return list(self.wins)
        later = max((self.options.hands or 0) - self.hand_number, 0) / self.seats
        is_dealing = self.phase == "dealer"
        chances = winning_chances(self.hands, self.widow, self.turn, self.knocked, is_dealing)
        return [wins + chance + later for wins, chance in zip(self.wins, chances, strict=True)]

    def interpret(self, text: str) -> str:
        return parsing.interpret(text, self.view(self.turn))

    def endless(self) -> bool:
        return self.options.hands == 0

    def imagine(self, seat: int, view: View) -> None:
        """Each card that this seat has seen is in its hand, the widow or a seat's `known`."""
        self.hand_number, self.dealer = view["hand_number"], view["dealer"]
        self.phase, self.widow = view["phase"], list(view["widow"])
        self.knocked, self.swaps = list(view["knocked"]), list(view["swaps"])
        self.wins = list(view["wins"])
        self.known = [list(cards) for cards in view["known"]]
        self.hands = [list(cards) for cards in view["known"]]
        self.hands[seat] = list(view["hand"])
        seen = set(self.widow).union(*self.hands)
        unseen = [card for card in DECK if card not in seen]
        for hand in self.hands:
            hand += self.luck.draw(unseen, 3 - len(hand))

    def _deal(self) -> None:
        seats = range(self.seats)
        shuffle = self.luck.stream(f"hand {self.hand_number}")
        deck = list(DECK)
        self.hands = [shuffle.draw(deck, 3, seen_by=seat) for seat in seats]
        self.widow = shuffle.draw(deck, 3)
        self.known = [[] for _ in seats]
        self.knocked = []
        self.swaps = [0] * self.seats
        self.phase = "dealer"
        self.turn = self.dealer
        self.announce(
            {
                "type": "deal",
                "hand_number": self.hand_number,
                "dealer": self.dealer,
                "widow": self.widow.copy(),
            }
        )
        for seat in seats:
            self.announce({"type": "dealt", "seat": seat, "hand": self.hands[seat].copy()}, to=seat)

    def _choose_hand(self, seat: int, move: str) -> None:
        self.phase = "trade"
        if move == "keep-hand":
            self.announce({"type": move, "seat": seat})
            return
        gave, took = self.hands[seat], self.widow
        self.hands[seat], self.widow = took, gave
        self.known[seat] = took.copy()
        self.announce({"type": move, "seat": seat, "gave": gave.copy(), "took": took.copy()})

    def _swap(self, seat: int, gave: str, took: str) -> None:
        hand, widow, known = self.hands[seat], self.widow, self.known[seat]
        mine, theirs = hand.index(gave), widow.index(took)
        # The deck's own strings are quicker to look up than those cut from the move.
        hand[mine], widow[theirs] = widow[theirs], hand[mine]
        if gave in known:
            known.remove(gave)
        known.append(hand[mine])
        self.swaps[seat] += 1
        self.announce({"type": "swap", "seat": seat, "gave": gave, "took": took})

    def _show_down(self, cause: str) -> None:
        strengths = [strength(hand) for hand in self.hands]
        highest = max(strengths)
        best = [seat for seat, value in enumerate(strengths) if value == highest]
        winner = min(best, key=lambda seat: (seat - self.dealer) % self.seats)
        self.wins[winner] += 1
        self.announce(
            {
                "type": "showdown",
                "cause": cause,
                "hands": [hand.copy() for hand in self.hands],
                "names": [hand_name(value) for value in strengths],
                "best": best,
                "winner": winner,
                "wins": self.wins.copy(),
            }
        )
        if self.hand_number == self.options.hands:
            self.phase = "over"
            self.turn = None
        else:
            self.hand_number += 1
            self.dealer = (self.dealer + 1) % self.seats
            self._deal()
