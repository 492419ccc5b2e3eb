"""The Yatz expert at a table, against plain searches written from the rules."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from test_yatz_expert import RULES, THROWS, UPPER, after_keeping, scorings, state, worth

import gamehost
from gamehost_yatz.casual import casual
from gamehost_yatz.expert import forecasts, tables
from gamehost_yatz.expert.cards import Position
from gamehost_yatz.expert.decisions import Decision
from gamehost_yatz.expert.player import adviser, expert
from gamehost_yatz.rules import REROLLS
from gamehost_yatz.scoring import SLOTS, choices


@cache
def first_turn(rules, seats):
    turns = []

    def noting(turn):
        turns.append(turn)
        return turn.legal[0]

    gamehost.run("yatz", [noting] * seats, options={"rules": rules}, seed=1)
    return turns[0]


def card(*open_slots, **filled):
    return {slot: None if slot in open_slots else filled.get(slot, 0) for slot in SLOTS}


def turn_at(dice, rolls_left, *players, rules="yatz"):
    """Seat 0's turn. Each player is a total and a scorecard."""
    totals, cards = map(list, zip(*players, strict=True))
    view = {"dice": list(dice), "rolls_left": rolls_left, "scorecards": cards, "totals": totals}
    legal = [f"score {slot}" for slot in choices(cards[0], dice, rules)]
    legal += REROLLS if rolls_left else ()
    return replace(first_turn(rules, len(players)), view=view, legal=tuple(legal))


def kept_by(move, dice):
    return tuple(sorted(face for n, face in enumerate(dice, 1) if str(n) not in move))


def searched_chances(turn, rivals_totals):
    """Each move's share of a win in a last turn. `rivals_totals` maps final totals to a chance."""
    rules, view = turn.options.rules, turn.view
    mine = view["scorecards"][turn.seat]
    (last,) = (slot for slot in SLOTS if mine[slot] is None)
    upper = sum(mine[slot] or 0 for slot in UPPER)

    @cache
    def share(total):
        return sum(
            chance / (1 + totals.count(total))
            for totals, chance in rivals_totals.items()
            if total >= max(totals)
        )

    def scored(total, dice):
        is_repeat = len(set(dice)) == 1 and last != "yatz"
        joker = is_repeat and rules == "official"
        points = worth(last, dice, joker)
        points += 35 * (last in UPPER and upper < 63 <= upper + points)
        shares = {f"score {last}": share(total + points + 100 * bool(joker and mine["yatz"]))}
        if is_repeat and rules == "yatz" and mine["yatz"]:
            shares["score yatz"] = 1 if share(total + 50) > 1 - 1e-12 else kept(total + 50, (), 2)
        return shares

    @cache
    def kept(total, dice, rolls_left):
        count = 5 - len(dice)
        return sum(
            ways / 6**count * rolled(total, tuple(sorted(dice + thrown)), rolls_left)
            for thrown, ways in THROWS[count].items()
        )

    @cache
    def rolled(total, dice, rolls_left):
        keeps = {keep for size in range(5) for keep in combinations(dice, size) if rolls_left}
        return max(
            [*scored(total, dice).values(), *(kept(total, k, rolls_left - 1) for k in keeps)]
        )

    total, dice = view["totals"][turn.seat], view["dice"]
    rerolls = (move for move in turn.legal if move.startswith("reroll"))
    return scored(total, dice) | {
        move: kept(total, kept_by(move, dice), view["rolls_left"] - 1) for move in rerolls
    }


def test_when_any_four_of_a_kind_wins_it_keeps_the_pair_and_not_the_six():
    turn = turn_at((3, 2, 2, 6, 5), 2, (200, card("four-kind")), (203, card()))
    assert max(adviser(turn).moves, key=lambda valued: valued[1])[0] == "reroll 1 2 3 5"
    assert expert(turn) == "reroll 1 4 5"
    chances = searched_chances(turn, {(203,): 1})
    assert chances["reroll 1 4 5"] - chances["reroll 1 2 3 5"] > 0.05


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("dice", "rolls_left", "mine", "rivals"),
    [
        ((6, 6, 4, 4, 1), 2, card("chance"), (226, 226, 226, 226, 226)),
        ((5, 5, 2, 5, 1), 1, card("fives", sixes=24, fours=20), (255, 255, 240)),
        ((2, 2, 2, 2, 2), 2, card("large-straight", yatz=50), (290,)),
        ((3, 3, 3, 4, 4), 2, card("full-house", yatz=50), (275, 275)),
        ((1, 1, 1, 1, 1), 1, card("small-straight"), (230,)),
        ((1, 2, 3, 3, 6), 2, card("yatz"), (250, 100)),
    ],
)
def test_the_last_turn_is_exact(rules, dice, rolls_left, mine, rivals):
    finished = [(total, card()) for total in rivals]
    turn = turn_at(dice, rolls_left, (200, mine), *finished, rules=rules)
    expected = searched_chances(turn, {rivals: 1})
    assert Decision(turn).chances == pytest.approx(expected, abs=1e-9)
    assert expected[expert(turn)] == pytest.approx(max(expected.values()), abs=1e-9)


