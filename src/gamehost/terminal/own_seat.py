"""`gamehost play` with guests: the table runs in a thread, and the host plays like any other."""

from collections.abc import Callable

from gamehost.core.errors import UsageError
from gamehost.core.setup import only_guests
from gamehost.hosting.admission import EVERYWHERE, LOOPBACK
from gamehost.hosting.leaving import Leave
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.started_game import StartedGame
from gamehost.hosting.visit import Visit
from gamehost.terminal.at_table import PersonAtTable
from gamehost.terminal.frontend import Frontend
from gamehost.terminal.model.lobby import Lobby
from gamehost.terminal.model.menu import Menu, MenuEntry
from gamehost.terminal.play_session import take_leave

_WHERE = Menu(
    "Where is your friend?",
    "place",
    [
        MenuEntry("Here, or by a tunnel", "Only this computer can join", lambda: LOOPBACK, "here"),
        MenuEntry("On my network", "Whoever has a code can join", lambda: EVERYWHERE, "network"),
    ],
)


def play_with_guests(
    frontend: Frontend,
    first: StartedGame,
    make_table: Callable[[StartedGame, str | None], SharedTable],
    asks_where: bool,
) -> int:
    """`make_table` is given the host address that was chosen. Returns how many games were begun."""
    if only_guests(first.loop.setup.players):
        instead = "gamehost host --resume" if first.resumed_from else "gamehost host"
        raise UsageError(f"No seat at this table is yours. For guests alone, use `{instead}`.")
    host = None
    if asks_where and not first.resumed_from:
        if (entry := frontend.choose(_WHERE)) is None:
            return 0
        host = str(entry.action())
    with make_table(first, host) as table:
        visit = Visit(next(who for who in table.presence.everyone if not who.is_guest))
        person = PersonAtTable(frontend, Lobby(table, visit, table.invitations))
        games = table.start()
        games.add_done_callback(lambda _: None if table.presence.is_closed else visit.end())
        try:
            with table.presence.visiting(visit):
                person.run()
        except Leave:
            if games.done():
                games.result()
            raise
        finally:
            if person.game:
                take_leave(frontend, table.current, person.game)
            elif how := table.current.how_to_go_on():
                frontend.say(how)
    return table.presence.begun
