"""Poker's expert and its hints, at the table."""

import random
from collections import Counter

import msgspec
import numpy as np
import pytest

import gamehost
from gamehost import DECK, Reply
from gamehost_poker.casual import book_discards
from gamehost_poker.expert import Adviser, Expert, tables
from gamehost_poker.expert.line import Step, follow
from gamehost_poker.expert.tree import Kind, Stakes
from gamehost_poker.hands import PAIR, category, strength
from support.experts import assert_hints_change_nothing

DEEP = {"bankroll": 10**6, "offer_every": 0}


def passive(turn):
    """Always calls, and draws by the book."""
    if turn.view["phase"] == "draw" and (thrown := book_discards(turn.view["hand"])):
        return "draw " + " ".join(thrown)
    return "call" if "call" in turn.legal else turn.legal[0]


def move_of(reply):
    return reply.move if isinstance(reply, Reply) else reply


def record(opponent, options, seed=1):
    """The expert's turns in one game, as (view, move, remark)."""
    expert, turns = Expert(), []

    def noting(turn):
        reply = expert(turn)
        turns.append((turn.view, move_of(reply), getattr(reply, "say", None)))
        return reply

    gamehost.run("poker", [noting, opponent], options=options, seed=seed)
    return turns


def hint_after(rig, moves, **options):
    """The hint for whoever is to move after `moves`. Seat 0 goes first."""
    script, hints = iter(moves), []

    class Scripted:
        def __init__(self):
            self.adviser = Adviser()

        def __call__(self, turn):
            hint, move = self.adviser(turn), next(script, None)
            if move is None:
                hints.append(dict(hint.moves))
            return move or turn.legal[0]

    options = {"hands": 1, "dealer": 1, **options}
    gamehost.run("poker", [Scripted, Scripted], options=options, rig=rig.split(), seed=1)
    return hints[0]


def best(hint):
    return max(hint, key=hint.get)


@pytest.mark.parametrize("seed", range(24))
def test_every_option_is_played_legally_and_every_move_has_a_value(seed):
    pick = random.Random(seed).choice
    options = {
        "bankroll": pick([1, 7, 30, 200, 10**9]),
        "ante": pick([1, 2, 5, 20, 300]),
        "limit": pick([1, 3, 10, 25, 100]),
        "offer_every": pick([0, 2]),
        "hands": 10,
    }
    expert, adviser = Expert(), Adviser()

    def checked(turn):
        hint, move = adviser(turn), move_of(expert(turn))
        assert move in turn.legal
        assert [name for name, _ in hint.moves] == list(turn.legal)
        at_stake = min(turn.view["stacks"]) + turn.view["pot"]
        assert all(abs(value) <= at_stake for _, value in hint.moves)
        return move if turn.random.random() < 0.7 else pick(turn.legal)  # a seat played by others

    gamehost.run("poker", [checked, "random"], options=options, seed=seed)


@pytest.mark.parametrize("seed", range(4))
def test_cards_that_it_cannot_see_change_no_move_remark_or_hint(seed):
    """The opponent bets blind and folds after the draw, so that its cards are never shown."""

    def blind(turn):
        if turn.view["phase"] == "second-bets":
            return turn.legal[0] if turn.view["to_call"] else "bet 10"
        return turn.legal[-1] if turn.view["phase"] == "draw" else turn.legal[1]

    def thoughts(hands):
        expert, adviser, seen = Expert(), Adviser(), []

        def noting(turn):
            seen.append((expert(turn), adviser(turn)))
            # Whatever it thinks, the seat stands pat and never calls at the end.
            if turn.view["phase"] == "second-bets":
                return turn.legal[-1] if turn.view["hand_number"] % 2 else turn.legal[0]
            return "call" if "call" in turn.legal else turn.legal[0]

        options = {**DEEP, "hands": len(hands), "dealer": seed % 2}
        rig = [card for hand in hands for card in hand]
        gamehost.run("poker", [noting, blind], options=options, seed=seed, rig=rig)
        return seen

    dealer = random.Random(seed)
    decks = [dealer.sample(DECK, 25) for _ in range(12)]
    original = thoughts([deck[:15] for deck in decks])
    assert original == thoughts([deck[:5] + deck[15:] for deck in decks])
    assert original != thoughts([deck[20:] + deck[5:15] for deck in decks])  # its own cards


def test_remarks_do_not_depend_on_its_cards():
    def remarks(cards, seed):
        expert, said = Expert(), []

        def noting(turn):
            said.append(getattr(expert(turn), "say", None))
            return turn.legal[0]

        rig = f"{cards} 2c 5d 8h Jc Kd".split()
        gamehost.run(
            "poker", [noting, passive], options={"hands": 1, "dealer": 0}, seed=seed, rig=rig
        )
        return said

    strong = [remarks("As Ks Qs Js Ts", seed) for seed in range(40)]
    assert strong == [remarks("7s 5s 4h 3h 2d", seed) for seed in range(40)]
    assert any(any(said) for said in strong)


def test_it_talks_now_and_then():
    remarks = [remark for *_, remark in record("casual", {**DEEP, "hands": 100}) if remark]
    assert 8 <= len(remarks) <= 40
    assert len(set(remarks)) >= 6


def test_it_always_accepts_higher_stakes():
    turns = record("casual", {"bankroll": 10**6, "hands": 4, "offer_every": 1})
    assert [move for view, move, _ in turns if view["phase"] == "stakes"] == ["accept"] * 2


