import os
import signal

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A run in the background or under nohup ignores these, and the commands that it starts would too.
# Unlike an ignored signal, a handler is not inherited.
for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


def pytest_xdist_auto_num_workers():
    """Many tests wait for a clock or a process, which would leave a core idle."""
    return (os.cpu_count() or 1) + 2


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own games and settings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GAMEHOST_HOME", str(folder))
    return folder
