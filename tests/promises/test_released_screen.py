"""A screen written against a release still draws and takes keys. Only its own text is pinned."""

from support.commands import gamehost
from support.pty_console import ENTER, RIGHT, Console

PLAY = ("play", "pile", "Ann=human", "random", "--seed", "pin")


def test_a_released_screen_draws_and_takes_keys(released_plugin):
    with Console(*PLAY, env=released_plugin) as console:
        console.wait("pile-intro")
        board = console.press(ENTER, "left=5 cursor=one turns=1")
        for part in ("A♥", "10♦", "●", "pile-button", "pile-one", "fits=True options=True"):
            assert part in board
        assert "seat=0 over=False revealed=0" in board
        console.press("x", "pile-refusal")
        console.press("p", "pile-page")
        console.press(ENTER, "cursor=one")
        console.press(RIGHT, "cursor=two")
        console.press(" ", "pile-wait")
        assert "Ann-took-two" in console.text
        console.press(ENTER, "turns=2")
        assert "Robot-took-" in console.text
        console.press("1", "over=True")
        assert console.bells


def test_a_released_screen_speaks_in_plain_mode(released_plugin):
    said = gamehost(*PLAY, "--plain", stdin="two\n", env=released_plugin).stdout
    assert "left=5 plain=True ace of hearts" in said
    assert "Ann-took-two" in said
