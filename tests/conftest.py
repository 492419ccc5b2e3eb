import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own games and settings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GAMEHOST_HOME", str(folder))
    return folder
