"""People who join with a terminal."""

import re
import shlex
import shutil
import subprocess
import time

import pytest

from support.commands import GAMEHOST, gamehost, installed
from support.pty_console import CTRL_C, ENTER, Console
from support.pty_games import countdown, moves_in, only_record, records
from support.ssh_guests import ANY_PORT, PATIENCE, Piped, ssh_command

RIG = "Ah Ad Ac As 2d Kh Kd Kc Ks 3d"
ONE_HAND = ["-o", "dealer=1", "-o", "hands=1", "--seed=1"]
INTRO = "Five-card draw for two"
INVITATION = re.compile(r"ssh -p (\d+) (\w+)@127\.0\.0\.1")


def invited(player, folder):
    """A program that joins by the first invitation that `player` prints, and that command."""
    while not (found := INVITATION.search(player.line())):
        pass
    return Piped(ssh_command(folder, int(found[1]), found[2], "-T")), found[0]


def test_a_guest_plays_talks_resizes_and_comes_back(host, home):
    dealer = host("poker", "Ann=guest", "Bob=guest", *ONE_HAND, "--rig", RIG)
    ann = dealer.terminal("Ann")
    ann.wait("Waiting for Bob")
    bob = dealer.terminal("Bob", columns=40)
    ann.wait(INTRO)
    bob.wait("Five-card")
    ann.press(ENTER, "Four aces")
    bob.press(ENTER, "Four kings")
    bob.resize(100, 30)
    bob.wait_until(lambda: bob.screen.display[0].endswith("Ann to move "))

    ann.press("i", "Hints are off at this table.")
    ann.press("\x1aq", "Sound is off.")  # Ctrl-Z stops nothing
    bob.send('"\x1b[200~[red]hi\x1b]0;title\x07\x1b[201~' + ENTER)
    ann.wait(r'"[red]hi\x1b]0;title\x07"')
    assert b"\x1b]" not in ann.raw

    assert bob.finish(CTRL_C) == 0 and bob.is_restored
    assert "The same command brings you back." in bob.text
    ann.wait("Bob has left.")
    ann.press(":bet 5" + ENTER, "Waiting for Bob to come back")
    bob = dealer.terminal("Bob")
    bob.wait("▸Ann bet $5.")
    assert "Four kings" in bob.text
    ann.wait("Bob is back.")
    older, bob = bob, dealer.terminal("Bob")
    assert older.finish() == 1 and older.is_restored and "connected again" in older.text
    bob.wait("Your move")
    bob.send("f")
    for guest in (ann, bob):  # the last frame stays, in the terminal's own scrollback
        assert guest.finish() == 0 and guest.is_restored
        assert "Game over. Ann won." in guest.text
    assert dealer.finish() == 0 and not (home / "settings.json").exists()


@pytest.mark.slow
def test_other_cards_change_no_byte_on_the_screen(host):
    def shown(rig):
        dealer = host("poker", "Ann=guest", "Bob=guest", *ONE_HAND, "--rig", rig)
        bob = dealer.client("Bob")
        bob.read("hello")
        ann = dealer.terminal("Ann")
        ann.wait(INTRO)
        ann.press(ENTER, "Four aces")
        ann.press(":bet 5" + ENTER, "Bob to move")
        bob.send(move="fold")
        ann.wait("V review")
        assert ann.finish(ENTER) == 0
        return ann.raw

    first = shown(RIG)
    assert first == shown("Ah Ad Ac As 2d 7h 8d 2c Js 4d")
    assert first != shown("Ah Ad Ac As 5d Kh Kd Kc Ks 3d")


def test_keys_typed_while_a_bot_moves_in_another_thread_answer_no_choice(host, home, tmp_path):
    slow = """
import time
Countdown.bots = {"slow": lambda turn: time.sleep(0.2) or "one"}
"""
    dealer = host("countdown", "guest", "slow", env=countdown(tmp_path / "site", slow))
    guest = dealer.terminal("guest")
    guest.wait("Your move")
    guest.press(":two\r:one\r", "was not played")
    assert guest.finish(":two\r") == 0
    assert moves_in(only_record(home)) == ["two", "one", "two"]


def test_a_dumb_terminal_gets_plain_mode_with_its_line_editing(host, home, tmp_path):
    table = ["countdown", "Ann=guest", "Bob=guest", "--games=2"]
    dealer = host(*table, env=countdown(tmp_path / "site"))
    ann = dealer.terminal("Ann", term="dumb")
    ann.wait("Waiting for Bob.")
    bob = dealer.client("Bob")
    ann.wait("Ann, your move:")
    bob.read("start")
    bob.finish()
    ann.wait("Bob has left.")  # told at her prompt
    bob = dealer.client("Bob")
    ann.send("x" * 5000 + "\x15twx\x7fo\r\none\r")
    bob.send(move="one")
    ann.wait("was not played")  # her `one` came before its position
    ann.send("two\r")
    ann.wait("Another game?")
    assert dealer.read()["scores"] == [1, 0]
    assert sorted(map(moves_in, records(home))) == [[], ["two", "one", "two"]]
    ann.send("yes\rtwo\r")
    assert bob.read("start") and bob.read("start") and bob.read("turn")["view"] == {"left": 3}
    assert ann.finish(CTRL_C) == 0 and b"\x1b" not in ann.raw
    dealer.process.terminate()
    assert dealer.finish() == 143 and "gamehost host --resume" in dealer.errors
    assert bob.finish() == 1 and "The host has closed the table." in bob.errors


