"""Opponents for poker's expert. Each attacks it in a way that a person might try."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from examples.bots import poker_bot
from gamehost import Turn
from gamehost_poker.casual import book_discards
from gamehost_poker.expert.base import BaseStrategy, sampled, spelled
from gamehost_poker.expert.betting import CALL, Kind, after, start
from gamehost_poker.expert.history import Hand, History
from gamehost_poker.hands import PAIR, STRAIGHT, THREE_OF_A_KIND, TWO_PAIR, strength

Style = Callable[[Turn], str]


def _from(category: int, rank: int = 0) -> int:
    return category << 20 | rank << 16


ACE_HIGH, ANY_PAIR, EIGHTS, JACKS, KINGS = (
    _from(0, 14),
    *(_from(PAIR, rank) for rank in (2, 8, 11, 13)),
)
TWO_PAIRS, JACKS_UP, TRIPS = _from(TWO_PAIR), _from(TWO_PAIR, 11), _from(THREE_OF_A_KIND)
PAT = _from(STRAIGHT)


def _book_draw(turn: Turn) -> str:
    thrown = book_discards(turn.view["hand"])
    return " ".join(["draw", *thrown]) if thrown else "stand"


def _passive(turn: Turn) -> str:
    return "call" if turn.view["to_call"] else "check"


def _least(turn: Turn) -> str:
    return next((move for move in turn.legal if " " in move), _passive(turn))


def _by_the_book(bets: Style) -> Style:
    """A whole player from a way of betting."""

    def play(turn: Turn) -> str:
        phase = turn.view["phase"]
        if phase == "stakes":
            return "accept"
        return _book_draw(turn) if phase == "draw" else bets(turn)

    return play


def example(turn: Turn) -> str:
    """The bot of the bot-writing guide."""
    random.seed(turn.random.getrandbits(32))  # it uses the shared generator
    return poker_bot.choose({"view": turn.view, "legal": turn.legal})


caller = _by_the_book(_passive)
maniac = _by_the_book(lambda turn: turn.legal[-1])


@dataclass(frozen=True)
class Thresholds:
    """Bets by the strength of its cards: each pair is (before the draw, after it)."""

    call: tuple[int, int]
    bet: tuple[int, int]
    reraise: tuple[int, int]
    bluff: float = 0.0

    def __call__(self, turn: Turn) -> str:
        view = turn.view
        late = view["phase"] == "second-bets"
        held = strength(view["hand"])
        wagers = sum(" " in move for move in view["bets"][late])
        bluffs = held < self.call[late] and turn.random.random() < self.bluff
        if not wagers:
            return turn.legal[-1] if held >= self.bet[late] or bluffs else "check"
        if held >= (self.reraise[late] if wagers == 1 else (TRIPS, PAT)[late]):
            return turn.legal[-1]
        if bluffs and wagers == 1:
            return turn.legal[-1]
        cheap = view["to_call"] * 8 <= view["pot"]
        return "call" if held >= (self.call if wagers == 1 else self.bet)[late] or cheap else "fold"


_solid = Thresholds((ANY_PAIR, EIGHTS), (EIGHTS, KINGS), (TWO_PAIRS, TRIPS), bluff=0.12)
_wild = Thresholds((ACE_HIGH, ANY_PAIR), (ANY_PAIR, EIGHTS), (JACKS, TWO_PAIRS), bluff=0.5)
solid = _by_the_book(_solid)
rock = _by_the_book(Thresholds((JACKS, TWO_PAIRS), (KINGS, JACKS_UP), (TRIPS, TRIPS)))
_honest = _by_the_book(Thresholds((ANY_PAIR, JACKS), (EIGHTS, KINGS), (TWO_PAIRS, TRIPS)))


def bluffer(turn: Turn) -> str:
    """Loose and aggressive. Having bet on nothing it often stands pat, and bets again."""
    view = turn.view
    if view["phase"] == "draw" and strength(view["hand"]) < ANY_PAIR:
        return "stand" if turn.random.random() < 0.5 else _book_draw(turn)
    if view["phase"] == "second-bets" and not view["drew"][turn.seat] and not view["to_call"]:
        return turn.legal[-1]
    return _by_the_book(_wild)(turn)


@_by_the_book
def trapper(turn: Turn) -> str:
    """Hides a good hand until after the draw, and then check-raises."""
    view = turn.view
    held = strength(view["hand"])
    if view["phase"] == "first-bets":
        return _passive(turn) if held >= KINGS else _solid(turn)
    if held >= TWO_PAIRS and not view["bets"][1]:
        return "check"
    return turn.legal[-1] if held >= TWO_PAIRS and len(view["bets"][1]) < 3 else _solid(turn)


@_by_the_book
def pennies(turn: Turn) -> str:
    """Solid, but buys cheap cards and showdowns with $1 bets, and bluffs for the least."""
    move = _solid(turn)
    weak = strength(turn.view["hand"]) < EIGHTS
    return _least(turn) if move == "check" or (weak and " " in move) else move


@_by_the_book
def odd_sizes(turn: Turn) -> str:
    """Solid, with sizes between the expert's: a little less to bluff, a little more for value."""
    move = _solid(turn)
    sized = f"{move.split()[0]} {6 if strength(turn.view['hand']) < ANY_PAIR else 7}"
    return sized if " " in move and sized in turn.legal else move


