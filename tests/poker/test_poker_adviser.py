"""Poker's hints: their values, reasons and themes."""

import random
import re
from itertools import combinations

import msgspec
import pytest
from treys import Card, Evaluator

import gamehost
from gamehost import DECK
from gamehost_poker.expert import Adviser
from gamehost_poker.expert.base import base_mix, sampled
from gamehost_poker.expert.betting import CALL, FOLD, Stakes
from gamehost_poker.expert.buckets import discards
from gamehost_poker.expert.history import Hand
from support.experts import assert_hints_change_nothing


def whole_hint_after(rig, moves, **options):
    """The hint for whoever is to move after `moves`. Seat 0 goes first."""
    table = gamehost.new("poker", options={"hands": 1, "dealer": 1, **options}, rig=rig.split())
    for move in moves:
        table.play(move)
    return table.hint()


def reason_against(rig, moves, move):
    """What the first player is told of `move`, once both players have made `moves`."""
    script, told, adviser = list(moves), [], Adviser()

    def playing(turn):
        if not turn.seat and not told:
            hint = adviser(turn)
            told.extend([] if script else [hint.against(move)])
        return script.pop(0) if script else turn.legal[0]

    gamehost.run("poker", [playing] * 2, options={"hands": 1, "dealer": 1}, rig=rig.split())
    return told[0]


def hint_after(rig, moves, **options):
    return dict(whole_hint_after(rig, moves, **options).moves)


def best(hint):
    return max(hint, key=hint.get)


def test_an_adviser_told_everything_at_once_agrees_with_one_that_was_often_asked():
    veteran, events, compared = Adviser(), [], []
    told = 0

    def comparing(turn):
        nonlocal told
        events.extend(turn.events)
        number = turn.view["hand_number"]
        if number % 30 == 0 and turn.view["phase"] == "draw":
            hint = veteran(msgspec.structs.replace(turn, events=events[told:]))
            told = len(events)
            if number in (30, 240, 330):
                compared.append(hint == Adviser()(msgspec.structs.replace(turn, events=events)))
        return "call" if "call" in turn.legal else turn.legal[0]

    options = {"bankroll": 10**6, "offer_every": 0, "hands": 330}
    gamehost.run("poker", [comparing, "casual"], options=options, seed=2)
    assert compared == [True] * 3


@pytest.mark.slow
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
        ("As Ts 4s 3c Qs", "draw 3c"),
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


@pytest.mark.parametrize(
    ("bankroll", "limit", "left"), [(86, 40, 1), (87, 40, 2), (46, 20, 1), (26, 10, 1)]
)
def test_a_last_dollar_or_two_is_not_taken_to_make_anyone_fold(bankroll, limit, left):
    """Whoever has put in nearly all calls for the rest, so it moves the value by that at most."""
    rig = "6s Ks Td 2d Kd Jc 9h 3c 4d 7s 5c 8h 3d 9c Jh Js"
    moves = ["check", "check", "draw 6s Td 2d", "draw 3c 4d 7s", f"bet {limit}", f"raise {limit}"]
    hint = hint_after(rig, moves, bankroll=bankroll, limit=limit)
    assert hint["call"] - left <= hint[f"raise {left}"] < hint["call"]


@pytest.mark.parametrize(
    ("bankroll", "limit"), [(12, 10), (28, 10), (37, 20), (91, 40), (999, 100)]
)
def test_with_the_worst_hand_a_wager_is_worth_only_the_folds_that_its_price_buys(bankroll, limit):
    """A sound opponent leaves a hopeless bluff no more than a check is worth."""
    moves = ["check", "check", "draw 9s 9h Kc", "draw 2d 5d 8h"]
    hint = hint_after("9s 9h Kc 3h 2c" + OTHER + " 7s 5s 4h", moves, bankroll=bankroll, limit=limit)
    assert -5 <= hint.pop("check") <= -4
    for move, value in hint.items():
        assert value <= -5 + 0.08 * (10 + int(move.split()[1])), move


def chances_in(words):
    """The chances that a sentence states, in order."""
    return [int(percent) / 100 for percent in re.findall(r"(\d+)%", words)]


REFEREE = Evaluator()


def score(cards):
    """By treys: lower is better."""
    return REFEREE.evaluate([Card.new(card) for card in cards], [])


