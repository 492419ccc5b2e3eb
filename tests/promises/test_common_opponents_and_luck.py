"""Run folders of format 3, and the flags, fields and Python names that came with them."""

import json
import shutil
from pathlib import Path

import gamehost as host
from support.arena import result

SAMPLES = Path(__file__).with_name("samples") / "against"
MATCH = ("match", "poker", "casual", "random", "--against", "casual", "--luck-adjusted")
FLAGS = ("-o", "hands=1", "--seed", "sample")


def test_a_stored_run_gives_its_report_and_goes_on(tmp_path):
    run = shutil.copytree(SAMPLES / "run", tmp_path / "run")
    promised = json.loads((SAMPLES / "report.json").read_text())
    del promised["seconds"]
    assert result("report", run).items() >= promised.items()
    assert result(*MATCH, *FLAGS, "--games", "6", "--out", run)["games"] == 12


def test_a_tournament_takes_a_ranking():
    flags = "--rank-by", "mean", "--luck-adjusted", "--games", "2", *FLAGS
    report = result("tournament", "poker", "casual", "random", *flags)
    assert (report["rank_by"], report["luck_adjusted"]) == ("mean", True)
    assert all({"place", "raw_mean"} <= player.keys() for player in report["players"])


def test_compare_takes_opponents_and_adjusts_for_luck():
    settings = {"games": 4, "seed": "sample", "options": {"hands": 1}, "luck_adjusted": True}
    compared = host.compare("poker", ["random", "random"], against=["casual"], **settings)
    assert compared.players[0].raw_mean == compared.players[1].raw_mean is not None
    (lead,) = compared.differences
    assert (lead.ahead, lead.behind, lead.mean) == ("random", "random#2", 0)
    assert (lead.real, lead.identical, len(lead.ci95)) == (False, True, 2)
