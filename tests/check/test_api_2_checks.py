"""The checks of API 2's members, of options and of old records, and the notes on oddities."""

import pytest

import api_2_games as games
import gamehost
from gamehost import Options, option
from gamehost.core.game_loop import GameLoop
from gamehost.core.players import LocalBot, random_bot
from gamehost.core.setup import PlayerSpec, settle_setup
from gamehost.records.recorder import Recorder
from gamehost.testing import check
from in_process import report_on

FAULTS = [
    ("ImagineIgnoresLuck", "imagine", "same guess every time"),
    ("ImagineUsesRandom", "imagine", "Imagined again with the same luck"),
    ("ImagineForgetsEvents", "imagine", "'laid' event has shown"),
    ("ImaginedGameBreaks", "imagine", "In an imagined game"),
    ("OpenButSecretDice", "openness", "drawn in secret"),
    ("OpenButRolledAhead", "openness", "cannot tell that"),
    ("OpenButSealedMoves", "openness", "cannot tell whether"),
    ("TeamsChange", "teams", "seats and options alone"),
    ("BreaksOnFlag", "options", "With hurdles=True"),
    ("BreaksOnChoice", "options", "With weather=wet"),
    ("BreaksOnEnum", "options", "With surface=ice"),
    ("BreaksAtLeast", "options", "With laps=0"),
    ("BreaksAtMost", "options", "With laps=9"),
]
NOTES = [
    ("SameStream", "'dice' is opened twice"),
    ("MisspellsPlayers", "Did you mean `max_players`?"),
    ("MisspellsAdviser", "Did you mean `adviser`?"),
    ("StillSaysOne", "ignores `perfect_information` and `teams` unless"),
    ("NeverScores", "Every score of every game was 0"),
    ("AlwaysLevel", "never differed"),
    ("OldImagineForgetsEvents", "with api_version = 2"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "expected", "words"), FAULTS, ids=[f[0] for f in FAULTS])
def test_a_fault_fails_its_own_check_and_no_other(name, expected, words):
    [failure] = report_on(getattr(games, name)).failures
    assert failure.check == expected
    assert words in failure.message


@pytest.mark.slow
@pytest.mark.parametrize(("name", "words"), NOTES, ids=[note[0] for note in NOTES])
def test_an_oddity_is_a_note(name, words):
    report = report_on(getattr(games, name))
    [note] = report.notes
    assert words in note
    assert report.failures == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "passed"),
    [
        ("Shedding", "imagine"),
        ("NumberedStreams", "openness"),
        ("Relay", "teams"),
        ("Optioned", "options"),
    ],
)
def test_an_honest_game_passes_without_a_note(name, passed):
    report = report_on(getattr(games, name), games=20)
    assert (report.failures, report.notes) == ([], [])
    assert passed in report.passed


def test_teams_must_name_each_seat_once():
    failures = report_on(games.TeamsLeaveOutASeat).failures
    assert "name each seat once" in {f.check: f.message for f in failures}["teams"]


def test_the_recipe_for_a_failing_option_sets_that_option():
    report = report_on(games.BreaksOnChoice)
    recipe = [line[4:] for line in str(report).splitlines() if line.startswith("    ")]
    with pytest.raises(gamehost.GamehostError, match="ZeroDivisionError"):
        exec("\n".join(recipe), {"gamehost": gamehost, "Local": games.BreaksOnChoice})


def with_stride(**declared):
    class Newer(Options):
        stride: int = option(2, "The length of a step", **declared)

    class Upgraded(games.Race):
        Options = Newer

        def die(self):
            return super().die() * self.options.stride

    return Upgraded


@pytest.fixture
def old_records(tmp_path):
    setup = settle_setup("race", games.Race, [PlayerSpec("r", "bot", "random")] * 2, {}, seed=1)
    with (tmp_path / "old.jsonl").open("wb") as file:
        recorder = Recorder(file, pytest.fail)
        recorder.header(setup)
        GameLoop(setup, recorder).seat([LocalBot(random_bot), LocalBot(random_bot)]).advance()
    return tmp_path


def test_old_records_fail_under_a_new_option_until_it_has_an_absent_value(old_records):
    report = report_on(with_stride(), records=old_records, games=2)
    [failure] = report.failures
    assert failure.check == "old-records"
    assert "old.jsonl" in failure.message
    assert "stride=2 is assumed" in report.notes[0]

    report = report_on(with_stride(absent=1), records=old_records, games=2)
    assert (report.failures, report.notes) == ([], [])
    assert "old-records" in report.passed


def test_a_folder_without_records_is_refused(tmp_path):
    with pytest.raises(gamehost.GamehostError, match="holds no record"):
        check(games.Race, records=tmp_path)
