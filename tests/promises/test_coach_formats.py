"""The coach's stored formats, its JSON fields and its flags. The sample is a home folder."""

import json
import pickle
import shutil
from datetime import date
from pathlib import Path

import pytest

import gamehost as api
from gamehost.coach.daily import Daily
from gamehost.coach.drills import Drill
from gamehost.records.format import read_record
from gamehost.registry.catalog import find_game
from support.commands import gamehost

SAMPLE = Path(__file__).parent / "samples" / "coach" / "home"


@pytest.fixture(autouse=True)
def sample_home(home):
    shutil.copytree(SAMPLE, home)


def test_stats_reads_reviews_of_format_1_and_keeps_its_fields():
    poker, yatz = json.loads(gamehost("stats", "--json").stdout)
    assert (poker["reviewed"], yatz["reviewed"], round(yatz["accuracy"])) == (2, 1, 84)
    assert yatz["themes"][0] == {"theme": "dice alike", "loss_per_game": 4.0739}
    assert yatz.keys() >= {"direction", "opponents", "accuracy_trend", "accuracy_direction"}
    against = {"opponent": "expert", "games": 2, "wins": 0, "draws": 0, "best": -30, "mean": -30}
    assert poker["opponents"][0].items() >= (against | {"direction": None}).items()


def test_drills_of_format_1_return():
    drill = Drill(*find_game("yatz"))
    asked = []
    for _ in range(4):
        question = drill.next_question()
        drill.answer(question, is_right=True)
        asked.append((question.position.number, question.is_repeat))
    assert asked[2:] == [(27, True), (34, True)]

    drill = Drill(*find_game("commerce"))
    for _ in range(3):
        drill.answer(drill.next_question(), is_right=True)
    assert drill.next_question().position.moves[:2] == ("take-widow", "swap Jd Ah")


def test_a_daily_game_keeps_its_file_and_its_deal():
    daily = Daily(*find_game("poker"), date(2026, 12, 25))
    header, setup = read_record(daily.path).header, daily.setup()
    assert (daily.streak(), setup.seed, setup.options.hands) == (2, header.seed, 10)
    assert list(setup.players) == header.seats


def test_review_keeps_its_flags_and_fields(home):
    flags = ("--player", "you", "--game", "yatz", "--jobs", 2, "--json")
    report = json.loads(gamehost("review", home / "games", *flags).stdout)
    fields = "game player games moves loss_per_game ci95 measure luck_per_game accuracy themes"
    more = "worst unit luck_is_exact excused_per_game unrated faults unfinished"
    assert report.keys() >= {*fields.split(), *more.split()}
    assert report["themes"][0].keys() >= {"theme", "moves", "loss_per_game"}
    worst = {"record", "move_number", "played", "best", "loss", "why", "seat", "grade", "theme"}
    assert report["worst"][0].keys() >= worst
    assert 248.71 - report["loss_per_game"] + report["luck_per_game"] == pytest.approx(
        333, abs=0.01
    )
    assert "Accuracy 84" in gamehost("review", "--game", "yatz", "--browse", "--plain").stdout


def test_a_tables_hint_stays_plain_data():
    table = api.new("yatz", seed=1)
    assert table.hint().against is None
    assert pickle.loads(pickle.dumps(table.hint())) == table.hint()
