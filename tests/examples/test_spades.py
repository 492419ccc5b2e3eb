"""The rules of the Spades example."""

import random

import pytest

import gamehost
from gamehost import DECK
from gamehost_spades import Spades
from support.tables import events_of, play, refusal

CLUBS, DIAMONDS, HEARTS, SPADES = (DECK[start::4] for start in range(4))
ONE_SUIT_EACH = [*CLUBS, *DIAMONDS, *SPADES, *HEARTS]  # seat 2 takes every trick


def play_out_hand(table):
    for _ in range(52):
        table.play(table.legal[0])
    return table


@pytest.mark.parametrize(
    ("bids", "scores", "bags"),
    [
        ("3;1;7;2", [103, -30], [3, 0]),
        ("1;1;2;1", [-60, -20], [0, 0]),  # ten bags
        ("nil;nil;13;4", [230, 60], [0, 0]),
        ("5;nil;nil;0", [-250, 200], [3, 0]),  # a failed nil is no help to the partner
    ],
)
def test_scoring(bids, scores, bags):
    table = play_out_hand(play(gamehost.new(Spades, rig=ONE_SUIT_EACH), bids))
    assert (table.scores(), table.view(0)["bags"]) == (scores * 2, bags * 2)
    assert (table.turn is None) == (min(scores) <= -200)


@pytest.mark.parametrize(("target", "turn"), [(103, None), (104, 1)])
def test_the_game_ends_at_the_target_or_the_deal_moves_on(target, turn):
    table = gamehost.new(Spades, rig=ONE_SUIT_EACH, options={"target": target})
    assert play_out_hand(play(table, "3;1;7;2")).turn == turn


def test_partners_bid_thirteen_at_most():
    table = play(gamehost.new(Spades, seed=1), "11;13")
    assert table.legal == ("bid 1", "bid 2", "nil")
    assert play(table, "2").legal == ("nil",)


def test_refusals_give_their_reason():
    rig = ["2s", "2c", "3c", *DIAMONDS[:10], "4c", "3s", *HEARTS[:11]]
    table = play(gamehost.new(Spades, rig=rig), "1;1;1;1")
    assert refusal(table, "2s") == "You can't lead a spade until one has been played."
    assert refusal(table, "play 4c") == "You don't hold 4c."
    assert "is not a move" in refusal(table, "bid 3")
    assert table.play("2♣") == "play 2c"
    assert refusal(table, "3s") == "You must follow suit: play a club."


def test_the_highest_trump_or_card_of_the_suit_led_takes_the_trick():
    for seed in range(5):
        table, chance = play(gamehost.new(Spades, seed=seed), "3;3;3;3"), random.Random(seed)
        for _ in range(13):
            trick = [(table.turn, table.play(chance.choice(table.legal))[-2:]) for _ in range(4)]
            suit = "s" if any(card[1] == "s" for _, card in trick) else trick[0][1][1]
            _, winner = max((DECK.index(card), seat) for seat, card in trick if card[1] == suit)
            assert [event["seat"] for event in events_of(table, "trick")] == [winner]
