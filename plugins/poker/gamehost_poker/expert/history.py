"""The hands of a game, put together from one seat's events."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gamehost import Event
from gamehost_poker.expert.betting import CALL, FOLD, Stakes


@dataclass(slots=True)
class Hand:
    stakes: Stakes
    position: int  # of the seat that is watching: 1 if it dealt
    moves: list[int] = field(default_factory=list)  # both players' bets and draws, in order
    shown: list[str] | None = None  # the opponent's cards, at a showdown
    result: int = 0  # once over: 1 won, -1 lost, 0 split


class History:
    """Keeps only the latest hand, so an endless game takes no more room than a short one."""

    hand: Hand

    def read(self, seat: int, events: Iterable[Event]) -> list[Hand]:
        """Take in new events, and return the hands that they finish."""
        finished = []
        for event in events:
            match event["type"]:
                case "deal":
                    stakes = Stakes(event["ante"], event["limit"], min(event["stacks"]))
                    self.hand = Hand(stakes, int(event["dealer"] == seat))
                case "fold":
                    self.hand.moves.append(FOLD)
                case "check" | "call":
                    self.hand.moves.append(CALL)
                case "bet" | "raise":
                    self.hand.moves.append(event["amount"])
                case "draw":
                    self.hand.moves.append(event["count"])
                case "showdown":
                    self.hand.shown = event["hands"][1 - seat]
                case "pot":
                    self.hand.result = (seat in event["winners"]) - (1 - seat in event["winners"])
                    finished.append(self.hand)
        return finished
