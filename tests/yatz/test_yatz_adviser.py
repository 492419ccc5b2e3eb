"""The words of a Yatz hint. Its figures are checked against plain searches."""

import random
import re
from collections import Counter

import pytest
from test_yatz_expert import RULES, UPPER, after_keeping, scorings, worth
from test_yatz_expert_winning import card, kept_by, searched_chances, searched_endings, turn_at

import gamehost
from gamehost_yatz.expert.player import adviser
from gamehost_yatz.scoring import SLOTS

NEW_CARD = (0, card(*SLOTS))
SLOT_WORDS = {slot: slot.replace("-kind", " of a kind").replace("-", " ") for slot in SLOTS}
COUNT_WORDS = {"pair of": 2, "three": 3, "four": 4}


def slot_in(words):
    return next(slot for slot, name in SLOT_WORDS.items() if words.endswith(name))


def read_move(words):
    """The slot, or the dice kept, that words such as "keeping the three sixes" name."""
    if words.endswith("all five"):
        return ()
    if not words.lower().startswith("keep"):
        return slot_in(words)
    if alike := re.search(r"the (pair of|three|four) (\w+)", words):
        return (UPPER.index(alike[2]) + 1,) * COUNT_WORDS[alike[1]]
    return tuple(map(int, re.findall(r"\d", words)))


@pytest.mark.parametrize(
    ("dice", "rolls_left", "player", "reason"),
    [
        (
            (1, 2, 6, 6, 6),
            0,
            (100, card("sixes", "chance", fives=25, fours=20)),
            # A turn at chance makes 23.33. One at sixes makes 12.64, and three of them 35.5%
            # of the time: (18 + 35 + 23.33) - (21 + 12.64 + 0.355 * 35).
            "Score 18 for the sixes. That is 30.3 points better than scoring chance, "
            "because it earns your upper bonus.",
        ),
        (
            (3, 4, 5, 6, 6),
            1,
            (100, card("large-straight")),
            # A 2 is one face in six. After 3-4-5, four of 36 throws fill it: (1/6 - 4/36) * 40.
            "Keep 3-4-5-6. That is 2.2 points better than keeping 3-4-5, "
            "because you then get the large straight 17% of the time, against 11%.",
        ),
        (
            (1, 2, 3, 4, 6),
            0,
            (100, card("yatz")),
            "Take a zero for the yatz. There is no other move.",
        ),
    ],
)
def test_a_reason_reads_as_a_person_would_say_it(dice, rolls_left, player, reason):
    assert adviser(turn_at(dice, rolls_left, player)).reason == reason


def test_moves_of_equal_worth_are_called_equal():
    hint = adviser(turn_at((2, 2, 5, 5, 6), 2, (100, card("yatz"))))
    assert hint.reason.startswith("Keep the pair of fives; keeping the pair of twos is about as")


def test_every_figure_in_a_reason_is_the_searched_one():
    luck, seen = random.Random(2), Counter()
    cards = [
        (card("fives", "large-straight", sixes=30, fours=20), 50),
        (card("chance", "full-house"), 0),
    ]
    for scorecard, upper in cards:
        open_slots = frozenset(slot for slot in SLOTS if scorecard[slot] is None)
        for _ in range(40):
            dice = tuple(sorted(luck.choices((2, 3, 4, 5, 5, 6), k=5)))
            rolls_left = luck.randrange(3)
            reason = adviser(turn_at(dice, rolls_left, (100, scorecard))).reason
            seen[check_figures(reason, (open_slots, upper, False, 0), dice, rolls_left)] += 1
    assert seen.keys() >= {"earns", "par", "goal", "now", "later"}


