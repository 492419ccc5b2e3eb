import pytest

from gamehost.core.outcome import judge, winners


@pytest.mark.parametrize(
    ("scores", "faults", "ranks", "won"),
    [
        ([3, 5, 5, 1], [None] * 4, [3, 1, 1, 4], [1, 2]),
        ([9, 2, 1, 7], ["crash", None, None, "timeout"], [3, 1, 2, 3], [1]),
        ([4, -4], ["illegal", "crash"], [1, 1], []),
    ],
)
def test_ranks_count_the_seats_ahead_and_a_faulted_seat_never_wins(scores, faults, ranks, won):
    outcome = judge(scores, faults, "finished")
    assert (outcome.scores, outcome.ranks, winners(outcome)) == (scores, ranks, won)
