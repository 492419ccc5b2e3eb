"""Fixtures for the tests of matches and of started bots."""

import psutil
import pytest

from support.arena import Bots, install_games


@pytest.fixture(autouse=True)
def small_games(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(install_games(tmp_path)["PYTHONPATH"]))


@pytest.fixture
def bots(tmp_path):
    """Whatever a test does, it fails if one of these bots' processes is left."""
    made = Bots(tmp_path / "bots")
    yield made
    left = [
        process
        for process in map(psutil.Process, made.alive())
        if str(made.folder) in process.cmdline()
    ]
    for process in left:
        process.kill()
    assert not left
