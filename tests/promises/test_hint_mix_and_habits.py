"""The fields of a hint that say how best play mixes, and what an opponent's habits add."""

import pytest

import gamehost
from gamehost import Hint
from gamehost.core.errors import NoHint
from gamehost_yatz import Yatz


def hint_from(**fields):
    class Advised(Yatz):
        adviser = staticmethod(lambda turn: Hint([("a", 1), ("b", 0)], "points", **fields))

    return gamehost.new(Advised, seed=1).hint()


def test_they_are_empty_unless_given():
    hint = hint_from()
    assert (hint.mix, hint.habits, hint.remark, hint.excused, hint.words) == ({}, {}, None, (), {})


def test_they_reach_the_reader():
    hint = hint_from(
        mix={"a": 0.75, "b": 0.25},
        habits={"bluffing": ["b"]},
        remark="Doc folds too often.",
        excused=["b"],
        words={"b": "bet"},
    )
    assert (hint.mix, hint.habits) == ({"a": 0.75, "b": 0.25}, {"bluffing": ("b",)})
    assert (hint.remark, hint.excused, hint.words) == ("Doc folds too often.", ("b",), {"b": "bet"})


@pytest.mark.parametrize("share", [-0.1, 1.5, float("nan")])
def test_a_mix_that_is_no_share_is_refused(share):
    with pytest.raises(NoHint, match="from 0 to 1"):
        hint_from(mix={"a": share})
