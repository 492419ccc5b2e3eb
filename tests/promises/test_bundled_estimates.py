"""The bundled games are of API 3, and each has an `estimate` that ends at the score."""

from random import Random

import pytest

import gamehost
from gamehost.core.table import estimate_of
from gamehost_commerce import Commerce
from gamehost_poker import Poker
from gamehost_yatz import Yatz


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        (Yatz, 2, {"rules": "official"}),
        (Poker, 2, {"hands": 30, "bankroll": 60, "offer_every": 2}),
        (Commerce, 3, {"hands": 3}),
    ],
)
def test_an_estimate_changes_nothing_and_ends_at_the_score(game, seats, options):
    asked, plain = (gamehost.new(game, seats=seats, options=options, seed=1) for _ in range(2))
    chance = Random(1)
    while asked.turn is not None:
        assert len(estimate_of(asked)) == seats
        assert asked.view(asked.turn) == plain.view(plain.turn)
        move = chance.choice(asked.legal)
        asked.play(move)
        plain.play(move)
    assert estimate_of(asked) == list(plain.scores())
    assert game.api_version == 3


def test_a_yatz_estimate_is_the_value_of_the_best_move():
    table, chance = gamehost.new("yatz", seats=2, seed=2), Random(2)
    assert estimate_of(table)[1] == pytest.approx(248.7122)
    while table.turn is not None:
        assert estimate_of(table)[table.turn] == pytest.approx(table.hint().moves[0][1], abs=1e-3)
        table.play(chance.choice(table.legal[:16]))


def test_a_poker_estimate_favours_the_better_hand_by_more_than_its_ante():
    hands = ["As Ks Qs Js Ts", "9c 9d 4h 3h 2d"]
    first, second = (
        estimate_of(gamehost.new("poker", rig=" ".join(order).split(), options={"dealer": 0}))
        for order in (hands, hands[::-1])
    )
    assert first[0] == -first[1] > 5
    assert second == pytest.approx(first[::-1])


def test_a_commerce_estimate_shares_out_every_hand_and_favours_a_tricon():
    rig = ["3c", "6d", "Th", "Ks", "Kh", "Kd", "4c", "7d", "Jh", "2c", "5d", "9h"]
    estimates = estimate_of(gamehost.new("commerce", seats=3, rig=rig))
    assert sum(estimates) == pytest.approx(6)
    assert estimates[1] > estimates[0] == estimates[2]
