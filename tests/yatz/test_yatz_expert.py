"""The Yatz solver, tables, hints and expert, against a plain search written from the rules."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

import gamehost
from gamehost_yatz.casual import casual
from gamehost_yatz.expert import tables
from gamehost_yatz.expert.cards import NEW_GAME, State
from gamehost_yatz.expert.player import adviser, expert
from gamehost_yatz.expert.solve import solve
from gamehost_yatz.scoring import SLOTS
from support.client import Client
from support.experts import ask_hint, assert_hints_change_nothing, spelled_out

RULES = ("yatz", "official")
UPPER = SLOTS[:6]
THROWS = [
    Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))
    for count in range(6)
]


def worth(slot, dice, joker):
    alike = sorted(Counter(dice).values())
    runs = [n for n in (4, 5) for low in (1, 2, 3) if set(range(low, low + n)) <= set(dice)]
    if slot in UPPER:
        return sum(face for face in dice if UPPER[face - 1] == slot)
    return {
        "three-kind": sum(dice) * (alike[-1] >= 3),
        "four-kind": sum(dice) * (alike[-1] >= 4),
        "full-house": 25 * (joker or alike == [2, 3]),
        "small-straight": 30 * (joker or 4 in runs),
        "large-straight": 40 * (joker or 5 in runs),
        "yatz": 50 * (alike == [5]),
        "chance": sum(dice),
    }[slot]


def scorings(rules, card, dice):
    """Each allowed slot's points to come. A card is (open slots, upper, has a yatz, repeats left).

    The search knows no fixed point: it stops repeating when the odds are too small to matter.
    """
    open_slots, upper, has_yatz, repeats_left = card
    is_repeat = len(set(dice)) == 1 and "yatz" not in open_slots
    joker = is_repeat and rules == "official"
    allowed = open_slots
    if joker:
        allowed = open_slots & {UPPER[dice[0] - 1]} or open_slots - set(UPPER) or open_slots
    values = {}
    for slot in allowed:
        points = worth(slot, dice, joker)
        reached = min(63, upper + points * (slot in UPPER))
        bonus = 35 * (upper < 63 == reached) + 100 * (joker and has_yatz)
        left = open_slots - {slot}
        after = (
            left,
            reached if left & set(UPPER) else 0,
            has_yatz or (slot, points) == ("yatz", 50),
        )
        values[slot] = points + bonus + to_come(rules, (*after, repeats_left))
    if is_repeat and has_yatz and rules == "yatz" and repeats_left:
        values["yatz"] = 50 + to_come(rules, (*card[:3], repeats_left - 1))
    return values


def to_come(rules, card):
    return after_keeping(rules, card, (), 2) if card[0] else 0


@cache
def after_keeping(rules, card, kept, rolls_left):
    count = 5 - len(kept)
    return sum(
        ways / 6**count * after_rolling(rules, card, tuple(sorted(kept + thrown)), rolls_left)
        for thrown, ways in THROWS[count].items()
    )


@cache
def after_rolling(rules, card, dice, rolls_left):
    if not rolls_left:
        return max(scorings(rules, card, dice).values())
    keeps = {kept for size in range(5) for kept in combinations(dice, size)}
    rerolls = (after_keeping(rules, card, kept, rolls_left - 1) for kept in keeps)
    return max(after_rolling(rules, card, dice, 0), *rerolls)


def state(open_slots, has_yatz=False):
    card = {slot: None if slot in open_slots else 0 for slot in SLOTS}
    return State.of(card | {"yatz": 50} if has_yatz else card)


def test_the_solver_gives_the_textbook_values_of_single_slots():
    table = solve("yatz", ["sixes", "yatz", "chance"])
    assert table[state({"chance"})][0] == pytest.approx(70 / 3)
    assert table[state({"yatz"})][0] == pytest.approx(50 * 2783176 / 6**10)
    assert table[state({"sixes"})][0] == pytest.approx(30 * (1 - (5 / 6) ** 3))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("open_slots", "upper", "has_yatz"),
    [
        ({"fives", "yatz"}, 48, False),
        ({"twos", "large-straight"}, 57, True),
        ({"twos", "large-straight"}, 57, False),
    ],
)
def test_the_solver_and_the_tables_agree_with_the_search(rules, open_slots, upper, has_yatz):
    expected = to_come(rules, (frozenset(open_slots), upper, has_yatz, 5))
    index = (*state(open_slots, has_yatz), upper)
    assert solve(rules, open_slots)[index] == pytest.approx(expected, abs=1e-5)
    assert tables.load(rules)[index] == pytest.approx(expected, abs=1e-4)


def test_without_repeats_a_scored_yatz_adds_nothing():
    table = solve("yatz", ["chance"], repeats=False)
    assert table[state({"chance"}, has_yatz=True)][0] == pytest.approx(70 / 3)


@pytest.mark.parametrize(("rules", "total"), [("yatz", 248.7122), ("official", 254.5877)])
def test_the_shipped_tables_hold_the_known_totals(rules, total):
    assert tables.load(rules)[NEW_GAME] == pytest.approx(total, abs=1e-6)


def test_the_tables_are_compact():
    assert sum(tables.table_path(rules).stat().st_size for rules in RULES) < 5_000_000


def test_a_packed_table_keeps_four_decimals_and_its_version():
    table = solve("official", ["ones", "sixes", "yatz"])
    packed = tables.pack(table)
    assert np.abs(tables.unpack(packed) - table).max() < 5.1e-5
    with pytest.raises(ValueError, match="version"):
        tables.unpack(packed.replace(b"table 1", b"table 2", 1))


@pytest.mark.parametrize(
    ("dice", "move", "value"),
    [
        ("1 1 6 6 6", "reroll 1 2", 258.151),
        ("1 2 3 4 6", "reroll 5", 245.827),
        ("2 2 3 4 5", "reroll 1", 249.575),
        ("6 1 6 6 1", "reroll 2 5", 258.151),
    ],
)
def test_hints_for_first_rolls(dice, move, value):
    with Client("yatz", "--rig", dice) as client:
        hint = ask_hint(client)
        assert hint[0] == (move, pytest.approx(value, abs=1e-3))
        assert sorted(move for move, _ in hint) == sorted(client.prompt["legal"])


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_late_hints_give_every_legal_move_its_searched_value(rules):
    """The dice come in streaks, so that five alike is common."""
    luck, rig = random.Random(1), [1]
    while len(rig) < 1500:
        rig.append(rig[-1] if luck.random() < 0.85 else luck.randint(1, 6))
    repeats_checked = []

    def checking(turn):
        view, dice = turn.view, turn.view["dice"]
        scorecard = view["scorecards"][turn.seat]
        open_slots = frozenset(slot for slot in SLOTS if scorecard[slot] is None)
        if len(open_slots) <= 2:
            upper = min(63, sum(scorecard[slot] or 0 for slot in UPPER))
            card = (open_slots, upper, bool(scorecard["yatz"]), 3)
            expected = {f"score {s}": value for s, value in scorings(rules, card, dice).items()}
            for move in set(turn.legal) - set(expected):
                kept = tuple(sorted(face for n, face in enumerate(dice, 1) if str(n) not in move))
                expected[move] = after_keeping(rules, card, kept, view["rolls_left"] - 1)
            so_far = view["totals"][turn.seat]
            hint = {move: value - so_far for move, value in adviser(turn).moves}
            assert hint == pytest.approx(expected, abs=0.002)
            repeats_checked.append(len(set(dice)) == 1)
        return casual(turn)

    gamehost.run("yatz", [checking] * 6, options={"rules": rules}, seed=1, rig=rig)
    assert any(repeats_checked)


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_the_hint_for_the_last_move_is_the_final_total(rules):
    promised = {}

    def noting(turn):
        move = expert(turn)
        promised[turn.seat] = dict(adviser(turn).moves)[move]
        return move

    for seats in range(1, 7):
        outcome = gamehost.run("yatz", [noting] * seats, options={"rules": rules}, seed=seats)
        assert [promised[seat] for seat in range(seats)] == list(outcome.scores)


def test_alone_the_expert_makes_the_first_move_with_the_most_points():
    def checking(turn):
        move = expert(turn)
        assert move == max(adviser(turn).moves, key=lambda valued: valued[1])[0]
        return move

    assert gamehost.run("yatz", [checking], seed=5).reason == "finished"


def test_dice_still_to_come_change_no_move_or_hint():
    def opening(later_face):
        seen = []

        def noting(turn):
            seen.append((expert(turn), spelled_out(adviser(turn))))
            return seen[-1][0]

        gamehost.run("yatz", [noting], seed=later_face, rig=[1, 2, 2, 4, 6] + [later_face] * 10)
        return seen

    twos, fives = opening(2), opening(5)
    assert twos[0] == fives[0]
    assert twos[1] != fives[1]


@pytest.mark.slow
def test_asking_for_hints_changes_nothing():
    assert_hints_change_nothing("yatz", "client", "expert", "random", "--seed", 3)