def test_it_bluffs_check_raises_stands_pat_on_nothing_and_keeps_kickers():
    seen = Counter()
    for view, move, _ in record("expert", {**DEEP, "hands": 3000}):
        kind = category(strength(view["hand"]))
        bets = view["bets"][view["phase"] == "second-bets"]
        seen["bluff"] += view["phase"] == "second-bets" and kind < PAIR and move == "bet 10"
        seen["check-raise"] += bets[:1] == ["check"] and len(bets) == 2 and "raise" in move
        seen["pat"] += move == "stand" and kind < PAIR
        seen["kicker"] += move.count(" ") == 2 and kind == PAIR
    assert min(seen.values()) > 0, seen


def test_it_stops_bluffing_a_player_who_never_folds_and_starts_again_when_that_changes():
    def tiring(turn):
        gives_up = turn.view["hand_number"] > 80 and turn.view["phase"] == "second-bets"
        return turn.legal[0] if gives_up else passive(turn)

    turns = record(tiring, {**DEEP, "hands": 160})

    def bluffing(first, last):
        return np.mean(
            [
                move != "check"
                for view, move, _ in turns
                if first <= view["hand_number"] <= last
                and view["phase"] == "second-bets"
                and category(strength(view["hand"])) < PAIR
            ]
        )

    assert bluffing(30, 80) < 0.15
    assert bluffing(110, 160) > 0.8


def test_it_reads_a_tell_in_the_size_of_a_bet():
    def telling(turn):
        if "bet 10" not in turn.legal:
            return passive(turn)
        return "bet 10" if category(strength(turn.view["hand"])) > PAIR else "bet 1"

    answers = {1: [], 10: []}
    for view, move, _ in record(telling, {**DEEP, "hands": 200}):
        first_bet = view["to_call"] and not any("raise" in bet for bet in view["bets"][1])
        late = view["hand_number"] > 40 and view["phase"] == "second-bets"
        if late and first_bet and category(strength(view["hand"])) == PAIR:
            answers[view["to_call"]].append(move == "fold")
    assert np.mean(answers[10]) > 0.8
    assert np.mean(answers[1]) < 0.2


def test_an_adviser_told_everything_at_once_agrees_with_one_that_was_always_there():
    veteran, events, compared = Adviser(), [], []

    def comparing(turn):
        events.extend(turn.events)
        hint = veteran(turn)
        if turn.view["hand_number"] == 30:
            compared.append(hint == Adviser()(msgspec.structs.replace(turn, events=events)))
        return turn.legal[1]

    gamehost.run("poker", [comparing, "casual"], options={**DEEP, "hands": 30}, seed=2)
    assert compared and all(compared)


def test_asking_for_hints_changes_nothing():
    assert_hints_change_nothing("poker", "expert", "--seed", 3, "-o", "hands=12")


OTHER = " 2d 5d 8h Jc Kd"


def test_a_fold_is_worth_what_was_put_in_and_a_sure_call_the_rest_of_the_pot():
    moves = ["bet 3", "call", "stand", "stand", "check", "bet 7"]
    hint = hint_after("As Ks Qs Js Ts" + OTHER, moves)
    assert hint["fold"] == -8
    assert hint["call"] == pytest.approx(15, abs=0.3)
    assert best(hint).startswith("raise")


def test_a_hopeless_hand_is_told_to_fold():
    hint = hint_after(
        "7s 5s 4h 3h 2c" + OTHER, ["check", "check", "stand", "stand", "check", "bet 10"]
    )
    assert hint["call"] < hint["fold"] == -5


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("As Ks Qs Js Ts", "stand"),
        ("9s 9h 4c 3d 6s", "draw 4c 3d 6s"),
        ("9s Ts 4s 3c Qs", "draw 3c"),
    ],
)
def test_with_no_betting_left_the_hint_draws_by_the_book(hand, move):
    assert best(hint_after(hand + OTHER, [], bankroll=5)) == move


def test_hints_read_the_draw():
    """Aces beat a raiser who drew three, to a pair; one who drew one may well have two pair."""

    def worth(draw):
        moves = ["bet 10", "raise 10", "call", "draw 4c 3d 6s", draw]
        return max(hint_after("As Ah 4c 3d 6s" + OTHER + " 9c Th 7d", moves).values())

    assert worth("draw 2d 5d 8h") > worth("draw 2d") + 3


def test_the_chance_of_a_fold_rises_with_the_size_of_the_bet():
    """And no size is a bargain for a bluff: folds never much exceed what the bet risks."""
    prior = tables.buckets().prior
    coins = np.linspace(0.005, 0.995, 100)
    folds = [
        np.mean(
            [follow(Stakes(5, 10, 195), [Step(Kind.BET, size)], c).mix()[0] @ prior for c in coins]
        )
        for size in range(1, 11)
    ]
    assert folds == sorted(folds)
    assert all(fold <= size / (10 + size) + 0.03 for size, fold in enumerate(folds, 1))


@pytest.mark.parametrize(
    ("real", "solved"),
    [
        ((5, 10, 195), (5, 10, 80)),
        ((10, 40, 999), (5, 20, 160)),
        ((5, 40, 85), (5, 40, 80)),
        ((5, 40, 11), (5, 10, 10)),
        ((1, 100, 10**9), (1, 25, 200)),
        ((300, 1, 10**9), (50, 10, 80)),
    ],
)
def test_the_table_used_has_the_nearest_ratios(real, solved):
    assert tables.nearest(Stakes(*real))[0] == solved
