from contextlib import ExitStack

import pytest

from support.browsers import WEB
from support.ssh_guests import Host


@pytest.fixture
def host(tmp_path):
    """Opens tables with `--web`, which are all ended with the test."""

    def open_table(*arguments, **more):
        flags = () if "--resume" in arguments else WEB
        table = stack.enter_context(Host(tmp_path, *arguments, *flags, **more))
        table.urls = {guest["name"]: guest["url"] for guest in table.invitations["guests"]}
        table.web_port = table.invitations["web_port"]
        return table

    with ExitStack() as stack:
        yield open_table
