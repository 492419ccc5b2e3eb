"""Run folders of format 2, and the flags and fields of leagues, stopping early and `report`."""

import json
import shutil
from pathlib import Path

import pytest

from support.commands import gamehost
from support.sites import add_package

SAMPLES = Path(__file__).parent / "samples/run-folders-2"
# Each folder's command, which had `--games 2 --seed pin`. In the league, bob is at version 2.
RUNS = {
    "league": "tournament add random --entries entries --move-time 60 --memory-limit 512M",
    "teams": "match add a=random b=random --seats 4 --stop-early --within 0.5",
    "solitaire": "tournament add a=random b=random --seats 1",
}


def results(done):
    """What the games decide, whatever the statistics made of them."""
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    fields = ("name", "games", "mean", "win_rate", "faults")
    return {
        "games": report["games"],
        "players": [[player[field] for field in fields] for player in report["players"]],
        "stopped_early": report.get("stopped_early"),
        "not_qualified": [(e["name"], type(e["reason"])) for e in report.get("not_qualified", ())],
    }


@pytest.mark.parametrize("name", RUNS)
def test_a_folder_of_format_2_is_reported_and_grows(name, tmp_path):
    work = shutil.copytree(SAMPLES, tmp_path / "work")
    source = (SAMPLES / "plugin.py").read_text()
    there = {
        "cwd": work,
        "env": add_package(tmp_path / "site", "lab", source, {"add": "Add"}),
    }
    stored = json.loads((SAMPLES / f"{name}.report.json").read_text())
    reported = results(gamehost("report", name, "--json", **there))
    assert reported["players"] == [
        [each["name"], each["games"], each["mean"], each["win_rate"], each["faults"]]
        for each in stored["players"]
    ]
    assert reported["stopped_early"] is (False if name == "teams" else None)
    assert reported["not_qualified"] == ([("empty", str)] if name == "league" else [])

    old = {path: path.stat().st_mtime_ns for path in (work / name / "records").iterdir()}
    command = (*RUNS[name].split(), "--out", name, "--json", "--trace", "--games")
    assert results(gamehost(*command, 2, **there)) == reported
    assert results(gamehost(*command, 4, **there))["games"] == 2 * stored["games"]
    assert old == {path: path.stat().st_mtime_ns for path in old}
    assert len(list((work / name / "records").iterdir())) == len(old) + stored["games"]

    assert gamehost("report", name, "--csv", **there).stdout.startswith("name,mean,")
    assert gamehost("report", name, "--html", "site", **there).returncode == 0
    assert (work / "site/index.html").is_file()
