"""`gamehost match --stop-early`."""

import pytest

from support.arena import records, result
from support.commands import gamehost

MATCH = ("match", "pick", "middle", "random", "-o", "turns=1", "--seed", 1)


@pytest.mark.slow
def test_it_stops_at_one_point_whatever_the_jobs_and_interruptions(tmp_path):
    command = (*MATCH, "--within", 0.07)
    report = result(*command)
    assert (report["stopped_early"], report["finished"]) == (True, True)
    assert 802 < report["games"] < 10_000
    low, high = report["differences"][0]["ci95"]
    assert -0.07 < low < 0 < high < 0.07

    part = result(*command, "--games", 500, "--out", tmp_path)
    assert (part["stopped_early"], part["games"]) == (False, 500)
    journal = tmp_path / "journal.ndjson"
    lines = journal.read_bytes().splitlines(keepends=True)
    journal.write_bytes(b"".join(lines[:2] + lines[3:]))
    assert result(*command, "--out", tmp_path, "--jobs", 3) == report
    assert len(records(tmp_path)) == report["games"]
    assert "differ by less than 0.07 a game" in gamehost(*command, "--out", tmp_path).stdout
    assert "the command was" in gamehost(*MATCH, "--out", tmp_path).stderr


def test_a_real_difference_stops_it_with_a_wider_interval_than_a_fixed_match():
    command = ("match", "pick", "random", "high", "--seed", 1)
    report = result(*command, "--stop-early")
    fixed = result(*command, "--games", report["games"])
    (early,), (plain,) = report["differences"], fixed["differences"]
    assert (report["stopped_early"], fixed["stopped_early"], early["real"]) == (True, False, True)
    assert (early["ahead"], early["mean"]) == ("high", plain["mean"])
    assert 0 < early["ci95"][0] < plain["ci95"][0] < 2 < plain["ci95"][1] < early["ci95"][1]


def test_a_cap_that_is_too_low_is_explained():
    done = gamehost("match", "pick", "high", "random", "--seed", 1, "--stop-early", "--games", 20)
    assert "can settle nothing before 802 games" in done.stderr
    assert "About 802 games would tell. --stop-early needs that many" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("solo", "low", "--stop-early"), "two rivals"),
        (("team", "low", "high", "--stop-early"), "two rivals"),
        (("pick", "low", "--within", 0), "--within"),
        (("pick", "low", "--within", "nan"), "--within"),
    ],
)
def test_what_cannot_stop_early_is_refused(arguments, words):
    done = gamehost("match", *arguments)
    assert (done.returncode, words in done.stderr) == (2, True)
