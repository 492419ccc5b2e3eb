"""From what a terminal sends to keys: pastes, the number pad, other layouts and job control."""

import signal

import psutil
import pytest

from gamehost.terminal.toolkit.keyboard import Keyboard
from gamehost.terminal.toolkit.keys import as_latin
from support.pty_console import ENTER, ESCAPE, Console
from support.pty_games import moves_in, only_record


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def keys_of(*chunks):
    keyboard, keys = Keyboard(), []
    for chunk in chunks:
        keyboard.feed(chunk)
    while keyboard.peek(0):
        keys.append(keyboard.take())
    return keys


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        ("a \r\t\x7f", ["a", "space", "enter", "tab", "backspace"]),
        ("\x1b[A\x1bOB\x1b[3~\x1bOP\x1b[[A", ["up", "down", "delete", "f1", "f1"]),
        ("\x1bOp\x1bOq\x1bOy\x1bOk\x1bOm\x1bOM", ["0", "1", "9", "+", "-", "enter"]),
        ("\x1b[99~\x1b[I\x1b[12;40R1", ["1"]),  # an unknown key and two reports
        ("\x1b\x1b", ["escape", "escape"]),
        (pasted("bet\r\n5\r") + "c", ["paste:bet 5", "c"]),
    ],
)
def test_keys_are_the_same_however_their_bytes_arrive(sent, keys, monkeypatch):
    assert keys_of(sent) == keys
    if not sent.endswith("\x1b"):
        monkeypatch.setattr("gamehost.terminal.toolkit.keyboard.monotonic", lambda: 0)
        assert keys_of(*sent) == keys


def test_a_flood_is_not_kept():
    assert len(keys_of("x" * 20_000)) == 4096
    assert keys_of(pasted("x" * 20_000), "c") == ["paste:" + "x" * 2000, "c"]


def test_letters_of_other_layouts_go_by_their_place():
    assert "".join(map(as_latin, "йцукенЯЖερτ１ש")) == "qwertyZ:ert1ש"


def test_pasted_text_goes_to_the_typed_line_or_nowhere(home):
    with Console("play", "poker", "casual", "--seed", "1", "-o", "dealer=1") as console:
        console.wait("Five-card draw for two")
        assert b"\x1b[?2004h" in console.raw
        console.press(pasted("a page ignores it\r") + ENTER, "C check")
        console.press(pasted("back in five\r"), ":back in five")
        console.press(ESCAPE, "C check")
        assert moves_in(only_record(home)) == []
        console.press("ש", "Switch to a Latin keyboard layout.")
        console.press("\x1bOw", "B bet $7")
        console.press("и", "You bet $7.")


@pytest.mark.parametrize("stop", ["Ctrl-Z", signal.SIGTSTP, signal.SIGSTOP])
def test_keys_work_again_after_fg(stop):
    with Console("play", "yatz", shell=["bash", "--norc", "-i"], env={"HISTFILE": ""}) as console:
        console.wait("go to scoring")
        (game,) = psutil.Process(console.process.pid).children()
        try:
            console.send("\x1a") if stop == "Ctrl-Z" else game.send_signal(stop)
            console.wait_until(lambda: b"Stopped" in console.raw)
            assert (b"?1049l" in console.raw) == (stop != signal.SIGSTOP)
            console.press("fg" + ENTER, "go to scoring")
            console.press("2", "2 off")
        finally:
            game.kill()
