"""What `play` and `host` share: the flags of a table with guests, and its transports."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

if TYPE_CHECKING:
    from collections.abc import Callable

    from gamehost.hosting.shared_table import SharedTable
    from gamehost.hosting.started_game import StartedGame

Listen = Annotated[
    str | None,
    typer.Option(
        metavar="HOST:PORT",
        help="Where guests connect: 127.0.0.1:2222 by default, 0.0.0.0:2222 for a network.",
    ),
]
Hints = Annotated[bool, typer.Option("--hints", help="Allow hints at a table with guests.")]


class TableFlags(NamedTuple):
    """Where one is not given, a resumed table stays as it was."""

    listen: str | None
    hints: bool
    move_time: float | None
    startup_time: float
    games: int | None = None

    def table(
        self,
        first: "StartedGame",
        host: str | None = None,
        report: "Callable[[str], None]" = lambda news: None,
    ) -> "SharedTable":
        """`host` is where to listen without `--listen`."""
        from gamehost.hosting.admission import parse_address
        from gamehost.hosting.saved_table import settle_terms
        from gamehost.hosting.shared_table import SharedTable
        from gamehost.ssh.transport import ssh_transport

        host, port, _ = (host, None, False) if self.listen is None else parse_address(self.listen)
        terms = settle_terms(
            first,
            self.games,
            host=host,
            port=port,
            hints=self.hints or None,
            move_time=self.move_time,
        )
        transports = [partial(ssh_transport, is_port_exact=port is not None)]
        return SharedTable(first, terms, self.startup_time, transports, report)