@pytest.mark.usefixtures("host")
def test_play_in_plain_mode_resumes_with_its_guest(home, tmp_path):
    env = countdown(tmp_path / "site")
    with Piped([GAMEHOST, "play", "countdown", "Bob=guest", ANY_PORT], env) as player:
        bob, command = invited(player, tmp_path)
        with bob:
            player.write(b"two\n")
            bob.read("turn")
    assert (
        "gamehost play --resume" in gamehost("host", "--resume", only_record(home), env=env).stderr
    )
    with Piped([GAMEHOST, "play", "--resume"], env) as player:
        bob, same_command = invited(player, tmp_path)
        with bob:
            bob.send(move="one")
            player.write(b"two\n")
            assert player.finish() == 0 and b"You won" in player.raw
            assert bob.read("end")["scores"] == [1, 0] and bob.finish() == 0
    assert same_command == command


@pytest.mark.usefixtures("host")
@pytest.mark.parametrize("breaking_move", ["one", "two"])
def test_play_reports_a_failure_whoever_made_the_move(tmp_path, breaking_move):
    fails = f"""
def play(self, move, usual=Countdown.play):
    assert move != {breaking_move!r}, "the secret card"
    usual(self, move)
Countdown.play = play
"""
    command = [GAMEHOST, "play", "countdown", "Bob=guest", ANY_PORT]
    with Piped(command, countdown(tmp_path / "site", fails)) as player:
        with invited(player, tmp_path)[0] as bob:
            player.write(b"one\n")
            bob.send(move="two")
            assert player.process.wait(PATIENCE) == player.finish() == bob.finish() == 1
        assert "the secret card" in player.errors and "To repeat the failure" in player.errors
        assert "The game has failed" in bob.errors and "secret" not in bob.errors


def test_a_plugin_with_no_screen_shows_the_clock_and_its_fault(host, tmp_path):
    clock = ["--move-time=1", "--startup-time=0"]
    dealer = host("countdown", "guest", "random", *clock, env=countdown(tmp_path / "site"))
    guest = dealer.terminal("guest")
    assert guest.finish() == 0 and "You had a fault: timeout." in guest.text
    assert b"ran out of time" in guest.raw
    assert "The host has closed" not in guest.text  # its screen ended by itself, with the game
    assert re.search("Your move · [01] s", guest.raw.decode())


def test_friends_can_say_hello_on_the_opening_screens(host):
    dealer = host("poker", "Ann=guest", "Bob=guest", "-o", "hands=1", "--seed=1")
    ann, bob = dealer.terminal("Ann"), dealer.terminal("Bob")
    ann.wait(INTRO)
    bob.wait(INTRO)
    ann.send('"hi, Bob' + ENTER)
    bob.press(ENTER, "hi, Bob")
    bob.send('"good luck' + ENTER)
    ann.wait("good luck")


def test_a_game_with_no_guest_does_not_load_the_server():
    done = installed("play", "yatz", env={"PYTHONPROFILEIMPORTTIME": 1})
    assert "gamehost.terminal.play_session" in done.stderr
    assert "asyncssh" not in done.stderr and "gamehost.ssh" not in done.stderr


@pytest.mark.usefixtures("host")
def test_the_menu_invites_a_friend():
    """Enter at every question keeps the table on loopback."""
    with Console("play") as console:
        console.wait("A friend on another computer")
        console.send("f")
        for _ in range(12):
            if INVITATION.search(console.text):
                break
            console.press(ENTER, "")
            while console.read(0.2):
                pass
        console.wait("Waiting for")
        assert INVITATION.search(console.text) and "SHA256:" in console.text
        assert b"Where is your friend?" in console.raw
        assert console.finish(CTRL_C) == 130 and "Saved. To go on" in console.text


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
@pytest.mark.usefixtures("host")
def test_two_terminals_in_tmux_play_and_agree_to_a_rematch(home, tmp_path):
    def tmux(*words):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", tmp_path / "tmux", *words]
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE).stdout

    def start(name, command):
        line = f"{shlex.join(command)}; echo status $?; sleep {PATIENCE}"
        tmux("new-session", "-d", "-s", name, "-x", "80", "-y", "24", line)

    def press(name, keys, then):
        tmux("send-keys", "-t", name, *keys)
        deadline = time.monotonic() + PATIENCE
        while then not in (screen := tmux("capture-pane", "-p", "-t", name)):
            assert time.monotonic() < deadline, screen
            time.sleep(0.1)
        return screen

    table = ["poker", "Ann=human", "Bob=guest", *ONE_HAND, "--rig", RIG, ANY_PORT]
    try:
        start("ann", [GAMEHOST, "play", *table])
        port, code = INVITATION.search(press("ann", [], "Waiting for Bob")).groups()
        start("bob", ssh_command(tmp_path, int(port), code))
        for name, hand, hidden in (("ann", "Four aces", "K♥"), ("bob", "Four kings", "A♥")):
            press(name, [], INTRO)
            assert hidden not in press(name, ["Enter"], hand)
        press("ann", ["i"], "Hints are off at this table.")
        press("ann", ["b"], "Bob to move")
        press("bob", [], "C call $10")
        press("bob", ["f"], "Game over. Ann won.")
        press("bob", ["n"], "Waiting for Ann")
        press("ann", [], "Bob is ready for another")
        assert len(records(home)) == 1
        press("ann", ["n"], "Your move")
        press("bob", [], "Ann to move")
        assert "Saved. To go on" in press("ann", ["C-c"], "status 130")
        assert "The host has closed the table." in press("bob", [], "status 1")
    finally:
        tmux("kill-server")
    assert sorted(map(moves_in, records(home))) == [[], ["bet 10", "fold"]]
