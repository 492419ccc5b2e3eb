from collections import Counter
from hashlib import blake2b

import pytest

import gamehost
from benchmarks.fairness import chi_square_p, dice_p_values, poker_p_values
from gamehost.core.errors import BadRig
from gamehost.core.luck import Luck, Rig


def watching(items, index, seen_by):
    return index


def test_a_seed_gives_the_dice_that_the_documented_method_gives():
    key = blake2b(b"luck\x007", digest_size=16).digest()
    stream = blake2b(key + b"/seat 0 turn 1").digest()
    expected = [byte % 6 + 1 for byte in stream if byte < 252][:5]
    assert gamehost.new("yatz", seed=7).view(0)["dice"] == expected
    assert gamehost.new("yatz", seed="7").view(0)["dice"] == expected


def test_the_quick_paths_give_what_the_general_path_gives():
    def outcomes(luck):
        return [
            (luck.roll(count, sides), luck.draw(list(range(sides)), min(count, sides)))
            for count in (0, 1, 5, 200)
            for sides in (1, 6, 52, 129, 256, 257)
        ]

    assert outcomes(Luck(b"key", None)) == outcomes(Luck(b"key", watching))


@pytest.mark.parametrize("size", [129, 171, 43_691])
def test_no_modulo_bias(size):
    """At these sizes, a plain remainder makes the lower half far likelier."""
    luck = Luck(b"key", None)
    halves = Counter(luck.pick(range(size)) < size // 2 for _ in range(6000))
    assert chi_square_p(halves, {True: size // 2, False: size - size // 2}) > 0.001


def test_weights():
    luck = Luck(b"key", None)
    picks = Counter(luck.pick("abcd", weights=[1, 0, 3, 0.5]) for _ in range(6000))
    assert "b" not in picks
    assert chi_square_p(picks, {"a": 1, "c": 3, "d": 0.5}) > 0.001


def test_cards_and_dice_are_fair():
    assert min((poker_p_values(8000) | dice_p_values(20_000)).values()) > 0.001


def test_the_chi_square_test_against_a_printed_table():
    # A statistic of 11.07 with five degrees of freedom is the 5% point.
    counts = dict(enumerate([1000 + 74.4, 1000 - 74.4, 1000, 1000, 1000, 1000]))
    assert chi_square_p(counts, dict.fromkeys(counts, 1)) == pytest.approx(0.05, abs=0.002)


def test_a_rig_is_read_loosely_and_then_the_seed_takes_over():
    luck = Luck(b"key", Rig(["10♥", "AH", "6", 10**12]))
    assert luck.draw(list(gamehost.DECK), 2) == ["Th", "Ah"]
    assert luck.stream("other").roll(1) == [6]
    assert luck.pick(range(10**15)) == 10**12
    assert luck.stream("next").roll(9) == Luck(b"key", None).stream("next").roll(9)


@pytest.mark.parametrize(
    ("game", "rig"), [("commerce", ["Ah", "Ah"]), ("yatz", [1, 7]), ("yatz", [1, "Ah"])]
)
def test_an_impossible_entry_is_named(game, rig):
    with pytest.raises(BadRig, match=f"Entry 2 of the rig, '{rig[1]}'"):
        gamehost.new(game, rig=rig)
