"""The Commerce expert and its hints."""

import random
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

import gamehost
from gamehost import DECK
from gamehost_commerce.casual import casual
from gamehost_commerce.expert.guesses import Guesses, Noise
from gamehost_commerce.expert.memory import Memory
from gamehost_commerce.expert.player import Adviser, Expert
from gamehost_commerce.hands import strength
from support.client import Client
from support.experts import ask_hint, assert_hints_change_nothing, spelled_out


def turn_after(rig, moves, **options):
    """The turn that follows `moves` at a table of three, with all of its seat's events."""
    script, events, turns = list(moves), [[], [], []], []

    def scripted(turn):
        events[turn.seat] += turn.events
        if script:
            return script.pop(0)
        turns.append(replace(turn, events=events[turn.seat].copy()))
        return turn.legal[0]

    gamehost.run(
        "commerce", [scripted] * 3, options={"hands": 1} | options, seed=1, rig=rig.split()
    )
    return turns[0]


def chances(turn):
    return dict(Adviser()(turn).moves)


def guessed_deals(turn, count):
    memory = Memory()
    memory.learn(turn.events)
    guesses = Guesses(turn.seat, turn.view, memory.hand, memory.habits(len(turn.players)))
    deals = guesses.deal(count, Noise(random.Random(0)))
    return np.array(DECK)[deals].transpose(2, 0, 1).tolist()


def never_knock(turn):
    return turn.legal[-1]


@pytest.mark.parametrize("dealer", range(3))
def test_hints_match_counted_chances_when_one_swap_ends_the_hand(dealer):
    """The dealer shows 20 points and wins ties. The third player's cards may be any."""
    hands = ["Qs As 2d", "Ks 8h 3c", "5c 5d 7h"]
    rig = " ".join(hands[(seat - dealer) % 3] for seat in range(3)) + " Kh Qh 4d"
    turn = turn_after(rig, ["take-widow"], dealer=dealer, max_swaps=1)
    hand, to_beat = turn.view["hand"], strength(["Kh", "Qh", "4d"])
    unseen = set(DECK) - {*hand, *turn.view["widow"], "Kh", "Qh", "4d"}
    others = [strength(cards) for cards in combinations(unseen, 3)]
    hint = chances(turn)
    for move in turn.legal[1:]:
        _, gave, took = move.split()
        mine = strength([took if card == gave else card for card in hand])
        expected = (mine > to_beat) * sum(mine >= other for other in others) / len(others)
        assert hint[move] == pytest.approx(expected, abs=0.02), move
    assert hint["swap 8h Qs"] == 0  # a tie with the dealer
    assert hint["swap 8h As"] > 0.9


def test_it_knocks_on_a_hand_that_cannot_lose():
    turn = turn_after("2c 5d 9h As Ah Ad 3c 6d Th 4c 7d Jh", ["keep-hand"])
    assert Expert()(turn) == "knock"
    assert chances(turn)["knock"] == 1


def test_the_dealer_takes_a_far_better_widow_and_keeps_a_far_better_hand():
    assert Expert()(turn_after("2c 5d 9h 3c 6d Th 4c 7d Jh Ks Kh Kd", [])) == "take-widow"
    assert Expert()(turn_after("Ks Kh Kd 3c 6d Th 4c 7d Jh 2c 5d 9h", [])) == "keep-hand"


def test_it_does_not_feed_the_next_player_a_tricon():
    """Giving the ace makes 29 points, which is right unless the next player took two aces."""
    moves = ["take-widow", "knock"]
    wary = turn_after("9c 2d 5h 3s 6d Th Ah Kc Qc As Ad 4h", moves)
    free = turn_after("9c 2d 5h 3s 6d Th Ah Kc Qc 8s 7d 4h", moves)
    assert Expert()(free) == "swap Ah 9c"
    assert Expert()(wary) != "swap Ah 9c"
    assert chances(wary)["swap Ah 9c"] < 0.1 < 0.5 < chances(free)["swap Ah 9c"]


def test_it_infers_hidden_cards_from_what_a_player_took_and_left():
    turn = turn_after("2d 5d 9s Kh 8h Qc 3c 6d Ts 4h Ad Js", ["keep-hand", "swap Qc 4h"])
    hands = [deal[1] for deal in guessed_deals(turn, 1000)]
    # Unseen cards dealt blindly would be two hearts, or two fours, 7% of the time.
    made = [strength(hand) >= strength(["2h", "3h", "5h"]) for hand in hands]
    assert np.mean(made) > 0.5


def test_it_takes_a_knock_for_a_sign_of_strength():
    rig = "2d 5d 9s Kh 8h Qh 3c 6d Ts 4h Ad Js"
    deals = guessed_deals(turn_after(rig, ["take-widow", "knock"]), 1000)
    blind = np.mean([strength(hand) for hand in combinations(DECK, 3)])
    assert np.mean([strength(deal[1]) for deal in deals]) > 1.5 * blind


