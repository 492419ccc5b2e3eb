"""Screens that are handed their streams, each in a thread, with the game's loop in another."""

import io
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from threading import Condition
from time import monotonic

import pyte
import pytest

from gamehost.core.errors import IllegalMove
from gamehost.core.game_loop import GameLoop
from gamehost.hosting.leaving import Leave
from gamehost.hosting.link import Talk, ThreadedLink
from gamehost.registry.setups import setup_from_arguments
from gamehost.terminal.local.display import LocalDisplay
from gamehost.terminal.model.live_game import LiveGame
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.plain.dialogue import Dialogue
from gamehost.terminal.plain.play import play_plainly
from gamehost.terminal.screen.play import PlayScreen
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame

PATIENCE = 60
RIG = "Ah Ad Ac As 2d  Kh Kd Kc Ks 3d"


class Terminal:
    """One seat's full screen, on bytes alone."""

    def __init__(self, link, threads, columns):
        self.raw = b""
        self.screen = pyte.Screen(columns, 24)
        self._stream = pyte.ByteStream(self.screen)
        self._drawn = Condition()
        self.display = Display(self._write, (columns, 24))
        self.ended = threads.submit(self._run, link)

    def _run(self, link):
        game = LiveGame(link, plain=False)
        game.collect(as_read=True)
        with self.display:
            return PlayScreen(self.display, Settings(print, is_stored=False), game, []).run()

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


@pytest.fixture
def table():
    """The loop, a link for each seat, and a way to open a terminal on a link."""
    people, options = ["Ann=human", "Bob=human"], ["dealer=1", "hands=1"]
    setup = setup_from_arguments(
        "poker", people, "human", seats=None, options=options, seed="1", rig=RIG
    )
    loop, opened = GameLoop(setup), []
    with ThreadPoolExecutor(1) as holder, ThreadPoolExecutor(3) as threads:

        def terminal(link, columns=80):
            opened.append(Terminal(link, threads, columns))
            opened[-1].press("", "Five-card draw for two")
            return opened[-1]

        yield loop, [ThreadedLink(loop, [seat], holder.submit) for seat in (0, 1)], terminal
        for each in opened:
            each.display.keyboard.close()


def test_two_screens_of_one_game_run_at_once(table, home):
    loop, links, terminal = table
    ann, bob = terminal(links[0]), terminal(links[1], columns=40)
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
    assert loop.move_count == 2 and not home.exists()


def test_people_talk_and_see_who_is_awaited_and_for_how_long(table):
    _, links, terminal = table
    for link in links:
        link.say = lambda *said: [each.send(Talk(*said)) for each in links] and None
    links[1].deadline = monotonic() + 1000.9
    ann, bob = terminal(links[0]), terminal(links[1])
    ann.press("\r", "Four aces")
    bob.press('\r"hurry up\r', "Ann to move · ")
    ann.press("", 'Bob said: "hurry up"')
    bob.press("", f"· {int(links[1].deadline - monotonic()) - 1} s")
    links[1].away, links[1].deadline = [0], None
    bob.press("", "Waiting for Ann to come back")
    ann.press("b", "Bob to move")
    bob.press("f", "Game over")
    ann.press(":say thanks\r", "Game over")
    bob.press("", 'Ann said: "thanks"')
    bob.display.leave_behind()
    bob.display.receive(b"\r")
    bob.ended.result(PATIENCE)
    assert b"Ann won." in bob.raw.rpartition(b"?1049l")[2]


def test_a_screen_that_comes_back_is_told_the_whole_game(table):
    _, links, terminal = table
    bob = terminal(links[1])
    bob.display.keyboard.close()
    assert isinstance(bob.ended.exception(PATIENCE), Leave)
    links[0].play("bet 5", moves_seen=0)
    links[1].rewind()
    terminal(links[1]).press("\r", "Ann bet $5.")


def test_a_move_counts_only_in_its_own_turn(table):
    loop, (ann, bob), _ = table
    with pytest.raises(IllegalMove):
        bob.play("check", moves_seen=0)
    ann.play("check", moves_seen=0)
    with pytest.raises(IllegalMove, match="too late"):
        bob.play("check", moves_seen=0)
    assert loop.move_count == 1


def test_plain_mode_waits_for_a_screen_in_another_thread(table):
    _, links, terminal = table
    said, settings = io.StringIO(), Settings(print, is_stored=False)
    dialogue = Dialogue(io.BytesIO(b"fold\n"), said, is_live=False, encoding="utf-8")
    with ThreadPoolExecutor(1) as thread:
        bob = thread.submit(play_plainly, dialogue, settings, LiveGame(links[1], plain=True))
        try:
            terminal(links[0]).press("\r:bet 5\r", "Game over. Ann won.")
        finally:
            links[1].hang_up()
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
