"""Screens that are handed their streams, each in a thread, with the game's loop in another."""

import io
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from threading import Condition
from time import monotonic

import pyte
import pytest

from gamehost.bots.limits import BotLimits
from gamehost.bots.pool import BotPool
from gamehost.core.errors import IllegalMove
from gamehost.hosting.invitations import Entrance
from gamehost.hosting.leaving import Leave
from gamehost.hosting.saved_table import settle_terms
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.started_game import GameSupplies, StartedGame
from gamehost.hosting.visit import Visit
from gamehost.registry.setups import setup_from_arguments
from gamehost.terminal.frontend import ScreenFrontend
from gamehost.terminal.local.display import LocalDisplay
from gamehost.terminal.model.known_game import KnownGame
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.plain.dialogue import StreamDialogue
from gamehost.terminal.plain.play import play_plainly
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame

PATIENCE = 60
RIG = "Ah Ad Ac As 2d  Kh Kd Kc Ks 3d"


class Terminal:
    """One seat's full screen, on bytes alone."""

    def __init__(self, table, seat, threads, columns):
        self.raw = b""
        self.screen = pyte.Screen(columns, 24)
        self._stream = pyte.ByteStream(self.screen)
        self._drawn = Condition()
        self.display = Display(self._write, (columns, 24))
        self.ended = threads.submit(self._run, table, seat)

    def _run(self, table, seat):
        frontend = ScreenFrontend(self.display, Settings(print, is_stored=False))
        with self.display, visiting(table, seat) as (visit, link):
            frontend.follow(visit)
            return frontend.play(KnownGame(link, plain=False))

    def _write(self, data):
        with self._drawn:
            self.raw += data
            self._stream.feed(data)
            self._drawn.notify()

    def press(self, keys, then):
        self.display.receive(keys.encode())
        with self._drawn:
            is_shown = self._drawn.wait_for(lambda: then in self.text, PATIENCE)
            assert is_shown, self.text

    @property
    def text(self):
        return "\n".join(self.screen.display)


@contextmanager
def visiting(table, seat):
    visit = Visit(table.presence.at(seat))
    with table.presence.visiting(visit):
        visit.wait(lambda: visit.who in table.presence.links)
        yield visit, table.presence.links[visit.who]


@pytest.fixture
def shared(request):
    """A table with no transport whose game has begun, each seat's link, and a way to sit there."""
    people, options = ["Ann=guest", "Bob=guest"], ["dealer=1", "hands=1"]
    setup = setup_from_arguments(
        "poker", people, "guest", seats=None, options=options, seed="1", rig=RIG
    )
    first = StartedGame(setup, GameSupplies(BotPool(BotLimits()), print, saves=False))
    terms = settle_terms(first, move_time=getattr(request, "param", None))
    entrance = Entrance("command", str, "", [], {}, {})
    with (
        ThreadPoolExecutor(3) as threads,
        SharedTable(first, terms, [lambda table: nullcontext(entrance)]) as table,
    ):
        opened = []

        def terminal(seat, columns=80):
            opened.append(Terminal(table, seat, threads, columns))
            opened[-1].press("", "Five-card draw for two")
            return opened[-1]

        table.start()
        ann, bob = Visit(table.presence.at(0)), Visit(table.presence.at(1))
        with table.presence.visiting(ann), table.presence.visiting(bob):
            ann.wait(lambda: table.presence.begun)
        yield table, list(table.presence.links.values()), terminal
        for each in opened:
            each.display.keyboard.close()


def test_two_screens_of_one_game_run_at_once(shared, home):
    table, links, terminal = shared
    ann, bob = terminal(0), terminal(1, columns=40)
    ann.press("\r", "Four aces")
    bob.press("\r", "Ann to move")
    bob.press("q", "Sound is off.")  # keys work while another is to move
    ann.press(":bet 50\r", "The most you can bet is $10.")
    links[0].send("Bob is waiting.")
    ann.press("bet", "Bob is waiting.")
    ann.press(" 5\r", "Bob to move")
    bob.press("", "C call $5")
    bob.screen.resize(24, 80)
    bob.display.resize(80, 24)
    bob.press("", "L log")
    bob.press("f", "Game over. Ann won.")
    ann.press("", "Game over. Ann won.")
    assert "K♥" not in ann.raw.decode() and "A♥" not in bob.raw.decode()
    ann.display.receive(b"n")
    bob.display.receive(b"\r")
    assert (ann.ended.result(PATIENCE), bob.ended.result(PATIENCE)) == (True, False)
    assert table.current.loop.move_count == 2 and not home.exists()


@pytest.mark.parametrize("shared", [1000], indirect=True)
def test_people_talk_and_see_who_is_awaited_and_for_how_long(shared):
    _, links, terminal = shared
    bob = terminal(1)
    bob.press("\r", "Waiting for Ann to come back")
    ann = terminal(0)
    ann.press("\r", "Four aces")
    bob.press('"hurry up\r', "Ann to move · ")
    ann.press("", 'Bob said: "hurry up"')
    bob.press("", f"· {int(links[1].deadline - monotonic()) - 1} s")
    ann.press("b", "Bob to move")
    bob.press("", "C call")
    bob.press("f", "Game over")
    ann.press(":say thanks\r", "Game over")
    bob.press("", 'Ann said: "thanks"')
    bob.display.leave_behind()
    bob.display.receive(b"\r")
    bob.ended.result(PATIENCE)
    assert b"Ann won." in bob.raw.rpartition(b"?1049l")[2]


def test_a_screen_that_comes_back_is_told_the_whole_game(shared):
    _, links, terminal = shared
    bob = terminal(1)
    bob.display.keyboard.close()
    assert isinstance(bob.ended.exception(PATIENCE), Leave)
    links[0].play("bet 5", moves_seen=0)
    terminal(1).press("\r", "Ann bet $5.")


def test_a_move_counts_only_in_its_own_turn(shared):
    table, (ann, bob), _ = shared
    with pytest.raises(IllegalMove):
        bob.play("check", moves_seen=0)
    ann.play("check", moves_seen=0)
    with pytest.raises(IllegalMove, match="too late"):
        bob.play("check", moves_seen=0)
    assert table.current.loop.move_count == 1


def test_plain_mode_waits_for_a_screen_in_another_thread(shared):
    table, _, terminal = shared
    said, settings = io.StringIO(), Settings(print, is_stored=False)
    dialogue = StreamDialogue(io.BytesIO(b"fold\n"), said, is_live=False, encoding="utf-8")
    with ThreadPoolExecutor(1) as thread, visiting(table, 1) as (visit, link):
        bob = thread.submit(play_plainly, dialogue, settings, KnownGame(link, plain=True))
        try:
            (ann := terminal(0)).press("\r", "C check")
            ann.press(":bet 5\r", "Game over. Ann won.")
        finally:
            visit.end()
        bob.result(PATIENCE)
    assert "Ann bet $5." in said.getvalue() and "ace of hearts" not in said.getvalue()


def test_a_signal_that_does_not_break_the_wait_for_a_key_still_ends_it():
    """One that comes just before the wait is such a signal. So is one taken by another thread."""
    master, slave = os.openpty()
    stdin, stdout = os.fdopen(slave), os.fdopen(os.dup(slave), "w")
    with stdin, stdout, ThreadPoolExecutor(1) as thread, LocalDisplay(stdin, stdout) as display:
        display.show(Frame("", lambda *size: []))
        display.keyboard.peek(0)
        waiting = thread.submit(display.keyboard.peek, 2 * PATIENCE)
        signal.raise_signal(signal.SIGWINCH)
        assert waiting.result(PATIENCE) is None
    os.close(master)