def test_it_learns_that_a_player_knocks_on_anything():
    events, knocker_strengths = [], []

    def watching(turn):
        events.extend(turn.events)
        if turn.view["knocked"] == [0] and turn.view["hand_number"] in (2, 29):
            deals = guessed_deals(replace(turn, events=events), 1000)
            knocker_strengths.append(np.mean([strength(deal[0]) for deal in deals]))
        return casual(turn)

    players = [lambda turn: turn.legal[0], watching, "casual"]
    gamehost.run("commerce", players, options={"hands": 29, "dealer": 1}, seed=2)
    blind = np.mean([strength(hand) for hand in combinations(DECK, 3)])
    assert knocker_strengths[0] > 1.25 * blind > knocker_strengths[-1]


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_guessed_deals_fit_all_that_was_seen(seats):
    events = []

    def checking(turn):
        events.extend(turn.events)
        view = turn.view
        for deal in guessed_deals(replace(turn, events=events), 20):
            assert len({card for cards in deal for card in cards}) == 3 * seats + 3
            assert (deal[turn.seat], deal[-1]) == (view["hand"], view["widow"])
            assert all(set(view["known"][seat]) <= set(deal[seat]) for seat in range(seats))
        return turn.legal[-1]

    players = [checking, "casual"] + ["random"] * (seats - 2)
    gamehost.run("commerce", players, options={"hands": 3, "max_swaps": 12}, seed=seats)


@pytest.mark.slow
@pytest.mark.parametrize("seats", [3, 4, 5])
@pytest.mark.parametrize("seed", range(3))
def test_cards_that_it_cannot_see_change_no_move_or_hint(seats, seed):
    """Each opponent twice trades its first card, and never shows the other two."""

    def opponent(turn):
        view = turn.view
        if view["phase"] == "dealer" or view["swaps"][turn.seat] == 2:
            return turn.legal[0]
        return turn.legal[1 + turn.seat % 3]

    def thoughts(rig):
        expert, adviser, seen = Expert(), Adviser(), []

        def noting(turn):
            seen.append((expert(turn), spelled_out(adviser(turn))))
            return seen[-1][0]

        players = [noting] + [opponent] * (seats - 1)
        gamehost.run("commerce", players, options={"hands": 1, "dealer": seed}, seed=seed, rig=rig)
        return seen

    deck = random.Random(seed).sample(DECK, 52)
    rig = deck[: 3 * seats + 3]
    other_secrets = [
        deck[-place] if 3 <= place < 3 * seats and place % 3 else card
        for place, card in enumerate(rig)
    ]
    assert thoughts(rig) == thoughts(other_secrets)
    assert thoughts(rig) != thoughts([*rig[:-1], deck[-1]])  # a card that it can see


def test_an_expert_that_takes_over_a_seat_moves_like_one_that_was_always_there():
    veteran, events = Expert(), []

    def comparing(turn):
        events.extend(turn.events)
        luck = turn.random.getstate()
        newcomer = Expert()(replace(turn, events=events))
        luck_after = turn.random.getstate()
        turn.random.setstate(luck)
        assert (veteran(turn), turn.random.getstate()) == (newcomer, luck_after)
        return casual(turn)

    gamehost.run("commerce", [comparing, "random", "casual", "casual"], seed=4)


@pytest.mark.slow
@pytest.mark.parametrize("seats", [3, 4, 5])
@pytest.mark.parametrize("max_swaps", [0, 1, 2])
def test_a_table_of_experts_finishes_its_hands(seats, max_swaps):
    options = {"hands": 3, "max_swaps": max_swaps, "dealer": seats - 1}
    outcome = gamehost.run("commerce", ["expert"] * seats, options=options, seed=seats)
    assert (outcome.reason, sum(outcome.scores)) == ("finished", 3)


def test_two_experts_end_a_hand_that_the_third_player_never_would():
    players = ["expert", "expert", never_knock]
    outcome = gamehost.run("commerce", players, options={"hands": 4, "max_swaps": 0}, seed=1)
    assert (outcome.reason, sum(outcome.scores)) == ("finished", 4)


def test_it_gives_way_only_where_the_usual_limit_would_have_ended_the_hand():
    """A knock loses at once to the dealer's tricon, so any swap is worth more."""
    rig = "2c 5d 9h 3c 6d Th Ks Qs 4s 8s 8h 8d"
    there_and_back = ["swap 3c 2c", "swap 4s 5d", "swap 8s 9h"]
    there_and_back += ["swap 2c 3c", "swap 5d 4s", "swap 9h 8s"]
    after_28 = turn_after(rig, ["take-widow", *there_and_back * 14, "knock"], max_swaps=0)
    after_30 = turn_after(rig, ["take-widow", *there_and_back * 15, "knock"], max_swaps=0)
    assert Expert()(after_28) != "knock"
    assert Expert()(after_30) == "knock"


def test_hints_list_every_legal_move_in_an_endless_game():
    with Client("commerce", "--seed", 2, "-o", "hands=0", "-o", "max_swaps=0") as client:
        for _ in range(8):
            hint = ask_hint(client)
            assert sorted(move for move, _ in hint) == sorted(client.prompt["legal"])
            assert 1 >= hint[0][1] >= hint[-1][1] >= 0
            client.move(hint[0][0])


@pytest.mark.slow
def test_asking_for_hints_changes_nothing():
    players = ("client", "expert", "random", "expert")
    assert_hints_change_nothing("commerce", *players, "--seed", 3, "-o", "hands=4")
