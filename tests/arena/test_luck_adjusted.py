"""`--luck-adjusted`, and games in which the lowest score wins."""

import pytest


@pytest.fixture(autouse=True)
def dice_games(tmp_path, monkeypatch):
    from gamehost.registry import catalog  # noqa: F401
