"""The rules of the Hearts example, what it imagines, and its rule bot."""

import random

import gamehost
from gamehost import DECK
from gamehost_hearts import Hearts
from support.commands import ROOT
from support.tables import play
from support.turns import turn_after

CLUBS, DIAMONDS, HEARTS, SPADES = (DECK[start::4] for start in range(4))
ONE_HAND = {"target": 1}


def random_hand(seed):
    table, chance = gamehost.new(Hearts, seed=seed, options=ONE_HAND), random.Random(seed)
    made = []
    while table.turn is not None:
        made.append((table.turn, table.play(chance.choice(table.legal))))
    return table, made


def test_it_is_short():
    source = ROOT / "examples" / "plugins" / "hearts" / "gamehost_hearts.py"
    assert len(source.read_text().splitlines()) < 200


def test_the_highest_card_of_the_suit_led_takes_the_penalties():
    for seed in range(10):
        (table, made), points = random_hand(seed), [0] * 4
        assert made[4][1] == "play 2c"
        for start in range(4, 56, 4):
            trick = [(move[-2:], seat) for seat, move in made[start : start + 4]]
            _, taker = max((DECK.index(c), seat) for c, seat in trick if c[1] == trick[0][0][1])
            points[taker] += sum(13 * (card == "Qs") + (card in HEARTS) for card, _ in trick)
        assert table.scores() == ([26 - taken for taken in points] if 26 in points else points)


def test_passes_go_left_and_whoever_takes_everything_shoots_the_moon():
    suits = [CLUBS, DIAMONDS, HEARTS, SPADES]
    passes = [suits[(seat + 1) % 4][:3] for seat in range(4)]
    rig = [card for seat in range(4) for card in (*suits[seat][3:], *passes[seat])]
    table = gamehost.new(Hearts, rig=rig, options=ONE_HAND)
    play(table, ";".join(" ".join(["pass", *cards]) for cards in passes))
    assert [tuple(table.view(seat)["hand"]) for seat in range(4)] == suits
    while table.turn is not None:
        table.play(table.legal[0])
    assert table.scores() == [0, 26, 26, 26]


def test_an_imagined_game_keeps_the_cards_passed_and_the_suits_shown_to_be_out():
    moves = random_hand(1)[1][:40]
    turn = turn_after(Hearts, 4, [move for _, move in moves])
    played = [(seat, move[-2:]) for seat, move in moves[4:]]
    led = [played[number - number % 4][1][1] for number in range(len(played))]
    voids = {
        (seat, suit) for (seat, card), suit in zip(played, led, strict=True) if card[1] != suit
    }
    passed = set(moves[turn.seat][1].split()[1:]) - {card for _, card in played}
    assert voids
    for _ in range(20):
        table = turn.imagine()
        hands = [table.view(seat)["hand"] for seat in range(4)]
        assert passed <= set(hands[(turn.seat + 1) % 4])
        assert not voids & {(seat, card[1]) for seat in range(4) for card in hands[seat]}


def test_the_rule_bot_takes_under_half_of_randoms_points():
    table = ["simple", "random", "random", "random"]
    simple, *others = gamehost.compare(Hearts, table, games=100, options=ONE_HAND, seed=1).players
    assert simple.mean < 0.5 * min(other.mean for other in others)
