import shutil
from contextlib import ExitStack

import pytest

from support.ssh_guests import Host


@pytest.fixture
def host(tmp_path):
    """Opens tables, which are all ended with the test."""
    if not shutil.which("ssh"):
        pytest.skip("OpenSSH is not installed")
    with ExitStack() as stack:
        yield lambda *arguments, **more: stack.enter_context(Host(tmp_path, *arguments, **more))
