"""SSH as people's own clients and terminals use it."""

import errno
import re
import shlex
import socket
import subprocess
import sys
import time

import pytest

from gamehost.core.errors import GamehostError
from gamehost.hosting.network import Address, listening_socket
from support.commands import ROOT
from support.pty_console import CTRL_C, ENTER, LEFT, Console
from support.pty_games import countdown, moves_in, only_record
from support.ssh_guests import PATIENCE, Piped

COLOUR = re.compile(rb"\x1b\[[\d;]*\b(3\d|4\d|9\d)[;m]")


@pytest.mark.slow
def test_two_hosts_at_one_address_and_port_are_not_taken_for_one(host, tmp_path):
    listen = []
    for name in ("one", "other"):
        dealer = host("yatz", *listen, env={"GAMEHOST_HOME": tmp_path / name})
        invited = shlex.split(dealer.invitations["guests"][0]["command"])
        with Piped([*dealer.ssh("guest", "-T")[:-3], *invited[1:]]) as guest:
            assert guest.read("turn")
        dealer.process.terminate()
        dealer.finish()
        listen = [f"--listen={dealer.port}"]
    assert len((tmp_path / "known_hosts").read_text().splitlines()) == 2


@pytest.mark.slow
def test_a_guest_may_take_minutes_over_the_fingerprint(host):
    dealer = host("yatz")
    asking = ["-T", "-oStrictHostKeyChecking=ask", "-oBatchMode=no"]
    with Console(program=dealer.ssh("guest", *asking)) as guest:
        guest.wait("fingerprint])?")
        time.sleep(125)
        guest.send("yes" + ENTER)
        guest.wait('"legal"', "reroll")


def test_colour_is_left_out_on_request_and_no_paste_traps_a_guest(host, tmp_path):
    dealer = host("countdown", "guest", "random", env=countdown(tmp_path / "site"))
    for term, no_colour, is_coloured in (("xterm", "", 1), ("xterm", "1", 0), ("vt100", "", 0)):
        command = dealer.ssh("guest", "-oSendEnv=NO_COLOR")
        with Console(program=command, env={"TERM": term, "NO_COLOR": no_colour}) as guest:
            guest.wait("Your move")
            assert bool(COLOUR.search(guest.raw)) == is_coloured
            assert guest.finish("\x1b[200~abc" + CTRL_C) == 0


def test_a_dumb_terminal_edits_its_line_and_talks_out_of_turn(host, home, tmp_path):
    dealer = host("countdown", "Ann=guest", "Bob=guest", env=countdown(tmp_path / "site"))
    ann, bob = dealer.terminal("Ann", term="dumb"), dealer.terminal("Bob", term="dumb")
    ann.wait("Ann, your move:")
    bob.wait("Type help")
    bob.send("say hurry" + ENTER)
    ann.wait('Bob said: "hurry"')
    ann.send(f"one two\x17\x17本\x7fto{LEFT}w")
    ann.wait_until(lambda: ann.text.rstrip().endswith("Ann, your move: two"))
    assert (ann.bells, bob.bells) == (1, 0)
    ann.send(ENTER)
    bob.wait("Bob, your move:")
    assert moves_in(only_record(home)) == ["two"] and bob.bells == 1


def test_those_who_wait_are_rung_for_can_talk_and_see_the_series(host, tmp_path):
    table = ["countdown", "Ann=guest", "Bob=guest", "--games=2"]
    dealer = host(*table, env=countdown(tmp_path / "site"))
    ann, bob = dealer.terminal("Ann"), dealer.terminal("Bob")
    ann.wait("Your move")
    bob.wait("Ann to move")
    before = bob.bells
    ann.send('"hello' + ENTER)
    bob.wait("hello")
    ann.press(":two" + ENTER, "Bob to move")
    bob.wait("Your move")
    assert bob.bells == before + 2
    bob.press(":one" + ENTER, "Ann to move")
    ann.wait("Your move")
    ann.press(":two" + ENTER, "N new game")
    ann.press("n", "Games won: Ann 1, Bob 0.")
    bob.wait("N new game")
    bob.send('"one moment' + ENTER)
    ann.wait('Bob said: "one moment"')
    ann.send('"no rush' + ENTER)
    bob.wait("no rush")
    bob.press("n", "Games won: Ann 1, Bob 0.")


@pytest.mark.slow
def test_a_guest_reviews_the_last_game_and_learns_nothing_of_the_host(host):
    bot = f"{sys.executable} {ROOT / 'examples/bots/bot.py'}"
    dealer = host("poker", "Ann=guest", bot, "-o", "hands=1", "-o", "dealer=1", "--seed=1")
    ann = dealer.client("Ann")
    ann.read("turn")
    ann.send(move="check")
    ann.read("turn")
    ann = dealer.terminal("Ann", term="dumb")
    ann.wait("to call $8")
    ann.send("fold" + ENTER)
    ann.wait("Type review")
    ann.send("review" + ENTER)
    ann.wait("ccuracy")
    assert dealer.process.poll() is None
    assert not re.search(r"(?i)luck|play on|bot\.py|/", ann.raw.decode())
    assert ann.finish(CTRL_C) == dealer.finish() == 0


def test_a_program_is_served_without_the_terminals_code(host):
    dealer = host("yatz", env={"PYTHONPROFILEIMPORTTIME": 1})
    moves = "".join(f'{{"move":"score {slot}"}}\n' for slot in range(1, 14)).encode()
    subprocess.run(dealer.ssh("guest", "-T"), input=moves, capture_output=True, timeout=PATIENCE)
    assert dealer.finish() == 0 and "gamehost.server.guest" in dealer.errors
    assert not re.search(r" (rich|gamehost\.terminal)\b", dealer.errors)


def test_a_usual_port_that_the_system_refuses_gives_way(monkeypatch):
    def refusing(address, create=socket.create_server, **more):
        if address[1]:
            raise OSError(errno.EACCES, "reserved")
        return create(address, **more)

    monkeypatch.setattr(socket, "create_server", refusing)
    with listening_socket(Address()) as listening:
        assert listening.getsockname()[1] != Address().port
    with pytest.raises(GamehostError, match="not allowed"):
        listening_socket(Address(is_exact=True))
