"""Poker's expert at the table."""

import random
from collections import Counter

import msgspec
import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import gamehost
from gamehost import DECK, Reply
from gamehost_poker.casual import book_discards
from gamehost_poker.expert import Adviser, Expert
from gamehost_poker.expert.base import sampled
from gamehost_poker.expert.opponent import Opponent
from gamehost_poker.hands import PAIR, category, strength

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


def turn_with_whole_past(hands):
    """Seat 0's last turn in a game of so many hands, with every event that it was ever told."""
    events, turns = [], []

    def noting(turn):
        events.extend(turn.events)
        turns[:] = [turn]
        return passive(turn)

    gamehost.run("poker", [noting, passive], options={**DEEP, "hands": hands}, seed=1)
    return msgspec.structs.replace(turns[0], events=events)


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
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


@pytest.mark.slow
def test_it_bluffs_check_raises_stands_pat_on_nothing_and_keeps_kickers():
    seen = Counter()
    for view, move, _ in record("expert", {**DEEP, "hands": 1500}):
        kind = category(strength(view["hand"]))
        bets = view["bets"][view["phase"] == "second-bets"]
        seen["bluff"] += view["phase"] == "second-bets" and kind < PAIR and move == "bet 10"
        seen["check-raise"] += bets[:1] == ["check"] and len(bets) == 2 and "raise" in move
        seen["pat"] += move == "stand" and kind < PAIR
        seen["kicker"] += move.count(" ") == 2 and kind == PAIR
    assert min(seen.values()) > 0, seen


@pytest.mark.slow
def test_a_wild_opponent_never_tempts_it_to_break_up_three_of_a_kind(monkeypatch):
    """Trust comes within a few hands, while caution still keeps the values from ruling."""
    expert, odds, thrown = Expert(), {}, set()

    def noting_odds(ways, coin):
        ways = list(ways)
        odds.update({move: sum(each for other, each in ways if other == move) for move, _ in ways})
        return sampled(ways, coin)

    def asked_about_queens(turn):
        reply = expert(turn)
        if turn.view["phase"] == "draw":
            view = {**turn.view, "hand": ["Qd", "Qc", "Qs", "9c", "Td"]}
            expert(msgspec.structs.replace(turn, view=view, events=[]))
            thrown.update(count for count in range(5) if odds[count] > 0)
        return reply

    monkeypatch.setattr("gamehost_poker.expert.player.sampled", noting_odds)
    gamehost.run("poker", [asked_about_queens, "random"], options={**DEEP, "hands": 12}, seed=1)
    assert max(thrown) == 2


def test_three_kings_never_fold_to_a_small_bet_after_a_rare_line(monkeypatch):
    script = "check, bet 10, raise 10, raise 10, call, draw Js 9d, draw 4c, check, bet 5"
    rig = "Kc Qh Kd Js 9d  Ac Ad 8c 8d 4c  Td Kh 2s"
    table = gamehost.new("poker", options={"dealer": 1}, rig=rig.split(), seed=1)
    for move in script.split(", "):
        table.play(move)
    assert table.view(0)["hand"] == ["Kc", "Qh", "Kd", "Td", "Kh"]
    # The most passive move that has any odds.
    monkeypatch.setattr("gamehost_poker.expert.player.sampled", lambda ways, _: sampled(ways, 0))
    assert table.ask("expert") == "call"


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


@pytest.mark.slow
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


def test_it_pays_a_dollar_into_a_pot_of_thirty_one():
    options = {"bankroll": 16, "hands": 1}
    expert, answers = Expert(), []

    def noting(turn):
        move = move_of(expert(turn))
        answers.append((turn.view["to_call"], turn.view["pot"], move))
        return move

    def forcing(turn):
        """Gets the pot to $30 by whatever way is open, and then wagers the last dollar."""
        return turn.legal[-1] if turn.view["phase"] != "draw" else "stand"

    for seed in range(150):
        expert = Expert()
        gamehost.run("poker", [forcing, noting], options=options, seed=seed)
    cheap = [move for to_call, pot, move in answers if (to_call, pot) == (1, 31)]
    assert len(cheap) > 40
    assert set(cheap) == {"call"}


def test_it_never_folds_for_a_twentieth_of_the_pot_at_any_stack():
    def pennies(turn):
        """Builds the pot, and then wagers the least."""
        wagers = [move for move in turn.legal if move.startswith(("bet", "raise"))]
        return wagers[-(turn.view["phase"] == "first-bets")] if wagers else passive(turn)

    cheap = []
    for bankroll, limit in [(17, 10), (26, 10), (28, 20), (47, 40), (88, 40), (10**6, 10)]:
        options = {"bankroll": bankroll, "limit": limit, "hands": 40, "offer_every": 0}
        for seed in range(1 if bankroll > 100 else 4):
            turns = record(pennies, options, seed)
            cheap += [move for view, move, _ in turns if 0 < view["to_call"] * 20 <= view["pot"]]
    assert len(cheap) >= 10
    assert "fold" not in cheap


def test_a_long_past_is_not_all_studied(monkeypatch):
    """A resumed game hands over every event at once."""
    studied = []
    monkeypatch.setattr(Opponent, "learn", lambda self, hand: studied.append(hand))
    for newcomer in Expert(), Adviser():
        studied.clear()
        newcomer(turn_with_whole_past(1000))
        assert 100 <= len(studied) < 200


def test_a_move_uses_one_blas_thread_and_puts_the_setting_back(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    if not threads():
        pytest.skip("this numpy's BLAS has no setting for threads")
    during = []
    monkeypatch.setattr(Opponent, "learn", lambda self, hand: during.append(threads()))
    with threadpool_limits(2, "blas"):
        Expert()(turn_with_whole_past(2))
        Adviser()(turn_with_whole_past(2))
        assert during == [{1}, {1}]
        assert threads() == {2}
