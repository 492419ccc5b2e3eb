"""Each bundled encoding on a rigged game, against the layout on the game's page."""

import numpy as np
import pytest

import gamehost
from gamehost import DECK
from gamehost.rl.encoded_game import encoded_game
from gamehost.rl.encoded_table import EncodedTable


def encoded_after(name, seats, rig, actions, options=None):
    """The moves that the actions stand for, and then the mover's features and legal actions."""
    table = gamehost.new(name, seats=seats, options=options, seed=0, rig=rig.split())
    encoded = EncodedTable(encoded_game(name, seats, options), table)
    moves = [encoded.play(action) for action in actions]
    observation, (mask, _) = encoded.observe(table.turn)
    features = {int(at): float(observation[at]) for at in np.flatnonzero(observation)}
    return moves, (len(observation), len(mask)), features, np.flatnonzero(mask).tolist()


def flags(*features):
    return dict.fromkeys(features, 1)


def card_flags(first, cards):
    return flags(
        *(
            first + 17 * position + flag
            for position, (rank, suit) in enumerate(cards.split())
            for flag in ("23456789TJQKA".index(rank), 13 + "cdhs".index(suit))
        )
    )


def test_yatz():
    rig = "6 6 6 6 6  4 4 4 1 2  1 3 1 3 2  2 2"
    moves, sizes, features, legal = encoded_after("yatz", 2, rig, [11, 3, 17])
    assert moves == ["score yatz", "score fours", "reroll 1 3"]
    assert sizes == (84, 44)
    assert legal == [action for action in range(44) if action != 11]
    assert features == pytest.approx(
        flags(1, 6 + 2, 12 + 1, 18 + 2, 24 + 1)  # 2 3 2 3 2
        | {31: 3 / 5, 32: 2 / 5, 37: 6 / 50, 38: 6 / 50, 42: 12 / 50, 44: 25 / 50, 48: 12 / 50}
        | flags(50, *range(52, 63), 64, 65, 68, 69, 70, *range(72, 81))
        | {67: 0.05, 82: 12 / 63, 83: 0.012}
    )


def test_poker():
    rig = "Ah Ad 7c 4s 2d  Kc Qc Jc 3h 3d  As 9h"
    actions = [0, 40, 42, 2, 5 + 4 + 16, 5, 39, 46]
    moves, sizes, features, legal = encoded_after("poker", 2, rig, actions, {"dealer": 1})
    assert moves == [
        *("check", "bet 4", "raise 6", "call"),
        *("draw 7c 2d", "stand", "bet 3", "raise 10"),
    ]
    assert sizes == (180, 77)
    assert legal == [1, 2, 46]
    assert features == pytest.approx(
        card_flags(0, "Ah Ad As 4s 9h")
        | flags(85 + DECK.index("7c"), 85 + DECK.index("2d"), 137 + 3, 149, 151 + 2, 157)
        | {163: 1, 164: 0.4, 165: 0.6, 169: 0.3, 170: 1, 173: 1, 174: 46 / 170, 175: 1}
        | {176: 182 / 400, 177: 172 / 400, 178: 1 / 4, 179: 1 / 500}
    )


def test_commerce():
    rig = "2c 3d 4h  Ah Kh 5s  9c 9d 9s  7d 8h Tc"
    moves, sizes, features, legal = encoded_after("commerce", 3, rig, [1, 3 + 3 * 2 + 2, 2, 3])
    assert moves == ["take-widow", "swap 5s 4h", "knock", "swap 7d 2c"]
    assert sizes == (224, 12)
    assert legal == list(range(2, 12))
    assert features == pytest.approx(
        card_flags(0, "Ah Kh 4h")
        | card_flags(51, "7d 3d 5s")
        | flags(104, *(157 + DECK.index(card) for card in ("2c", "8h", "Tc")), 210 + 2, 213 + 1)
        | {216: 1 / 30, 218: 1 / 30, 222: 225 / 414, 223: 1 / 6}
    )
