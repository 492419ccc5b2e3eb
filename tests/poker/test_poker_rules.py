import random

import pytest

import gamehost
from support.tables import events_of, play, refusal

ACES, KINGS = "Ah Ad 7c 4s 2d", "Kh Kd 9c 5s 3d"
CHECK_DOWN = "check; check; stand; stand; check; check"


def deal(rig=f"{ACES} {KINGS}", **options):
    """Seat 0 acts first."""
    return gamehost.new("poker", options={"dealer": 1, **options}, rig=rig.split(), seed=1)


def sizes(table):
    return [int(move.split()[1]) for move in table.legal if " " in move]


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("Ah 2c 3d 4s 5h", "Kc Kd Ks Qh Jc"),  # the wheel is a straight
        ("2d 3c 4h 5c 6s", "Ah 2c 3d 4s 5h"),  # and the lowest
        ("2h 2s 7c 5d 3c", "Qc Kd Ah 2c 3d"),  # no straight goes round the corner
        ("Ah Ad 9c 7s 3d", "As Ac 9d 7h 2c"),  # the last kicker
        ("Jh Jd 4c 4s 3d", "Js Jc 4d 4h 2c"),
        ("Ah Jh 9h 5h 3h", "As Js 9s 5s 2s"),  # a flush decided by its last card
        ("3h 3d 3c 2s 2d", "As Ks Qs Js 9s"),
    ],
)
def test_the_better_hand_wins_from_either_seat(better, worse):
    assert play(deal(f"{better} {worse}", hands=1), CHECK_DOWN).scores() == [5, -5]
    assert play(deal(f"{worse} {better}", hands=1), CHECK_DOWN).scores() == [-5, 5]


def test_equal_hands_split_the_pot_whatever_their_suits():
    table = deal("Ah Jh 9h 5h 3h As Js 9s 5s 3s", hands=1)
    play(table, "bet 7; call; stand; stand; check; check")
    assert events_of(table, "pot") == [
        {"type": "pot", "winners": [0, 1], "amount": 24, "stacks": [200, 200]}
    ]


def test_the_cut_is_repeated_on_equal_ranks_and_the_deal_alternates():
    table = gamehost.new("poker", rig=["9h", "9s", "9h", "Ac"])
    assert [cut["dealer"] for cut in events_of(table, "cut")] == [None, 1]
    assert (table.turn, table.view(0)["dealer"]) == (0, 1)
    play(table, "bet 1; fold")
    assert (table.turn, table.view(0)["dealer"]) == (1, 0)


def test_a_check_raise_and_the_view_of_it():
    table = play(deal(), "check; bet 3; raise 5")
    assert table.legal == ("fold", "call", *(f"raise {n}" for n in range(5, 11)))
    assert table.view(1) == {
        "hand_number": 1,
        "dealer": 1,
        "phase": "first-bets",
        "hand": KINGS.split(),
        "stacks": [187, 192],
        "pot": 21,
        "to_call": 5,
        "limit": 10,
        "bets": [["check", "bet 3", "raise 5"], []],
        "drew": [None, None],
    }
    assert table.view(0)["to_call"] == 0


def test_each_round_allows_a_bet_and_three_raises():
    table = deal()
    for after in ("call; stand; stand", "call"):
        play(table, "bet 1; raise 1; raise 2; raise 2")
        assert table.legal == ("fold", "call")
        assert "three raises" in refusal(table, "raise 2")
        play(table, after)
    assert table.scores() == [17, -17]


def test_a_short_all_in_is_the_only_size_and_skips_the_second_round():
    table = play(deal(bankroll=18), "bet 10")
    assert table.legal == ("fold", "call", "raise 3")
    play(table, "raise 3")
    assert "all-in" in refusal(table, "raise 3")
    play(table, "call; stand; stand")
    assert (table.turn, table.scores(), table.view(0)["phase"]) == (None, [18, -18], "over")


def test_no_wager_is_more_than_the_opponent_can_call():
    table = play(deal(bankroll=14), "bet 1; fold")
    assert table.view(0)["stacks"] == [14, 4]
    assert sizes(table) == [1, 2, 3, 4]
    assert sizes(play(table, "check")) == [1, 2, 3, 4]


def test_an_ante_larger_than_a_stack_is_cut_down_for_both():
    table = play(deal(bankroll=7), "bet 1; fold")
    view = table.view(0)
    assert (view["pot"], view["stacks"], view["phase"], table.turn) == (4, [10, 0], "draw", 1)
    assert deal(bankroll=3, ante=50).view(0)["pot"] == 6


def test_a_bankroll_of_a_billion():
    table = deal(bankroll=10**9, limit=100, hands=1)
    assert sizes(table) == list(range(1, 101))
    assert play(table, "bet 100; fold").view(0)["stacks"] == [10**9 + 5, 10**9 - 5]
    with pytest.raises(gamehost.GamehostError, match="up to 1,000,000,000"):
        deal(bankroll=10**9 + 1)


