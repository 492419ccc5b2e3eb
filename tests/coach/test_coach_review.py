"""Losses, grades, accuracy and luck."""

from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod, sqrt
from types import SimpleNamespace

import pytest
from coach_games import bots_record, prizes_playback

import gamehost
from gamehost.coach.grading import ERROR_GRADES, rate
from gamehost.coach.habits import ThemeLoss
from gamehost.coach.position import GameSoFar, moves_in
from gamehost.coach.review import review_seat
from gamehost.records.format import Record
from gamehost.records.playback import Playback
from gamehost_yatz.expert.decisions import Decision


def playback_of(*game):
    return Playback(Record(bots_record(*game), "test"))


def test_each_move_has_its_loss_grade_and_theme():
    review = review_seat(prizes_playback("tin silver iron"), 0)
    assert [move.loss for move in review.moves] == [10, 1, 4]
    # A random move loses (10 + 4 + 1 + 0) / 4, and silver is within the noise.
    assert list(map(review.grade, review.moves)) == ["blunder", "good", "blunder"]
    assert review.accuracy == 0
    assert review.tendencies.themes() == [ThemeLoss("junk", 1, 10), ThemeLoss("metals", 2, 5)]
    assert (review.loss, review.luck) == (15, None)


@pytest.mark.parametrize(
    ("moves", "accuracy"),
    [("gold gold silver", 100), ("gold iron gold", 100 * (1 - sqrt(4 / (3 * 15 / 4))))],
)
def test_accuracy_follows_its_formula(moves, accuracy):
    assert review_seat(prizes_playback(moves), 0).accuracy == pytest.approx(accuracy)


@pytest.mark.parametrize(
    ("value", "grade"),
    [(0, "best"), (-0.1, "good"), (-0.2, "inaccuracy"), (-2, "mistake"), (-8, "blunder")],
)
def test_a_grade_goes_by_the_scale_of_the_game(value, grade):
    hint = gamehost.Hint([("a", 0), ("b", value)], "points")
    assert rate(hint, 1, "b").grade(scale=10) == grade


def test_the_course_begins_before_the_first_move():
    bare = "\nPrizes.scores = lambda game: [0]"
    assert review_seat(prizes_playback("tin gold iron", extra=bare), 0).course == [10, 0, 10, 6]
    assert review_seat(prizes_playback("iron gold tin"), 0).course == [0, 6, 16, 16, 16]


def test_an_adviser_with_only_values_gets_a_theme_and_a_reason():
    bare = "\nPrizes.adviser = lambda turn: Hint([('gold', 3), ('tin', 1)], 'worth')"
    review = review_seat(prizes_playback("tin gold iron gold gold gold", ("Ann", "Bo"), bare), 0)
    move = review.moves[0]
    assert (move.theme.name, move.why) == ("other", "Best is gold: worth 3.00, against 1.00.")
    assert (review.made, review.unrated, review.luck) == ([1, 3, 5], [3], None)


def test_a_comparison_that_fails_is_reported_like_the_adviser():
    broken = "\nPrizes.adviser = lambda turn: Hint(list(WORTH.items()), 'w', against=lambda m: 1/0)"
    review = review_seat(prizes_playback("tin gold gold", extra=broken), 0)
    assert review.unrated == [1] and "ZeroDivisionError" in review.adviser_failure


def test_a_rivals_errors_are_not_luck():
    review = review_seat(prizes_playback("iron tin gold tin gold tin", ("Ann", "Bo")), 0)
    assert (review.loss, review.luck) == (4, None)


def luck_of_roll(turn, thrown):
    """What the roll left the best move worth, less the mean over all that could have fallen."""

    def worth(dice):
        view = {**turn.view, "dice": dice}
        seen = SimpleNamespace(view=view, seat=0, options=turn.options, legal=turn.legal)
        return max(Decision(seen).totals.values())

    dice = turn.view["dice"]
    kept = [face for place, face in enumerate(dice, 1) if place not in thrown]
    expected = 0
    for faces in combinations_with_replacement(range(1, 7), len(thrown)):
        orders = factorial(len(faces)) / prod(map(factorial, Counter(faces).values()))
        expected += orders / 6 ** len(faces) * worth([*kept, *faces])
    return worth(dice) - expected


def test_in_solitaire_yatz_the_luck_is_that_of_the_dice():
    playback = playback_of("yatz", ["random"], "dice")
    luck, thrown = 0, range(1, 6)
    for turn, move in playback.turns(0):
        luck += luck_of_roll(turn, thrown)
        verb, *places = move.split()
        thrown = list(map(int, places)) if verb == "reroll" else range(1, 6)
    review = review_seat(Playback(playback.record), 0)
    assert review.luck == pytest.approx(luck, abs=0.01)
    assert 248.71 - review.loss + luck == pytest.approx(playback.outcome.scores[0], abs=0.02)


def test_the_reason_is_about_the_move_that_was_played():
    playback = playback_of("yatz", ["random"], "dice")
    errors = review_seat(playback, 0).errors()
    assert len(errors) > 10
    for move in errors:
        assert f"That is {move.loss:.1f} points better than" in move.why


def test_a_yatz_move_that_wins_more_often_is_no_mistake():
    review = review_seat(playback_of("yatz", ["expert", "casual"], "rivals"), 0)
    assert max(move.loss for move in review.moves) > 1
    assert review.errors() == [] and review.accuracy == 100


@pytest.mark.parametrize(
    ("game", "bots"),
    [("commerce", ["random", "casual", "casual"]), ("poker", ["random", "casual"])],
)
def test_a_position_asked_about_again_has_the_values_of_the_review(game, bots):
    playback = playback_of(game, bots, "again", {"hands": 2})
    review = review_seat(playback, 0)
    move = max(review.moves, key=lambda move: move.loss)
    assert review.grade(move) in ERROR_GRADES
    position = GameSoFar(playback.setup, moves_in(playback.record)[: move.number - 1], 0)
    assert rate(position.hint(), move.number, move.played) == move
