"""Table talk. It is chosen from public facts alone, so it can give nothing away."""

from collections import deque
from random import Random

from gamehost_poker.expert.history import Hand

_CHANCE = 0.2  # of a remark, when there is something to remark on

# By the last hand: its result, and whether cards were shown.
_AFTER_HAND = {
    (1, False): (
        "A wise fold. Or a terrible one. We'll never know.",
        "You fold beautifully. Lessons?",
        "I'll look after those chips for you.",
    ),
    (-1, False): (
        "Keep that one. Call it a loan.",
        "I believed you. I'm trusting like that.",
        "That was a gift. Don't get used to it.",
    ),
    (1, True): (
        "Thank you for your continued support.",
        "Second place! Very respectable.",
        "Curiosity is an expensive hobby.",
    ),
    (-1, True): (
        "Nicely played. I'm told it happens.",
        "Enjoy those chips. They get homesick.",
        "I've made a note of that. In red.",
    ),
    (0, True): ("All that suspense, for nothing.",),
}
_AFTER_DRAW = {
    0: ("No cards? Somebody's pleased with themselves.", "Standing pat. How very theatrical."),
    1: ("Just the one? I admire an optimist.", "One card. I'll try to look worried."),
    2: ("Two cards. A person of mystery.",),
    3: ("Three cards. A classic never goes out of style.",),
    4: ("Four! Was it something the dealer said?",),
    5: ("A whole new hand. Shall I fetch a new deck too?",),
}


class Patter:
    def __init__(self) -> None:
        self._recent: deque[str] = deque(maxlen=12)

    def remark(self, hand: Hand, drew: int | None, last: Hand | None, random: Random) -> str | None:
        """Now and then, a word about the draw just seen (`drew`), or about the last hand."""
        urge, pick = random.random(), random.random()
        lines: tuple[str, ...] = ()
        if drew is not None:
            lines = _AFTER_DRAW[drew]
        elif last and len(hand.moves) <= 1:
            lines = _AFTER_HAND[last.result, last.shown is not None]
        if urge >= _CHANCE or not lines:
            return None
        line = lines[int(pick * len(lines))]
        if line in self._recent:
            self._recent.append("")  # silence ages the list too
            return None
        self._recent.append(line)
        return line
