"""Poker's hints are against the equilibrium, and an opponent's habits are a remark beside them."""

import re

import pytest
from msgspec.structs import replace
from test_poker_adviser import OTHER, reason_against, whole_hint_after

import gamehost
from gamehost_poker.expert import Adviser

DEEP = {"bankroll": 10**6, "offer_every": 0}


def passive(turn):
    return next(move for move in ("check", "call", "stand") if move in turn.legal)


def timid(turn):
    return "fold" if "fold" in turn.legal else passive(turn)


@pytest.fixture(scope="module")
def hints_against_a_folder():
    """Each of the last hints of a game, beside that of an adviser that saw only its hand."""
    adviser, events, hints = Adviser(), [], []

    def betting(turn):
        events.extend(turn.events)
        hint = adviser(turn)
        if turn.view["hand_number"] > 25:
            dealt = max(n for n, event in enumerate(events) if event["type"] == "deal")
            hints.append((hint, Adviser()(replace(turn, events=events[dealt:]))))
        return turn.legal[-1] if turn.view["hand_number"] % 3 else passive(turn)

    gamehost.run("poker", [betting, timid], options={**DEEP, "hands": 36}, seed=1)
    return hints


def test_a_position_has_one_value_whatever_came_before(hints_against_a_folder):
    for hint, fresh in hints_against_a_folder:
        assert replace(hint, remark=None, excused=[]) == fresh


def test_a_bet_that_a_habit_justifies_is_remarked_on_and_excused(hints_against_a_folder):
    remarked = [hint for hint, _ in hints_against_a_folder if hint.remark]
    pattern = r"Your opponent folds so often that a bet of \$(\d+) would win about \$[\d.]+ more "
    found = [(hint, re.match(pattern, hint.remark)) for hint in remarked]
    assert any(match and f"bet {match[1]}" in hint.excused for hint, match in found)
    for hint in remarked:
        values = dict(hint.moves)
        assert all(max(values.values()) - values[move] > hint.noise for move in hint.excused)


def test_a_mix_is_a_chance_for_each_legal_move(hints_against_a_folder):
    for hint, _ in hints_against_a_folder:
        assert sum(hint.mix.values()) == pytest.approx(1, abs=1e-3)
        assert hint.mix.keys() <= dict(hint.moves).keys()
        assert set(hint.sound) == {move for move, share in hint.mix.items() if share >= 0.1}


@pytest.mark.parametrize(
    ("hand", "wager"), [("7s 5s 4h 3h 2c", "bluffing"), ("As Ks Qs Js Ts", "betting for value")]
)
def test_the_habits_of_a_position_go_by_the_hand_and_the_price(hand, wager):
    moves = ["check", "check", "stand", "draw 2d 5d 8h"]
    bets = tuple(f"bet {size}" for size in range(1, 11))
    assert whole_hint_after(hand + OTHER, moves).habits == {wager: bets}
    raises = ("raise 9", "raise 10")
    assert whole_hint_after(hand + OTHER, [*moves, "check", "bet 9"]).habits == {
        wager: raises,
        "raising": raises,
        "folding": ("fold",),
        "calling": ("call",),
    }


def test_after_a_bet_that_the_tables_hardly_make_a_hopeless_raise_gains_nothing():
    """Whoever called before the draw nearly always checks after it."""
    rig = OTHER + " 7s 5s Qh Kh Ac 9c Th 7d 4c 3d 2h"
    moves = ["check", "bet 8", "call", "draw 2d 5d 8h", "draw Qh Kh Ac", "bet 5"]
    hint = whole_hint_after(rig, moves)
    values = dict(hint.moves)
    assert values["fold"] == -13
    assert max(values.values()) <= -13 + hint.noise


def test_betting_aces_is_explained_by_what_folds_and_what_plays_on():
    reason = reason_against("Ah As Qh Th 2c" + OTHER, [], "bet 10")
    assert re.search(
        r"bets \d+% of the time\. If you bet \$10, it folds \d+% of its hands, mostly", reason
    )
