import random
from itertools import combinations_with_replacement

import pytest

import gamehost
from gamehost_yatz import Yatz
from support.tables import events_of, play, refusal

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
LOWER = ["three-kind", "four-kind", "full-house", "small-straight", "large-straight", "yatz"]
LOWER += ["chance"]
JUNK = "12246"


def rolled(dice, rules="yatz", seats=1):
    rig = [int(face) for face in dice.replace(" ", "")]
    return gamehost.new("yatz", seats=seats, options={"rules": rules}, rig=rig, seed=1)


def card(table, seat=0):
    return table.view(0)["scorecards"][seat]


def slots(table):
    return [move.split()[1] for move in table.legal if move.startswith("score")]


def score(table, names):
    return play(table, ";".join(f"score {name}" for name in names))


def by_the_rules(dice):
    """The scoring table, written out apart from the game's own."""
    a, b, c, d, e = dice
    runs = ({1, 2, 3, 4}, {2, 3, 4, 5}, {3, 4, 5, 6})
    return [sum(die for die in dice if die == face) for face in range(1, 7)] + [
        sum(dice) * (a == c or b == d or c == e),
        sum(dice) * (a == d or b == e),
        25 * (a != e and a == b and d == e and c in (a, e)),
        30 * any(run <= set(dice) for run in runs),
        40 * (dice in ((1, 2, 3, 4, 5), (2, 3, 4, 5, 6))),
        50 * (a == e),
        sum(dice),
    ]


@pytest.mark.parametrize("rules", ["yatz", "official"])
def test_all_252_rolls_in_all_13_slots(rules):
    rolls = list(combinations_with_replacement(range(1, 7), 5))
    assert len(rolls) == 252
    for dice in rolls:
        shuffled = "".join(map(str, random.Random(sum(dice)).sample(dice, 5)))
        got = [card(score(rolled(shuffled, rules), [slot]))[slot] for slot in UPPER + LOWER]
        assert got == by_the_rules(dice), dice


@pytest.mark.parametrize(
    ("dice", "slot", "points"),
    [("12334", "small-straight", 30), ("14444", "full-house", 0), ("44444", "full-house", 0)],
)
def test_corners(dice, slot, points):
    assert score(rolled(dice), [slot]).scores() == [points]


@pytest.mark.parametrize(("ones", "upper", "bonus"), [("11123", 63, 35), ("11223", 62, 0)])
def test_the_bonus_comes_at_exactly_63(ones, upper, bonus):
    table = score(rolled(f"{ones} 22213 33312 44412 55512 66612"), UPPER)
    assert table.view(0)["subtotals"] == [
        {"upper": upper, "upper_bonus": bonus, "lower": 0, "yatz_bonus": 0}
    ]
    assert table.view(0)["totals"] == table.scores() == [upper + bonus]


def test_rerolled_dice_keep_their_positions_and_the_third_roll_must_be_scored():
    table = rolled("12345 666 1")
    assert (slots(table), len(table.legal)) == (UPPER + LOWER, 13 + 31)
    assert play(table, "reroll 1 3 5").view(0)["dice"] == [6, 2, 6, 4, 6]
    view = play(table, "reroll 2").view(0)
    assert (view["dice"], view["rolls_left"], len(table.legal)) == ([6, 1, 6, 4, 6], 0, 13)
    assert "no rolls left" in refusal(table, "reroll 1")


def test_a_repeated_yatz_adds_50_and_a_turn():
    table = rolled(f"66666 {JUNK} 22222 {JUNK} 33333 " + JUNK * 23, seats=2)
    score(table, ["yatz", "ones", "yatz", "twos"])
    assert slots(table) == UPPER + LOWER
    assert card(score(table, ["yatz"]))["yatz"] == 150
    order = []
    while table.turn is not None:
        order.append(table.turn)
        table.play(table.legal[0])
    assert order == [1, 0] * 11 + [0]
    assert table.view(0)["subtotals"][0]["yatz_bonus"] == 0


def test_under_yatz_rules_a_zero_closes_the_slot_and_there_are_no_jokers():
    table = score(rolled(f"{JUNK} 55555"), ["yatz"])
    assert "already filled" in refusal(table, "score yatz")
    assert score(table, ["large-straight"]).scores() == [0]
    assert "already filled" in refusal(score(rolled(f"55555 {JUNK}"), ["yatz"]), "score yatz")


@pytest.mark.parametrize(("first", "held", "extra"), [("44444", 50, 100), (JUNK, 0, 0)])
def test_the_official_joker(first, held, extra):
    table = score(rolled(first + "44444" * 8, "official"), ["yatz"])
    assert slots(table) == ["fours"]
    assert "must go in: fours" in refusal(table, "score chance")
    score(table, ["fours"])
    lower = [slot for slot in LOWER if slot != "yatz"]
    assert slots(table) == lower
    score(table, lower)
    assert [card(table)[slot] for slot in lower] == [20, 20, 25, 30, 40, 20]
    assert slots(table) == [slot for slot in UPPER if slot != "fours"]
    assert card(score(table, ["sixes"]))["sixes"] == 0
    assert table.view(0)["subtotals"] == [
        {"upper": 20, "upper_bonus": 0, "lower": 155 + held, "yatz_bonus": 8 * extra}
    ]
    assert [event["bonus"] for event in events_of(table, "score")] == [0] + [extra] * 8


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("score 12", "score yatz"),
        ("Score Full House", "score full-house"),
        ("score three of a kind", "score three-kind"),
        ("reroll 135", "reroll 1 3 5"),
        ("REROLL 5,1,  3", "reroll 1 3 5"),
    ],
)
def test_loose_moves(typed, move):
    assert rolled(JUNK).play(typed) == move


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("score 14", "1 to 13"),
        ("score 0", "1 to 13"),
        ("score", "Name a slot"),
        ("score ones", "already filled, with 1"),
        ("reroll 6", "1 to 5"),
        ("reroll", "1 to 5"),
        ("reroll 2 2", "position 2 twice"),
        ("knock", "Reroll some dice"),
    ],
)
def test_refusals_say_why(typed, reason):
    assert reason in refusal(score(rolled(JUNK * 2), ["ones"]), typed)


@pytest.mark.parametrize("seed", range(12))
def test_subtotals_add_up_in_play_rich_in_five_alike(seed):
    chance, seats = random.Random(seed), 1 + seed % 6
    dice = "".join(chance.choices("16", weights=[1, 6], k=3000))
    table = rolled(dice, "official" if seed % 2 else "yatz", seats)
    while table.turn is not None:
        table.play(chance.choice(table.legal))
        view = table.view(0)
        for seat, parts in enumerate(view["subtotals"]):
            assert parts["upper"] == sum(card(table, seat)[slot] or 0 for slot in UPPER)
            assert parts["lower"] == sum(card(table, seat)[slot] or 0 for slot in LOWER)
            assert sum(parts.values()) == view["totals"][seat]
    assert all(None not in card(table, seat).values() for seat in range(seats))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("score chance", "These dice must go in: ones."),
        ("roll", "You have no rolls left: score the dice, as in 'score ones'."),
    ],
)
def test_a_variant_with_fewer_moves_refuses_for_a_true_reason(typed, reason):
    class InOrder(Yatz):
        def legal(self):
            return super().legal()[:1]

    with pytest.raises(gamehost.IllegalMove) as refusal:
        gamehost.new(InOrder, rig=[1, 2, 3, 4, 6]).play(typed)
    assert str(refusal.value) == reason
