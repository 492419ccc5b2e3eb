"""`gamehost play` with guests: the table runs in a thread, and the host plays like any other."""

from threading import Thread

from gamehost.core.errors import UsageError
from gamehost.core.setup import only_guests
from gamehost.hosting.invitations import EVERYWHERE, LOOPBACK
from gamehost.hosting.leaving import Leave
from gamehost.hosting.started_game import StartedGame
from gamehost.ssh.at_terminal import PersonAtTable
from gamehost.ssh.hosted_table import HostedTable, TableChoices
from gamehost.ssh.lobby import Lobby
from gamehost.ssh.place import Visit
from gamehost.terminal.frontend import Frontend, ScreenFrontend
from gamehost.terminal.model.menu import Menu, MenuEntry
from gamehost.terminal.play_session import review_of, take_leave


def play_with_guests(
    frontend: Frontend, first: StartedGame, choices: TableChoices, is_from_menu: bool
) -> int:
    """Returns how many games were begun."""
    setup = first.loop.setup
    if only_guests(setup.players):
        instead = "gamehost host --resume" if first.resumed_from else "gamehost host"
        raise UsageError(f"No seat at this table is yours. For guests alone, use `{instead}`.")
    if is_from_menu and choices.listen is None and not first.resumed_from:
        if (entry := frontend.choose(_WHERE)) is None:
            return 0
        choices = choices._replace(usual_host=str(entry.action()))
    with HostedTable(first, choices, lambda news: None) as table:
        visit = Visit(next(place for place in table.room.places if not place.is_guest))
        lobby = Lobby(table.room, visit, setup.title, setup.game, table.invitations.lines())
        person, failures = PersonAtTable(frontend, lobby), list[Exception]()
        if isinstance(frontend, ScreenFrontend):
            keyboard = frontend.display.keyboard
            visit.on_end = lambda: keyboard.close() if failures else None
        try:
            with table.room.visiting(visit):
                Thread(target=_run, args=(table, visit, failures), daemon=True).start()
                person.run(lambda: review_of(frontend, table.current))
        except Leave:
            if failures:
                raise failures[0] from failures[0].__cause__
            raise
        finally:
            if person.game:
                take_leave(frontend, table.current, person.game)
            elif how := table.current.how_to_go_on():
                frontend.say(how)
    return table.room.begun


def _run(table: HostedTable, visit: Visit, failures: list[Exception]) -> None:
    try:
        table.run()
    except Leave:
        pass
    except Exception as failure:
        if not table.room.is_closed:
            failures.append(failure)
        visit.end()


_WHERE = Menu(
    "Where is your friend?",
    "place",
    [
        MenuEntry("Here, or by a tunnel", "Only this computer can join", lambda: LOOPBACK, "here"),
        MenuEntry("On my network", "Whoever has a code can join", lambda: EVERYWHERE, "network"),
    ],
)