def test_in_real_games_the_last_player_s_last_turn_is_exact():
    checked = []

    def checking(turn):
        open_counts = [list(card.values()).count(None) for card in turn.view["scorecards"]]
        if open_counts != [0, 1]:
            return casual(turn)
        expected = searched_chances(turn, {(turn.view["totals"][0],): 1})
        move = expert(turn)
        assert expected[move] == pytest.approx(max(expected.values()), abs=1e-9)
        checked.append(len(set(expected.values())) > 1)
        return move

    for seed in range(8):
        gamehost.run("yatz", ["casual", checking], options={"rules": "official"}, seed=seed)
    assert any(checked)


@pytest.mark.parametrize("rival", [0, 5000])
def test_when_the_game_is_decided_it_plays_for_points(rival):
    turn = turn_at((3, 2, 2, 6, 5), 2, (200, card("four-kind")), (rival, card()))
    assert expert(turn) == "reroll 1 2 3 5"


def test_it_counts_on_a_rival_s_last_turn():
    """Each of the rival's dice ends as a six unless it misses three times."""
    hit = 1 - (5 / 6) ** 3
    ways = (1, 5, 10, 10, 5, 1)
    totals = {(210 + 6 * n,): ways[n] * hit**n * (1 - hit) ** (5 - n) for n in range(6)}
    turn = turn_at((6, 5, 4, 4, 3), 2, (200, card("chance")), (210, card("sixes")))
    assert Decision(turn).chances == pytest.approx(searched_chances(turn, totals), abs=1e-9)


def test_well_before_the_end_it_gambles_when_behind_and_not_when_ahead():
    """With a poor roll, it must give up the yatz slot or a likelier one."""
    mine = card("yatz", "four-kind", "large-straight", "full-house", "small-straight")
    behind = turn_at((1, 1, 2, 5, 6), 0, (100, mine), (190, mine))
    ahead = turn_at((1, 1, 2, 5, 6), 0, (160, mine), (100, mine))
    assert expert(behind) == "score four-kind"
    assert expert(ahead) == "score yatz"


def searched_endings(rules, card, kept, rolls_left):
    """The chance that play for points ends the turn with each (slot, dice)."""

    def best_keep(dice, rolls_left):
        values = {dice: max(scorings(rules, card, dice).values())}
        for size in reversed(range(5 if rolls_left else 0)):
            for keep in combinations(dice, size):
                values[keep] = after_keeping(rules, card, keep, rolls_left - 1)
        return max(values, key=values.get)

    keeps, endings = Counter({kept: 1}), Counter()
    for left in reversed(range(rolls_left)):
        rolls = Counter()
        for keep, chance in keeps.items():
            for thrown, ways in THROWS[5 - len(keep)].items():
                rolls[tuple(sorted(keep + thrown))] += chance * ways / 6 ** len(thrown)
        keeps = Counter()
        for dice, chance in rolls.items():
            if len(keep := best_keep(dice, left)) < 5:
                keeps[keep] += chance
            else:
                slots = scorings(rules, card, dice)
                endings[max(slots, key=slots.get), dice] += chance
    return endings


def test_a_counted_forecast_has_the_searched_chance_of_each_total():
    def searched(open_slots, upper):
        if not open_slots:
            return {0: 1}
        totals = Counter()
        endings = searched_endings("yatz", (open_slots, upper, False, 0), (), 3)
        gains = Counter()
        for (slot, dice), chance in endings.items():
            gains[slot, worth(slot, dice, False)] += chance
        for (slot, points), chance in gains.items():
            reached = min(63, upper + points * (slot in UPPER))
            for rest, odds in searched(open_slots - {slot}, reached).items():
                totals[points + 35 * (upper < 63 == reached) + rest] += chance * odds
        return totals

    open_slots = frozenset({"fives", "large-straight"})
    chances = forecasts.counted(Position(*state(open_slots), 48), "yatz")
    found = {points: chance for points, chance in enumerate(chances) if chance}
    assert found == pytest.approx(searched(open_slots, 48), abs=1e-9)


@pytest.mark.parametrize("rules", RULES)
def test_forecasts_have_the_solved_mean_and_estimates_are_near_the_counted_ones(rules):
    luck = random.Random(1)
    for _ in range(8):
        open_slots = luck.sample(SLOTS, 4)
        has_yatz = "yatz" not in open_slots and luck.random() < 0.5
        par = 63 - sum(3 * face for face, slot in enumerate(UPPER, 1) if slot in open_slots)
        position = Position(*state(open_slots, has_yatz), min(par + luck.randint(-8, 3), 63))
        counted, estimated = (
            np.pad(chances, (0, 1400 - len(chances)))
            for chances in (
                forecasts.counted(position, rules),
                forecasts.estimated(position, rules),
            )
        )
        assert (counted.sum(), estimated.sum()) == pytest.approx((1, 1))
        assert counted @ np.arange(1400) == pytest.approx(tables.load(rules)[position], abs=1e-3)
        assert estimated @ np.arange(1400) == pytest.approx(tables.load(rules)[position], abs=0.5)
        assert np.abs(counted.cumsum() - estimated.cumsum()).sum() < 8  # points, on average