@pytest.mark.parametrize(
    ("hand", "words", "aim"),
    [
        (
            "9s 9h 4c 3d 6s",
            "Keep 9h 9s and throw 6s 4c 3d: you make two pair or better",
            "2c 2d 3c 3d 4c",
        ),
        (
            "As Ts 4s 3c Qs",
            "Keep As Qs Ts 4s and throw 3c: you make a flush 19%",
            "2c 3c 4c 5c 7c",
        ),
        (
            "Ks Th Js 3c Qs",
            "Keep Ks Qs Js Th and throw 3c: you make a straight 17%",
            "Ac 2d 3c 4c 5c",
        ),
        (
            "9s 9h 4c 4d 6s",
            "Keep 9h 9s 4c 4d and throw 6s: you make a full house",
            "2c 2d 2h 3c 3d",
        ),
    ],
)
def test_the_odds_in_a_reason_for_a_draw_match_dealing_every_card(hand, words, aim):
    hint = whole_hint_after(hand + OTHER, ["check", "check"])
    assert hint.reason.startswith(words.partition(":")[0])
    reason = reason_against(hand + OTHER, ["check", "check"], "stand")
    assert reason.startswith(words)
    thrown = hint.moves[0][0].split()[1:]
    kept = [card for card in hand.split() if card not in thrown]
    draws = list(combinations([card for card in DECK if card not in hand], len(thrown)))
    worst = score(aim.split())
    made = sum(score([*kept, *drawn]) <= worst for drawn in draws)
    assert chances_in(reason)[0] == round(made / len(draws), 2)
    assert hint.words[hint.moves[0][0]] == words.partition(":")[0].partition(" and ")[2]
    assert (hint.theme, hint.unit) == ("the draw", "dollars")


def test_the_reason_to_stand_names_what_a_draw_would_break_up():
    hint = whole_hint_after("9s Th Js Qc Kh" + OTHER, [], bankroll=5)
    assert re.match(r"Stand on a straight: throwing .* breaks up a straight\.", hint.reason)


def dealers_who_played(moves, seen, count):
    """Real hands, dealt from what is not `seen`, that the base strategy played in this way.

    The dealer checks behind and draws `count`. Each comes with its mix after all the moves.
    """
    dealer, deck = random.Random(1), [card for card in DECK if card not in seen]

    def mix(played, cards):
        return base_mix(
            Hand(Stakes(5, 10, 195), 1, moves[:played]), cards, lambda ways: ways[0][0]
        )[1]

    for _ in range(2500):
        cards = dealer.sample(deck, 5 + count)
        if all(sampled(mix(n, cards[:5]).items(), dealer.random()) == moves[n] for n in (1, 3)):
            final = [card for card in cards if card not in discards(cards[:5], count)]
            yield final, mix(len(moves), final)


MINE = "Js Jh 4c 3d 6s" + OTHER + " 9c Th 7d"
TO_LAST_ROUND = ["check", "check", "draw 4c 3d 6s", "draw 2d 5d 8h"]


def test_the_reason_to_call_gives_the_price_and_how_often_real_hands_are_beaten():
    hint = whole_hint_after(MINE, [*TO_LAST_ROUND, "check", "bet 4"])
    assert hint.reason.startswith("Call: $4 to win $14 pays if you win 22% of the time.")
    mine = ["Js", "Jh", "9c", "Th", "7d"]
    hands = list(dealers_who_played([CALL, CALL, 3, 3, CALL], [*mine, "4c", "3d", "6s"], 3))
    beaten = sum(mix[4] for cards, mix in hands if score(cards) > score(mine))
    _, said = chances_in(hint.reason)
    assert said == pytest.approx(beaten / sum(mix[4] for _, mix in hands), abs=0.08)
    assert hint.themes["fold"] == "folding too often"


def test_the_reason_to_bluff_gives_how_often_real_hands_fold():
    """A flush draw that has missed."""
    moves = ["check", "check", "draw Ac", "draw 2d 5d 8h"]
    hint = whole_hint_after("2h 4h 7h 6h Ac" + OTHER + " 3s", moves)
    size = int(hint.moves[0][0].removeprefix("bet "))
    assert hint.reason.startswith(f"Bet ${size} as a bluff: with seven high you are ahead under 1%")
    hands = list(
        dealers_who_played([CALL, CALL, 1, 3, size], ["2h", "4h", "7h", "6h", "Ac", "3s"], 3)
    )
    _, needed, said = chances_in(hint.reason)
    assert needed == round(size / (size + 10), 2)
    assert said == pytest.approx(sum(mix[FOLD] for _, mix in hands) / len(hands), abs=0.07)
    assert hint.themes["check"] == "missing bluffs"


@pytest.mark.parametrize(
    ("hand", "last", "themes"),
    [
        ("As Ks Qs Js Ts", "check", {"check": "missing value", "bet 1": "bet size"}),
        (
            "7s 5s 4h 3h 2c",
            "bet 10",
            {"call": "calling too often", "raise 10": "bluffing too often"},
        ),
    ],
)
def test_each_wrong_move_has_the_theme_of_its_loss(hand, last, themes):
    hint = whole_hint_after(f"{OTHER} {hand}", ["check", "check", "draw 2d 5d 8h", "stand", last])
    assert {move: hint.themes[move] for move in themes} == themes
    assert hint.moves[0][0] not in hint.themes
