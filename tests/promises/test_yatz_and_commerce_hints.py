"""What the Yatz and Commerce advisers add to a hint. Reviews store themes, so their names stay."""

import pytest

import gamehost
from gamehost_commerce.expert.player import Adviser
from gamehost_yatz.expert.player import adviser


def first_hint(game, advise, others, rig):
    hints = []

    def asking(turn):
        if not hints:
            hints.append(advise(turn))
        return turn.legal[0]

    gamehost.run(game, [asking, *others], seed=1, rig=rig)
    return hints[0]


def test_a_yatz_hint_is_in_points_with_a_par_and_themes():
    hint = first_hint("yatz", adviser, [], [1, 1, 6, 6, 6])
    assert (hint.measure, hint.unit) == ("expected final total", "points")
    assert hint.par == pytest.approx(248.7122)
    assert hint.themes["score full-house"] == "scoring too soon"
    assert hint.reason.startswith("Keep the three sixes")


def test_a_commerce_hint_is_in_hands_with_noise_and_themes():
    rig = ["Ks", "Kh", "Kd", "3c", "6d", "Th", "4c", "7d", "Jh", "2c", "5d", "9h"]
    hint = first_hint("commerce", Adviser(), ["casual", "casual"], rig)
    assert (hint.measure, hint.unit) == ("chance of winning the hand", "hands")
    assert 0 < hint.noise < 0.05
    assert hint.themes == {"take-widow": "dealer's choice"}
    assert hint.reason.startswith("Keep your hand")
