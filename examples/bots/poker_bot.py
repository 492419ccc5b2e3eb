#!/usr/bin/env python3
"""Plays poker: draws to the best hand in reach, bets strong hands, and calls by the pot's odds."""

import json
import random
import sys
from collections import Counter
from typing import Any

RANKS = "23456789TJQKA"
BLUFF_RATE = 0.1


def suited(cards: list[str]) -> bool:
    return len({card[1] for card in cards}) == 1


def in_a_row(cards: list[str]) -> bool:
    ranks = "".join(sorted((card[0] for card in cards), key=RANKS.index))
    return ranks in RANKS or ranks == "2345A"


def strength(hand: list[str], drawn: bool) -> float:
    """Roughly the chance that this hand beats a random one, before or after the draw."""
    counts = Counter(RANKS.index(card[0]) for card in hand)
    shape = sorted(counts.values(), reverse=True)
    height = max(counts, key=lambda rank: (counts[rank], rank)) / 12
    if suited(hand) or in_a_row(hand) or len(counts) == 2:
        return 0.99
    if shape[0] == 3:
        low, high = (0.9, 0.98) if drawn else (0.97, 0.99)
    elif shape[:2] == [2, 2]:
        low, high = (0.75, 0.9) if drawn else (0.92, 0.97)
    elif shape[0] == 2:
        low, high = (0.28, 0.75) if drawn else (0.5, 0.92)
    else:
        low, high = (0.0, 0.25) if drawn else (0.15, 0.45)
    return low + (high - low) * height


def discards(hand: list[str]) -> list[str]:
    if suited(hand) or in_a_row(hand):
        return []
    counts = Counter(card[0] for card in hand)
    singles = [card for card in hand if counts[card[0]] == 1]
    if len(singles) < 5:
        return singles
    for card in hand:
        rest = [other for other in hand if other != card]
        if suited(rest) or in_a_row(rest):
            return [card]
    highest = sorted(hand, key=lambda card: RANKS.index(card[0]))[-2:]
    return [card for card in hand if card not in highest]


def wager(turn: dict[str, Any]) -> str:
    view, legal = turn["view"], turn["legal"]
    drawn = view["phase"] == "second-bets"
    this_round = view["bets"][drawn]
    theirs = this_round[::-1][::2]  # the opponent moved last
    pushes = sum(move.startswith(("bet", "raise")) for move in theirs)
    # Each wager of theirs suggests a better hand, so it takes more to be ahead.
    chance = strength(view["hand"], drawn) ** (1 + 1.5 * pushes)
    wagers: list[str] = [move for move in legal if move.startswith(("bet", "raise"))]
    bluff = drawn and not view["to_call"] and chance < 0.2 and random.random() < BLUFF_RATE
    if wagers and (chance > 0.62 or bluff):
        return max(wagers, key=lambda move: int(move.split()[1]))
    if not view["to_call"]:
        return "check"
    return "call" if chance > view["to_call"] / (view["pot"] + view["to_call"]) else "fold"


def choose(turn: dict[str, Any]) -> str:
    if turn["view"]["phase"] == "stakes":
        return "accept"
    if turn["view"]["phase"] == "draw":
        thrown = discards(turn["view"]["hand"])
        return " ".join(["draw", *thrown]) if thrown else "stand"
    return wager(turn)


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            random.seed(message["bot_seed"])
        elif message["type"] == "turn":
            print(json.dumps({"move": choose(message), "id": message["id"]}), flush=True)


if __name__ == "__main__":
    main()
