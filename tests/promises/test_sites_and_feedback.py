"""A site that release 009ff82 wrote, and the names of the files that are written now."""

import shutil
from pathlib import Path

from support.commands import gamehost

SAMPLES = Path(__file__).parent / "samples"


def test_a_site_with_numbered_pages_is_replaced_and_the_users_pages_stay(tmp_path):
    site = shutil.copytree(SAMPLES / "numbered-site", tmp_path / "site")
    shutil.copy(site / "game-1.html", site / "game-2024.html")
    (site / "player-2.html").write_text("mine")
    players = ("ann=random", "Zoë=random", "-o", "hands=1")
    gamehost("match", "poker", *players, "--games", 2, "--out", tmp_path / "out")
    assert gamehost("report", tmp_path / "out", "--html", site).returncode == 0
    assert sorted(path.name for path in site.iterdir()) == [
        "game-000001-1.html",
        "game-2024.html",
        "index.html",
        "player-2.html",
        "player-ann.html",
        "player-zoe-00f86eaa.html",
    ]
    assert (site / "player-2.html").read_text() == "mine"


def test_the_flags_and_the_files_of_feedback(tmp_path):
    (tmp_path / "entries/ann").mkdir(parents=True)
    (tmp_path / "entries/ann/command.txt").write_text("sh built.sh")
    (tmp_path / "entries/ann/build.txt").write_text("echo 'echo oops >&2' > built.sh")
    league = ("--entries", "entries", "--games", 2, "-o", "hands=1", "--out", "out")
    gamehost("tournament", "poker", "random", "casual", *league, cwd=tmp_path)
    gamehost("report", "out", "--feedback", "sent", "--jobs", 1, cwd=tmp_path)
    files = sorted(path.name for path in (tmp_path / "sent/ann").iterdir())
    assert files == ["feedback.md", "qualifying.ndjson", "stderr.txt"]
    for command in ("play", "host", "serve", "match", "tournament", "trace"):
        assert "--sandbox" in gamehost(command, "--help").stdout
