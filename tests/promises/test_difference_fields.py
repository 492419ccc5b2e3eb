"""What programs may read of a difference between two players."""

from support.arena import result


def test_identical_marks_players_who_scored_the_same_on_every_deal():
    (same,) = result("match", "yatz", "casual", "casual", "--games", 4, "--seed", 1)["differences"]
    low, high = same["ci95"]
    assert (same["identical"], same["mean"], same["real"]) == (True, 0, False)
    assert low < 0 < high


def test_other_differences_leave_it_out():
    (lead,) = result("match", "yatz", "casual", "random", "--games", 4, "--seed", 1)["differences"]
    assert "identical" not in lead
    assert lead["games_needed"] > 4
