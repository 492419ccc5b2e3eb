"""Imagined games fit all that a seat was told, are fair, and owe nothing to the real secrets."""

import random
from collections import Counter
from contextlib import suppress
from itertools import permutations

import pytest

import gamehost
from gamehost import DECK
from gamehost.core.table import game_of
from gamehost_goofspiel import Goofspiel
from gamehost_jotto import Jotto
from gamehost_spades import Spades
from support.turns import turn_after

SAMPLES = 1500


def assert_even(counts, outcomes):
    """Chi-square, against a bound four standard deviations above its mean."""
    assert set(counts) == set(outcomes)
    expected, freedom = counts.total() / len(outcomes), len(outcomes) - 1
    chi_square = sum((count - expected) ** 2 / expected for count in counts.values())
    assert chi_square < freedom + 4 * (2 * freedom) ** 0.5 + 4


def plain_state(table, hidden):
    state = {k: v for k, v in vars(game_of(table)).items() if k[0] != "_" and k not in hidden}
    if "sheets" in state:
        state["sheet"] = state["sheets"].index(state["sheet"])
        state["sheets"] = [(s.card, s.subtotals, s.open_moves) for s in state["sheets"]]
    return state


@pytest.mark.parametrize(
    ("game", "seats", "options", "hidden"),
    [
        ("commerce", 3, {"hands": 3}, "hands"),
        ("commerce", 5, {"hands": 2, "max_swaps": 3, "dealer": 4}, "hands"),
        ("poker", 2, {"hands": 12, "offer_every": 2}, "hands deck shuffle"),
        ("poker", 2, {"bankroll": 23}, "hands deck shuffle"),
        ("yatz", 2, {"rules": "official"}, "cup"),
        (Spades, 4, {"target": 30}, "hands"),
        (Goofspiel, 3, {}, "bids"),
        (Jotto, 2, {}, "secret"),
    ],
)
def test_all_but_the_secrets_is_as_in_the_real_game(game, seats, options, hidden):
    def bot(turn):
        imagined = turn.imagine()
        assert (imagined.turn, imagined.legal) == (turn.seat, turn.legal)
        assert imagined.view(turn.seat) == turn.view
        assert plain_state(imagined, secrets) == plain_state(real, secrets)
        for name in {"hands", "deck", "bids"} & secrets:
            ours, theirs = (getattr(game_of(table), name, []) for table in (imagined, real))
            if turn.view.get("phase") != "stakes":  # no deck is in use
                assert sizes(ours) == sizes(theirs)
        for _ in range(2):  # playing on must not reach back into the view
            if imagined.turn is not None:
                imagined.play(imagined.legal[-1])
        assert turn.view == real.view(turn.seat)
        return real.play(turn.random.choice(turn.legal))

    def sizes(items):
        return [len(item) if isinstance(item, list) else 1 for item in items]

    secrets = {"luck", *hidden.split()}
    for seed in range(4):
        real = gamehost.new(game, seats=seats, options=options, seed=seed)
        gamehost.run(game, [bot] * seats, options=options, seed=seed)
        assert real.turn is None


@pytest.mark.parametrize(
    ("game", "seats", "options", "rigs"),
    [
        ("poker", 2, {"dealer": 1}, ["Ah Kh Qh Jh 9c 2c 3c 4c", "Ah Kh Qh Jh 9c As Ad Ac"]),
        (
            "commerce",
            3,
            {},
            ["Ah Kh Qh 2c 3c 4c 5c 6c 7c 2d 3d 4d", "Ah Kh Qh 2s 3s 4s 5s 6s 7s 2d 3d 4d"],
        ),
        ("yatz", 1, {}, ["1 2 3 4 4" + " 6" * 40, "1 2 3 4 4" + " 1" * 40]),
        (Spades, 4, {}, [" ".join(DECK), " ".join(DECK[:13] + DECK[:12:-1])]),
        (Jotto, 2, {}, ["crane", "zebra"]),
    ],
)
def test_the_real_secrets_and_luck_play_no_part(game, seats, options, rigs):
    def story(rig):
        table = turn_after(game, seats, [], options=options, rig=rig.split()).imagine()
        chance, told = random.Random(0), []
        while table.turn is not None and len(told) < 80:
            told.append([(table.view(seat), table.events(seat)) for seat in range(seats)])
            table.play(chance.choice(table.legal))
        return told

    assert story(rigs[0]) == story(rigs[1])


