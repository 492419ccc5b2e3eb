"""What `play` and `host` share: the flags of a table with guests, and its transports."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, Self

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
Web = Annotated[bool, typer.Option("--web", help="Also give each guest a link for a browser.")]
WebPort = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=0, max=65535, help="The port of --web: by default 8080, if free."
    ),
]
PublicUrl = Annotated[
    str | None,
    typer.Option(metavar="URL", help="What links begin with, behind a tunnel or a proxy."),
]


class TableFlags(NamedTuple):
    """All but `listen` are fields of `TableTerms`. Without one, a resumed table stays as it was."""

    listen: str | None = None
    hints: bool | None = None
    move_time: float | None = None
    startup_time: float | None = None
    web: bool = False
    web_port: int | None = None
    public_url: str | None = None
    games: int | None = None

    @classmethod
    def of(cls, context: typer.Context) -> Self:
        """Those that the command was given."""
        given = {
            name: context.params[name]
            for name in cls._fields
            if (source := context.get_parameter_source(name)) and source.name != "DEFAULT"
        }
        return cls(**given)

    @property
    def wants_web(self) -> bool:
        return self.web or self.web_port is not None or self.public_url is not None

    def table(
        self,
        first: "StartedGame",
        host: str | None = None,
        report: "Callable[[str], None]" = lambda news: None,
    ) -> "SharedTable":
        """`host` is where to listen without `--listen`."""
        from gamehost.hosting.network import parse_address
        from gamehost.hosting.saved_table import settle_terms
        from gamehost.hosting.shared_table import SharedTable
        from gamehost.ssh.transport import ssh_transport

        flags: dict[str, Any] = {**self._asdict(), "host": host, "web": self.wants_web or None}
        if self.public_url is not None:
            from gamehost.web.links import parse_public_url

            flags["public_url"] = parse_public_url(self.public_url)
        if (listen := flags.pop("listen")) is not None:
            flags["host"], flags["port"], _ = parse_address(listen)
        terms = settle_terms(first, **flags)
        transports = [partial(ssh_transport, is_port_exact=listen is not None)]
        if terms.web:
            from gamehost.web.transport import web_transport

            transports.insert(0, partial(web_transport, is_port_exact=self.web_port is not None))
        return SharedTable(first, terms, transports, report)