def check_figures(reason, searched_card, dice, rolls_left):
    """Check all of a reason's figures, and say what kind of reason it was."""
    upper = searched_card[1]
    parts = re.fullmatch(r"(.*?)[;.].* is ([\d.]+) points better than (.*), because (.*)\.", reason)
    advice, gap, option, cause = parts.groups()
    moves = read_move(advice), read_move(option)

    def value(move):
        if move in SLOTS:
            return scorings("yatz", searched_card, dice)[move]
        return after_keeping("yatz", searched_card, move, rolls_left - 1)

    def mean(move, count):
        if move in SLOTS:
            return count(move, worth(move, dice, False))
        endings = searched_endings("yatz", searched_card, move, rolls_left)
        return sum(p * count(slot, worth(slot, roll, False)) for (slot, roll), p in endings.items())

    def rolled(move, is_made):
        if move in SLOTS:
            return is_made(dice)
        endings = searched_endings("yatz", searched_card, move, rolls_left)
        return sum(p * is_made(roll) for (_, roll), p in endings.items())

    def gain(slot, points):
        return points + 35 * (slot in UPPER and upper + points >= 63)

    assert float(gap) == pytest.approx(value(moves[0]) - value(moves[1]), abs=0.051)
    if written := re.match(r"Score (\d+)", advice):
        assert int(written[1]) == worth(moves[0], dice, False)
    figures = [float(figure) for figure in re.findall(r"\d[\d.]*", cause)]
    if "earns your upper bonus" in cause:
        assert upper + worth(moves[0], dice, False) >= 63
        return "earns"
    if pars := re.findall(r"(\d+) in the (\w+) is (?:(\d+) (over|under) )?par", cause):
        for points, slot, gap, side in pars:
            assert slot in moves
            assert int(points) == worth(slot, dice, False)
            over = int(gap or 0) * (-1 if side == "under" else 1)
            assert int(points) - over == 3 * (UPPER.index(slot) + 1)
        return "par"
    if goal := re.match(r"you then make par or better in (.*?) \d", cause):
        aim = slot_in(goal[1])
        least = 3 * (UPPER.index(aim) + 1)
        made = [100 * mean(move, lambda s, points: s == aim and points >= least) for move in moves]
        assert figures == pytest.approx(made, abs=0.51)
        return "par"
    if goal := re.match(r"you (then get|are then sure of) (?:(\w+) or more )?(\D*\w)[ ,]", cause):
        aim = slot_in(goal[3].partition(",")[0])
        least = COUNT_WORDS[goal[2]] * (UPPER.index(aim) + 1) if goal[2] else 1
        made = [100 * rolled(move, lambda roll: worth(aim, roll, False) >= least) for move in moves]
        said = figures if goal[1] == "then get" else [100, *figures]
        assert [*said, 0][:2] == pytest.approx(made, abs=0.51)
        return "goal"
    gains = [mean(move, gain) for move in moves]
    later = value(moves[0]) - gains[0] - value(moves[1]) + gains[1]
    if "this turn" in cause:
        expected = [*gains, abs(later)] if "later" in cause else gains
        assert figures == pytest.approx(expected, abs=0.051)
        return "now"
    if used := re.match(r"it uses up (.*?) \d", cause):
        uses = [100 * mean(move, lambda slot, _: slot == slot_in(used[1])) for move in moves]
        assert figures[:2] == pytest.approx(uses, abs=0.51)
        del figures[:2]
    expected = [later, gains[1] - gains[0]] if "outweighs" in cause else [later]
    assert figures == pytest.approx(expected, abs=0.051)
    return "later"


def test_the_bonus_is_explained_by_par_and_moves_are_worded_by_their_faces():
    hint = adviser(turn_at((5, 5, 3, 2, 2), 0, NEW_CARD))
    assert "10 in the fives is 5 under par, while 4 in the twos is 2 under par" in hint.against(
        "score fives"
    )
    words = adviser(turn_at((5, 5, 3, 2, 2), 1, NEW_CARD)).words
    assert words["reroll 3 4"] == "keep 2-5-5"
    assert words["score fives"] == "score 10 for the fives"


@pytest.mark.parametrize(
    ("dice", "rolls_left", "played", "theme"),
    [
        ((4, 5, 5, 5, 5), 0, "score four-kind", "upper bonus"),
        ((1, 1, 2, 4, 6), 0, "score chance", "using chance too soon"),
        ((1, 1, 2, 4, 6), 0, "score yatz", "taking a zero"),
        ((2, 3, 4, 5, 6), 0, "score small-straight", "choice of slot"),
        ((2, 3, 4, 5, 5), 2, "score small-straight", "scoring too soon"),
        ((2, 3, 4, 5, 6), 1, "reroll 5", "rerolling a good roll"),
        ((2, 3, 4, 5, 2), 2, "reroll 2 3 4", "straights"),
        ((1, 1, 1, 1, 6), 2, "reroll 1 2 3 4", "dice alike"),
    ],
)
def test_a_loss_has_the_theme_of_its_cause(dice, rolls_left, played, theme):
    assert adviser(turn_at(dice, rolls_left, NEW_CARD)).themes[played] == theme


def test_with_rivals_the_moves_that_win_as_often_are_sound():
    turn = turn_at((3, 2, 2, 6, 5), 2, (200, card("four-kind")), (203, card()))
    chances, hint = searched_chances(turn, {(203,): 1}), adviser(turn)
    pair, six = chances["reroll 1 4 5"], chances["reroll 1 2 3 5"]
    assert set(hint.sound) == {move for move, chance in chances.items() if chance > six - 1e-9}
    assert "score four-kind" not in hint.sound
    assert hint.reason.startswith("Keep the 6")
    assert hint.reason.endswith(
        f"But keeping the pair of twos wins more often: {pair:.0%} of games, against {six:.0%}."
    )


def test_alone_no_move_is_excused():
    assert not adviser(turn_at((3, 2, 2, 6, 5), 2, (200, card("four-kind")))).sound


@pytest.mark.parametrize(("rules", "par"), list(zip(RULES, (248.7122, 254.5877), strict=True)))
@pytest.mark.parametrize("seats", [1, 3])
def test_every_position_of_a_game_has_its_words(rules, par, seats):
    """The dice come in streaks, so that five alike is common."""
    luck, rig = random.Random(seats), [1]
    while len(rig) < 900:
        rig.append(rig[-1] if luck.random() < 0.75 else luck.randint(1, 6))

    def checking(turn):
        hint, dice = adviser(turn), turn.view["dice"]
        best, top = max(hint.moves, key=lambda valued: valued[1])
        advised = read_move(re.match(r"[^;.]*", hint.reason)[0])
        assert advised == (best[6:] if best.startswith("score") else kept_by(best, dice))
        assert all(move in hint.themes for move, value in hint.moves if value < top)
        assert (hint.unit, hint.par) == ("points", pytest.approx(par))
        return best if luck.random() < 0.7 else luck.choice(turn.legal)

    outcome = gamehost.run("yatz", [checking] * seats, options={"rules": rules}, seed=1, rig=rig)
    assert outcome.reason == "finished"