def test_poker_deals_neither_its_own_discards_nor_its_hand_again():
    own, thrown = ["Ah", "Kh", "Qh", "Jh", "Th"], ["2c", "3d"]
    rig = [*own[:3], *thrown, "4s", "5s", "6s", "7s", "9d", *own[3:]]
    moves = ["check", "check", "draw 2c 3d", "draw 9d"]
    turn = turn_after("poker", 2, moves, options={"dealer": 1}, rig=rig)
    cards = Counter(card for _ in range(SAMPLES) for card in turn.imagine().view(1)["hand"])
    assert_even(cards, set(DECK) - {*own, *thrown})


def test_poker_draws_evenly_and_forgets_the_last_hand():
    first_hand = ["check", "check", "draw 2c", "stand", "bet 1", "fold"]
    moves = [*first_hand, "check", "check", "stand"]
    turn = turn_after("poker", 2, moves, options={"dealer": 1}, rig=["2c"])
    drawn = Counter()
    for _ in range(SAMPLES):
        table = turn.imagine()
        table.play(table.legal[-1])
        drawn.update(table.view(0)["hand"])
        assert not set(table.view(0)["hand"]) & set(table.view(1)["hand"])
    assert_even(drawn, set(DECK) - set(turn.view["hand"]))


def test_commerce_leaves_a_card_with_the_seat_that_took_it():
    rig = ["Ah", "Kh", "Qh", "2c", "3c", "4c", "5c", "6c", "7c", "2d", "3d", "4d"]
    moves = ["keep-hand", "swap 2c 2d", "swap 5c 2c"]
    turn = turn_after("commerce", 3, moves, rig=rig)
    unknown = [Counter(), Counter()]
    for _ in range(SAMPLES):
        table = turn.imagine()
        for counts, seat, taken in zip(unknown, (1, 2), ("2d", "2c"), strict=True):
            hand = table.view(seat)["hand"]
            hand.remove(taken)
            counts.update(hand)
    for counts in unknown:
        assert_even(counts, set(DECK) - {"Ah", "Kh", "Qh", "2c", "5c", "2d", "3d", "4d"})


def test_yatz_rolls_evenly():
    turn = turn_after("yatz", 2, ["score chance"])
    pairs = Counter()
    for _ in range(SAMPLES):
        table = turn.imagine()
        table.play("reroll 1 2")
        pairs[tuple(table.view(1)["dice"][:2])] += 1
    assert_even(pairs, [(first, second) for first in range(1, 7) for second in range(1, 7)])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_spades_makes_each_deal_that_fits_equally_likely(seed):
    """A deal fits if the rules, dealt those cards, accept all the moves made."""
    chance = random.Random(seed)
    rig = chance.sample(DECK, 52)
    real, moves, played = gamehost.new(Spades, rig=rig), [], [[], [], [], []]
    while len(moves) < 4 + 45:
        seat = real.turn
        moves.append(real.play(chance.choice(real.legal)))
        played[seat] += moves[-1].split()[1:] if len(moves) > 4 else []

    def hands(table):
        return tuple(frozenset(table.view(seat)["hand"]) for seat in range(4))

    def fits(deal):
        rigged = [card for seat in range(4) for card in (*played[seat], *deal[seat])]
        table = gamehost.new(Spades, rig=rigged)
        with suppress(gamehost.IllegalMove):
            return [table.play(move) for move in moves]

    held = hands(real)
    unseen = [card for seat in range(4) if seat != real.turn for card in held[seat]]
    deals = {
        tuple(
            hand if seat == real.turn else frozenset(next(order) for _ in hand)
            for seat, hand in enumerate(held)
        )
        for order in map(iter, permutations(unseen))
    }
    fitting = list(filter(fits, deals))
    assert 1 < len(fitting) < len(deals)
    turn = turn_after(Spades, 4, moves, rig=rig)
    assert_even(Counter(hands(turn.imagine()) for _ in range(SAMPLES)), fitting)