@_by_the_book
def reader(turn: Turn) -> str:
    """Solid, but judges its hand after the draw by how many cards the expert took."""
    view = turn.view
    if view["phase"] == "first-bets":
        return _solid(turn)
    drew = view["drew"][1 - turn.seat]
    call, bet, reraise = {
        0: (TWO_PAIRS, _from(STRAIGHT + 1), _from(STRAIGHT + 2)),
        1: (KINGS, TRIPS, PAT),
        2: (JACKS, TRIPS, PAT),
        3: (EIGHTS, KINGS, TRIPS),
    }.get(drew, (ANY_PAIR, EIGHTS, TWO_PAIRS))
    return Thresholds((call, call), (bet, bet), (reraise, reraise), bluff=0.15)(turn)


def turncoat(turn: Turn) -> str:
    """A maniac for 100 hands, to teach the expert to pay; then never bluffs."""
    return (maniac if turn.view["hand_number"] <= 100 else _honest)(turn)


def chameleon(turn: Turn) -> str:
    """Changes every 20 hands, each time to what best punishes an answer to the last style."""
    return (rock, bluffer, _honest, solid)[(turn.view["hand_number"] - 1) // 20 % 4](turn)


def _last_round(hand: Hand) -> list[int]:
    spot = start(hand.stakes)
    moves: list[int] = []
    for move in hand.moves:
        moves = [*moves, move] if spot.kind is Kind.BET else []
        spot = after(spot, move)
    return moves


class Counter:
    """Adapts too: calls more when it catches bluffs, and bluffs more when the expert folds."""

    def __init__(self) -> None:
        self._history = History()
        self._caught = self._folded = 0.3  # running shares

    def __call__(self, turn: Turn) -> str:
        for hand in self._history.read(turn.seat, turn.events):
            last_round = _last_round(hand)
            if last_round[-2] == CALL:  # checked round
                continue
            experts_wager = len(last_round) % 2 != hand.position
            if experts_wager and hand.shown:
                self._caught += 0.1 * ((strength(hand.shown) < EIGHTS) - self._caught)
            elif not experts_wager:
                self._folded += 0.1 * ((not hand.shown) - self._folded)
        call = (ACE_HIGH, ANY_PAIR) if self._caught > 0.3 else (ANY_PAIR, JACKS)
        bluff = 0.4 if self._folded > 0.3 else 0.05
        return _by_the_book(Thresholds(call, _solid.bet, _solid.reraise, bluff))(turn)


class Base:
    """The expert's base strategy alone, with no model of the opponent."""

    def __init__(self) -> None:
        self._history = History()
        self._strategy = BaseStrategy()

    def __call__(self, turn: Turn) -> str:
        self._history.read(turn.seat, turn.events)
        cards = turn.view["hand"]
        spot, mix = self._strategy.mix(self._history.hand, cards, turn.random)
        return spelled(spot, sampled(mix.items(), turn.random.random()), cards)