def test_new_cards_take_the_places_of_those_thrown():
    table = play(deal(f"{ACES} {KINGS} Qs Js Tc"), "check; check")
    assert (len(table.legal), table.legal[0]) == (32, "stand")
    assert table.play("DRAW 2♦, 7c") == "draw 7c 2d"
    assert table.view(0)["hand"] == ["Ah", "Ad", "Qs", "4s", "Js"]
    assert table.view(1)["drew"] == [2, None]
    assert play(table, "draw Kh").view(1)["hand"][0] == "Tc"


def test_a_discard_never_comes_back():
    table = play(deal(f"{ACES} {KINGS} Qs 7c"), "check; check; draw 7c")
    with pytest.raises(gamehost.GamehostError, match="7c"):
        table.play("draw Kh")


def test_no_cards_are_shown_after_a_fold():
    table = play(deal(hands=1), "bet 2; fold")
    assert "Ah" not in str([table.events(1), table.view(1)])


def test_the_limit_doubles_twice_at_most_and_only_if_both_accept():
    table = play(deal(offer_every=1), "bet 1; fold")
    view = table.view(1)
    assert (table.turn, table.legal) == (1, ("decline", "accept"))
    assert (view["phase"], view["hand_number"], view["dealer"]) == ("stakes", 2, 0)
    assert (view["hand"], view["pot"], view["bets"]) == ([], 0, [[], []])
    limits = []
    for answers in ("decline", "accept; decline", "accept; accept", "accept; accept"):
        limits.append(play(table, answers).view(0)["limit"])
        assert table.view(0)["pot"] == 10
        play(table, "bet 1; fold")
    assert limits == [10, 10, 20, 40]
    assert sizes(table) == list(range(1, 41))


@pytest.mark.parametrize(("every", "offered_before"), [(10, [11, 21]), (0, [])])
def test_offers_come_every_so_many_hands_but_not_after_the_last(every, offered_before):
    table, offers = deal(hands=30, offer_every=every), []
    while table.turn is not None:
        if "decline" in table.legal:
            offers.append(table.view(0)["hand_number"])
        table.play(table.legal[0])
    assert (offers, table.view(0)["hand_number"]) == (offered_before, 30)


def test_scores_stand_as_of_the_last_finished_hand():
    assert play(deal(), "bet 1; fold; bet 10; raise 10").scores() == [5, -5]


@pytest.mark.parametrize("typed", ["BET 10", "  bet   10 ", "bet $10", "Bet, 10", "bet 010"])
def test_loose_bets(typed):
    assert deal().play(typed) == "bet 10"


@pytest.mark.parametrize(
    ("before", "typed", "reason"),
    [
        ("check", "bet 11", "The most you can bet is $10."),
        ("check", "bet 0", "The least you can bet is $1."),
        ("check", "bet -5", "The least you can bet is $1."),
        ("check", "bet 2.5", "whole dollars"),
        ("check", "bet ²", "whole dollars"),
        ("check", "bet", "how much"),
        ("check", "fold", "nothing to call"),
        ("check", "stand", "The draw comes after"),
        ("bet 4", "raise 3", "The least you can raise is $4."),
        ("bet 4", "raise $11", "The most you can raise is $10."),
        ("bet 4", "check", "It is $4 to call"),
        ("bet 4", "call 4", "just 'call'"),
        ("check; check", "draw 9c", "You don't hold 9c."),
        ("check; check", "draw Ah ah", "Ah twice"),
        ("check; check", "draw 1 2", "not a card"),
        ("check; check", "draw", "name the cards"),
        ("check; check", "", "It is the draw"),
    ],
)
def test_refusals_say_why(before, typed, reason):
    assert reason in refusal(play(deal(), before), typed)


@pytest.mark.parametrize("seed", range(30))
def test_money_and_cards_are_conserved(seed):
    chance = random.Random(seed)
    bankroll = chance.choice([3, 17, 60, 200])
    options = {"bankroll": bankroll, "ante": chance.randint(1, 9), "offer_every": 3, "hands": 40}
    table = gamehost.new("poker", seed=seed, options=options)
    seen = {}
    while table.turn is not None:
        views = [table.view(0), table.view(1)]
        assert sum(views[0]["stacks"]) + views[0]["pot"] == 2 * bankroll
        assert min(views[0]["stacks"]) >= 0
        if views[0]["phase"] != "stakes":
            assert len({*views[0]["hand"], *views[1]["hand"]} & set(gamehost.DECK)) == 10
            thrown = seen.setdefault(views[0]["hand_number"], set())
            assert thrown.isdisjoint(views[0]["hand"] + views[1]["hand"])
        move = table.play(chance.choice(table.legal))
        if move.startswith("draw"):
            thrown.update(move.split()[1:])
    assert table.scores() == [stack - bankroll for stack in table.view(0)["stacks"]]
