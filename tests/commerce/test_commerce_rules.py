import random

import pytest

import gamehost
from support.tables import events_of, play, refusal

PLAIN = "Ah Th 2c  Kd 9d 3s  5s 6s 7c  4h 8c Qd"


def deal(rig=PLAIN, **options):
    return gamehost.new("commerce", seats=3, options=options, rig=rig.split(), seed=1)


@pytest.mark.parametrize(
    ("hands", "best"),
    [
        ("Ah Th 2c  As Ks 3d  5s 6s 7c", [0, 1]),  # two-card points
        ("Ah Th 2h  5s 6s 7c  Ad 9d 3d", [0, 2]),  # three-card points
        ("5s 6s 7c  2h 3h 4h  2d 3d 4d", [1, 2]),  # sequences: suits do not rank
        ("Ah Ad Kc  2h 3d 5c  9h 9d 9c", [2]),
        ("Ah Ad Kc  2h 3d 5c  Qh Qd Js", [0, 1, 2]),  # a pair is nothing, with no high card
    ],
)
@pytest.mark.parametrize("dealer", range(3))
def test_a_tie_goes_to_the_dealer_or_whoever_is_soonest_after(hands, best, dealer):
    table = play(deal(hands, dealer=dealer, hands=1), "keep-hand; knock; knock")
    winner = next(seat % 3 for seat in range(dealer, dealer + 3) if seat % 3 in best)
    (showdown,) = events_of(table, "showdown")
    assert (showdown["best"], showdown["winner"]) == (best, winner)
    assert table.scores() == [int(seat == winner) for seat in range(3)]
    assert (table.turn, table.view(0)["phase"]) == (None, "over")


def test_the_dealer_takes_the_widow_and_leaves_the_old_hand_in_its_order():
    table = deal()
    assert table.legal == ("keep-hand", "take-widow")
    play(table, "Take Widow")
    assert table.view(0)["hand"] == ["4h", "8c", "Qd"]
    view = table.view(1)
    assert (table.turn, view["phase"], view["widow"]) == (1, "trade", ["Ah", "Th", "2c"])
    assert view["known"] == [["4h", "8c", "Qd"], [], []]


def test_swapped_cards_take_each_others_places_and_are_known_while_held():
    table = play(deal(), "keep-hand; swap 9d 8c")
    assert table.view(1)["hand"] == ["Kd", "8c", "3s"]
    assert table.view(2)["widow"] == ["4h", "9d", "Qd"]
    assert table.view(2)["known"] == [[], ["8c"], []]
    play(table, "knock; SWAP 10♥, 4H; swap 8c Qd")
    assert table.view(2)["known"] == [["4h"], ["Qd"], []]


def test_who_has_knocked_is_skipped_and_the_second_knock_ends_the_hand():
    table, order = play(deal(), "keep-hand; knock"), []
    for _ in range(4):
        order.append(table.turn)
        assert (len(table.legal), table.legal[0], table.view(0)["knocked"]) == (10, "knock", [1])
        table.play(table.legal[1])
    assert order == [2, 0, 2, 0]
    view = play(table, "knock").view(0)
    assert (view["hand_number"], view["dealer"], view["knocked"], table.turn) == (2, 1, [], 1)


@pytest.mark.parametrize(("max_swaps", "swaps_made"), [(1, 1), (2, 4), (30, 88), (0, 300)])
def test_max_swaps_forces_a_showdown(max_swaps, swaps_made):
    table, made = play(deal(max_swaps=max_swaps, hands=1), "keep-hand"), 0
    while table.turn is not None and made < 300:
        table.play(table.legal[1])
        made += 1
    assert made == swaps_made


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_a_game_has_twice_as_many_hands_as_players(seats):
    assert sum(gamehost.run("commerce", ["casual"] * seats, seed=seats).scores) == 2 * seats


def test_no_limit_on_hands():
    table = deal(hands=0)
    for _ in range(50):
        play(table, "keep-hand; knock; knock")
    assert (sum(table.scores()), table.view(0)["hand_number"]) == (50, 51)


def test_the_dealer_must_have_a_seat():
    with pytest.raises(gamehost.GamehostError, match="from 0 to 2, not 3"):
        deal(dealer=3)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("swap 9c 4h", "You don't hold 9c."),
        ("swap Kd Ah", "Ah is not in the widow."),
        ("swap 4h Kd", "'swap Kd 4h'"),
        ("swap Kd", "name your card and then the widow's"),
        ("swap Kd zz", "not a card"),
        ("take-widow", "Only the dealer"),
    ],
)
def test_refusals_say_why(typed, reason):
    assert "As dealer" in refusal(deal(), "knock")
    assert reason in refusal(play(deal(), "keep-hand"), typed)


@pytest.mark.parametrize("seed", range(15))
def test_cards_are_conserved(seed):
    chance, seats = random.Random(seed), 3 + seed % 3
    table, dealt = gamehost.new("commerce", seats=seats, seed=seed), {}
    while table.turn is not None:
        views = [table.view(seat) for seat in range(seats)]
        cards = sorted(views[0]["widow"] + [card for view in views for card in view["hand"]])
        assert len(set(cards)) == 3 * seats + 3
        assert dealt.setdefault(views[0]["hand_number"], cards) == cards
        for known, view in zip(views[0]["known"], views, strict=True):
            assert set(known) <= set(view["hand"])
        table.play(chance.choice(table.legal))
    assert sum(table.scores()) == len(dealt) == 2 * seats
