"""The rules of five-card draw."""

from collections.abc import Sequence

from gamehost import DECK, Event, Game, View
from gamehost_poker import parsing, rules_text, types
from gamehost_poker.hands import RANK, hand_name, strength
from gamehost_poker.moves import betting_moves, draw_moves, read_wager
from gamehost_poker.options import PokerOptions
from gamehost_poker.types import Phase, PokerView

MAX_WAGERS = 4  # in a round: a bet and three raises
MAX_DOUBLINGS = 2


class Poker(Game):
    """Five-card draw poker for two, with limit betting."""

    api_version = 3
    subclass_api_version = 2  # those written before API 3 inherit this class's version
    rules = rules_text.RULES
    Options = PokerOptions
    bots = {"casual": "gamehost_poker.casual:casual", "expert": "gamehost_poker.expert:Expert"}
    default_bot = "expert"
    adviser = "gamehost_poker.expert:Adviser"
    screen = "gamehost_poker.screen:PokerScreen"
    encoding = "gamehost_poker.encoding:PokerEncoding"
    short_options = {"hands": 10}
    round_event = "deal"
    view_type = PokerView
    event_types = types.EVENTS

    options: PokerOptions
    phase: Phase
    bets: tuple[list[str], list[str]]  # the moves of each betting round
    drew: list[int | None]

    def setup(self) -> None:
        self.stacks = [self.options.bankroll] * 2
        self.winnings = 0  # seat 0's, as of the last finished hand
        self.limit = self.options.limit
        self.hand_number = 1
        self.dealer = self._cut() if self.options.dealer is None else self.options.dealer
        self._clear_table()
        self._deal()

    def legal(self) -> Sequence[str]:
        if self.phase == "draw":
            return draw_moves(self.hands[self.turn])
        if self.phase == "stakes":
            return ("decline", "accept")
        if self.wagers == MAX_WAGERS:
            return ("fold", "call")
        own, other = self.stacks[self.turn] - self.to_call, self.stacks[1 - self.turn]
        return betting_moves(self.to_call, min(self.limit, own, other))

    def play(self, move: str) -> None:
        if self.phase == "draw":
            self._draw(self.turn, move.split()[1:])
        elif self.phase == "stakes":
            self._answer_offer(self.turn, move)
        else:
            self._bet(self.turn, move)

    def view(self, seat: int) -> PokerView:
        first_bets, second_bets = self.bets
        return {
            "hand_number": self.hand_number,
            "dealer": self.dealer,
            "phase": self.phase,
            "hand": self.hands[seat].copy(),
            "stacks": self.stacks.copy(),
            "pot": self.pot,
            "to_call": self.to_call if seat == self.turn else 0,
            "limit": self.limit,
            "bets": [first_bets.copy(), second_bets.copy()],
            "drew": self.drew.copy(),
        }

    def scores(self) -> list[int]:
        return [self.winnings, -self.winnings]

    def estimate(self) -> list[float]:
        """The winnings so far, and what this hand promises. Later hands are even."""
        from gamehost_poker.expert.outlook import outlook  # numpy is slow to import

        won: float = self.winnings
        if self.phase not in ("stakes", "over"):
            paid, wager = (self.pot - self.to_call) // 2, min(self.limit, *self.stacks)
            won += outlook(self.phase, self.hands, self.drew, paid, wager)
        return [won, -won]

    def interpret(self, text: str) -> str:
        return parsing.interpret(
            text, self.view(self.turn), self.legal(), self.wagers == MAX_WAGERS
        )

    def imagine(self, seat: int, view: View, events: Sequence[Event]) -> None:
        """The view has all but the cards that this seat threw, which no one can hold or draw."""
        self._clear_table()
        self.hand_number, self.dealer = view["hand_number"], view["dealer"]
        self.phase, self.limit = view["phase"], view["limit"]
        self.stacks, self.pot, self.to_call = list(view["stacks"]), view["pot"], view["to_call"]
        self.bets = (list(view["bets"][0]), list(view["bets"][1]))
        self.drew = list(view["drew"])
        if self.to_call:  # then all that was said in this round, checks aside, was a wager
            said = self.bets[1] or self.bets[0]
            self.wagers = len(said) - said.count("check")
        paid_in = (self.pot - self.to_call) // 2
        own_winnings = self.stacks[seat] + paid_in - self.options.bankroll
        self.winnings = own_winnings if seat == 0 else -own_winnings
        if self.phase == "stakes":
            return
        self.hands[seat] = list(view["hand"])
        thrown = [event["thrown"] for event in events if event["type"] == "replaced"]
        seen = set(self.hands[seat]).union(*thrown)
        self.deck = [card for card in DECK if card not in seen]
        self.hands[1 - seat] = self.shuffle.draw(self.deck, 5)
        self.shuffle.draw(self.deck, self.drew[1 - seat] or 0)  # the cards that the other threw

    def _cut(self) -> int:
        luck = self.luck.stream("cut")
        while True:
            cards = luck.draw(list(DECK), 2)
            first, second = RANK[cards[0]], RANK[cards[1]]
            dealer = None if first == second else int(second > first)
            self.announce({"type": "cut", "cards": cards, "dealer": dealer})
            if dealer is not None:
                return dealer

    def _clear_table(self) -> None:
        self.hands: list[list[str]] = [[], []]
        self.bets = ([], [])
        self.drew = [None, None]
        self.pot = 0
        self.to_call = 0  # also the size of the round's last wager
        self.wagers = 0

    def _deal(self) -> None:
        stacks = self.stacks
        ante = min(self.options.ante, *stacks)
        stacks[0] -= ante
        stacks[1] -= ante
        self.pot = 2 * ante
        self.announce(
            {
                "type": "deal",
                "hand_number": self.hand_number,
                "dealer": self.dealer,
                "ante": ante,
                "limit": self.limit,
                "stacks": stacks.copy(),
            }
        )
        self.shuffle = self.luck.stream(f"hand {self.hand_number}")
        self.deck = list(DECK)
        for seat in (0, 1):
            hand = self.hands[seat] = self.shuffle.draw(self.deck, 5, seen_by=seat)
            self.announce({"type": "dealt", "seat": seat, "hand": hand.copy()}, to=seat)
        self._begin("draw" if 0 in stacks else "first-bets")

    def _begin(self, phase: Phase) -> None:
        self.phase = phase
        self.turn = 1 - self.dealer

    def _bet(self, seat: int, move: str) -> None:
        self.bets[0 if self.phase == "first-bets" else 1].append(move)
        if move == "fold":
            self.announce({"type": "fold", "seat": seat})
            self._award([1 - seat])
        elif move == "check":
            self.announce({"type": "check", "seat": seat})
            if seat == self.dealer:
                self._end_round()
            else:
                self.turn = self.dealer
        elif move == "call":
            self.stacks[seat] -= self.to_call
            self.pot += self.to_call
            self.announce({"type": "call", "seat": seat, "amount": self.to_call})
            self._end_round()
        else:
            verb, amount = read_wager(move)
            self.stacks[seat] -= self.to_call + amount
            self.pot += self.to_call + amount
            self.to_call = amount
            self.wagers += 1
            self.announce({"type": verb, "seat": seat, "amount": amount})
            self.turn = 1 - seat

    def _end_round(self) -> None:
        self.to_call = self.wagers = 0
        if self.phase == "first-bets":
            self._begin("draw")
        else:
            self._show_down()

    def _draw(self, seat: int, thrown: list[str]) -> None:
        self.drew[seat] = len(thrown)
        self.announce({"type": "draw", "seat": seat, "count": len(thrown)})
        if thrown:
            hand = self.hands[seat]
            drawn = self.shuffle.draw(self.deck, len(thrown), seen_by=seat)
            for card in thrown:
                hand[hand.index(card)] = drawn.pop(0)
            self.announce(
                {"type": "replaced", "seat": seat, "thrown": thrown, "hand": hand.copy()}, to=seat
            )
        if seat != self.dealer:
            self.turn = self.dealer
        elif 0 not in self.stacks:
            self._begin("second-bets")
        else:
            self._show_down()

    def _show_down(self) -> None:
        hands = [self.hands[0].copy(), self.hands[1].copy()]
        first, second = strength(hands[0]), strength(hands[1])
        names = [hand_name(first), hand_name(second)]
        self.announce({"type": "showdown", "hands": hands, "names": names})
        self._award([0, 1] if first == second else [int(second > first)])

    def _award(self, winners: list[int]) -> None:
        stacks = self.stacks
        for seat in winners:
            stacks[seat] += self.pot // len(winners)  # at a showdown the pot is even
        self.announce(
            {"type": "pot", "winners": winners, "amount": self.pot, "stacks": stacks.copy()}
        )
        self.winnings = stacks[0] - self.options.bankroll
        if 0 not in stacks and self.hand_number != self.options.hands:
            self._next_hand()
        else:
            self.pot = self.to_call = 0
            self.phase = "over"
            self.turn = None

    def _next_hand(self) -> None:
        every = self.options.offer_every
        offer_is_due = every and self.hand_number % every == 0
        self.hand_number += 1
        self.dealer = 1 - self.dealer
        self._clear_table()
        if offer_is_due and self.limit < self.options.limit * 2**MAX_DOUBLINGS:
            self.announce({"type": "offer", "limit": 2 * self.limit})
            self._begin("stakes")
        else:
            self._deal()

    def _answer_offer(self, seat: int, answer: str) -> None:
        self.announce({"type": answer, "seat": seat})
        if answer == "decline":
            self._deal()
        elif seat != self.dealer:
            self.turn = self.dealer
        else:
            self.limit *= 2
            self.announce({"type": "limit", "limit": self.limit})
            self._deal()
