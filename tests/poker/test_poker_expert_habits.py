import numpy as np
import pytest

from gamehost_poker.expert import habits


def written_out(library):
    """[habit, action, sort of hand], with a slip one time in a hundred."""
    ways = np.moveaxis(library.plays, -1, 0)
    exact = np.array([way * sizing for sizing in library.sizings for way in ways], float)
    return 0.99 * exact + 0.01 / exact.shape[1]


@pytest.mark.parametrize("library", [habits.betting, habits.drawing])
def test_habits_weighed_in_parts_agree_with_each_one_written_out(library):
    library, random = library(), np.random.default_rng(1)
    each = written_out(library)
    weights = random.random(len(each), np.float32) ** 20
    seen = random.random(each.shape[1:], np.float32)
    np.testing.assert_allclose(each.sum(axis=1), 1, rtol=1e-5)
    np.testing.assert_allclose(
        library.mixed(weights, weights.sum()), np.tensordot(weights, each, 1), rtol=1e-4
    )
    np.testing.assert_allclose(library.likelihoods(seen), np.tensordot(each, seen), rtol=1e-4)
