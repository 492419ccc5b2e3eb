"""The fields that `review` and `stats` gained with habits, and the lines of `review --moves`."""

import json
import shutil
from pathlib import Path

from support.commands import gamehost, json_lines

SAMPLES = Path(__file__).parent / "samples"


def test_a_report_always_has_habits_and_each_move_has_its_fields():
    record = SAMPLES / "coach" / "home" / "games" / "yatz.jsonl"
    report = json.loads(gamehost("review", record, "--json").stdout)
    assert (report["habits"], report["caveat"]) == ([], None)
    lines = json_lines(gamehost("review", record, "--player", "you", "--moves").stdout)
    fields = "record move_number seat view played best loss grade theme"
    assert len(lines) == report["moves"] and lines[0].keys() >= set(fields.split())


def test_a_journal_with_habits_and_two_yardsticks_keeps_its_meaning(home):
    shutil.copytree(SAMPLES / "coach" / "home", home)
    with (home / "reviews" / "journal.ndjson").open("ab") as journal:
        journal.write((SAMPLES / "coach" / "note_with_habits.ndjson").read_bytes())
    poker, _ = json.loads(gamehost("stats", "--json").stdout)
    assert (poker["reviewed"], poker["outdated"]) == (1, 1)
    assert poker["themes"][0]["theme"] == "folding too often"
