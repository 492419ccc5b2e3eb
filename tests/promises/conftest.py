from pathlib import Path

import pytest

from support.sites import add_package


@pytest.fixture
def released_plugin(tmp_path):
    """The environment in which the games `pile` and `broken-pile` are installed."""
    source = (Path(__file__).parent / "samples/release/plugin.py").read_text(encoding="utf-8")
    games = {"pile": "Pile", "broken-pile": "BrokenPile"}
    return add_package(tmp_path / "site", "released-plugin", source, games)
