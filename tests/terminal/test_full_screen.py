"""What the full screen does for every game."""

import json
import signal
import sys
import time

import psutil
import pytest

from support.commands import GAMES, gamehost
from support.pty_console import (
    CTRL_C,
    CTRL_D,
    END,
    ENTER,
    ESCAPE,
    LEFT,
    TAB,
    UP,
    Console,
)
from support.pty_games import moves_in, only_record, records, score_every_slot

YATZ = ("play", "yatz", "--rig", "1 1 6 6 6", "--seed", "1")
READY = "go to scoring"


def test_typed_moves_have_completion_history_and_reasons(home):
    with Console(*YATZ) as console:
        console.wait(READY)
        console.press(":score f" + TAB, ":score fours")
        console.press(TAB + TAB + TAB, ":score full-house")
        console.press(ESCAPE, READY)
        console.press(":reroll 9" + ENTER, "Name the dice by their positions")
        console.press(":" + UP, ":reroll 9")
        console.press("\x7f2" + LEFT + "1," + ENTER, "roll 2 of 3")
        console.press(":rules" + ENTER, "A turn")
        console.press(":help" + ENTER, "In every game")
        assert console.finish(":quit" + ENTER) == 0
    assert moves_in(only_record(home)) == ["reroll 1 2"]


def test_a_refused_move_is_corrected_on_the_line_and_not_taken_for_keys(home):
    with Console("play", "poker", "casual", "-o", "dealer=1", "--seed", "1") as console:
        console.wait("Five-card draw for two")
        console.press(ENTER, "C check")
        assert "B bet" not in console.press("50", "$50")
        console.press(":bet 50" + ENTER, "The most you can bet is $10.")
        console.press("bet 5" + ENTER, "You bet $5.")
    assert moves_in(only_record(home))[0] == "bet 5"


def test_a_narrow_key_bar_still_shows_the_way_out():
    with Console(*YATZ, columns=40) as console:
        console.wait("H help  R rules  I hint  ^C leave")


@pytest.mark.slow
def test_the_result_stays_through_a_stray_key_and_replay_is_offered(home):
    with Console(*YATZ) as console:
        console.wait(READY)
        score_every_slot(console)
        assert "Game over." in console.press("z", "That key does nothing now.")
        assert console.finish(ENTER) == 0
        assert "gamehost replay [--review]" in console.text
    assert str(only_record(home)) in gamehost("replay", "--verify").stdout


def test_a_wrong_key_rings_until_sound_is_turned_off_for_good(home):
    with Console(*YATZ) as console:
        console.wait(READY)
        console.press("z", "That key does nothing now.")
        assert console.bells == 1
        console.press("q", "Sound is off.")
    assert json.loads((home / "settings.json").read_text())["sound"] is False
    with Console(*YATZ) as console:
        console.wait(READY)
        console.press("z", "That key does nothing now.")
        assert console.bells == 0


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        (CTRL_C, 130),
        (CTRL_D, 0),
        (":quit\r", 0),
        (signal.SIGINT, 130),
        (signal.SIGTERM, 143),
        (signal.SIGHUP, 129),
        (signal.SIGQUIT, 131),
    ],
)
def test_every_way_out_puts_the_terminal_back(ending, status, home):
    with Console(*YATZ) as console:
        console.wait(READY)
        console.press("1" + ENTER, "roll 2 of 3")
        assert not console.is_restored
        if not isinstance(ending, str):
            console.process.send_signal(ending)
        assert console.finish(ending if isinstance(ending, str) else "") == status
        assert console.is_restored
        assert "gamehost play --resume" in console.text
    assert moves_in(only_record(home)) == ["reroll 1"]


def test_an_error_in_the_game_puts_the_terminal_back():
    with Console("play", "yatz", "--rig", "1 1 6 6 6 9") as console:
        console.wait(READY)
        assert console.finish("1" + ENTER) == 2
        assert console.is_restored
        assert "Entry 6 of the rig" in console.text


@pytest.mark.slow
@pytest.mark.parametrize("death", ["kill", "hang_up"])
def test_a_game_goes_on_after_its_process_dies(death):
    with Console(*YATZ) as console:
        console.wait(READY)
        before = console.press("12" + ENTER, "roll 2 of 3")
        if death == "hang_up":
            assert console.hang_up() in (0, 129)
    with Console("play", "--resume") as console:
        console.wait(READY)
        assert [row[:50] for row in console.text.splitlines()[:21]] == [
            row[:50] for row in before.splitlines()[:21]
        ]


def test_two_games_at_once_keep_to_their_own_records(home):
    with Console(*YATZ) as first, Console(*YATZ) as second:
        for console, keys in ((first, "1"), (second, "2")):
            console.wait(READY)
            console.press(keys + ENTER, "roll 2 of 3")
        assert "no unfinished game" in gamehost("play", "--resume").stderr
        intruder = gamehost("play", "--resume", records(home)[0], stdin="score chance\n")
        assert intruder.returncode == 1 and "in another terminal" in intruder.stderr
    assert sorted(map(moves_in, records(home))) == [["reroll 1"], ["reroll 2"]]


def test_ctrl_c_gets_past_a_bot_that_never_answers(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("import time\ntime.sleep(600)\n")
    with Console("play", "yatz", f"Slow={sys.executable} {bot}") as console:
        console.wait(READY)
        console.press(ENTER + ENTER, "Slow to move")
        children = psutil.Process(console.process.pid).children(recursive=True)
        assert console.finish(CTRL_C) == 130
        assert console.is_restored
    assert not psutil.wait_procs(children, timeout=30)[1]


def test_a_home_that_cannot_be_written_is_only_a_warning(home):
    home.write_text("a file is in the way")
    with Console(*YATZ) as console:
        console.wait("cannot be saved")
        console.press("q", "Sound is off.")
        console.press("1" + ENTER, "roll 2 of 3")
        assert console.finish(":quit\r") == 0
        assert "--resume" not in console.text


def test_waiting_never_wakes_the_program():
    with Console(*YATZ) as console:
        console.wait(READY)
        process = psutil.Process(console.process.pid)

        def slept_for_a_second():
            before = process.num_ctx_switches(), process.cpu_times()
            time.sleep(1)
            return before == (process.num_ctx_switches(), process.cpu_times())

        assert any(slept_for_a_second() for _ in range(10))


def test_resizing_in_mid_game_keeps_the_choice_and_the_keys():
    with Console(*YATZ) as console:
        console.wait(READY)
        console.press("2", "2 off")
        for columns, rows in [(40, 24), (3, 2), (20, 8), (200, 60), (40, 24)]:
            frames = console.frames
            console.resize(columns, rows)
            console.wait_until(lambda frames=frames: console.frames > frames)
        console.wait_until(lambda: "2 off" in console.text and "Sm straight" in console.text)
        console.press(ENTER, "roll 2 of 3")


@pytest.mark.parametrize("game", GAMES)
def test_no_colour_and_an_ascii_locale(game):
    env = {"NO_COLOR": "1", "LC_ALL": "C"}
    with Console("play", game, "casual", "--seed", "1", env=env, columns=40) as console:
        console.wait("Enter")
        console.press(ENTER + ENTER if game == "poker" else "x", "Your move")
        assert console.raw.isascii() and "+---" in console.text
        assert "?" not in console.text.replace("S/+/?", "").replace("keep?", "")
        cells = [cell for row in console.screen.buffer.values() for cell in row.values()]
        assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}


def test_a_dumb_terminal_gets_plain_mode():
    with Console(*YATZ, env={"TERM": "dumb"}) as console:
        console.wait("Your move:")
        assert console.finish(CTRL_D) == 0
        assert b"\x1b" not in console.raw and console.raw.isascii()


def test_people_with_secrets_pass_the_keyboard():
    rig = "Ah Ad Ac As 2d  Kh Kd Kc Ks 3d"
    people = ("Ann=human", "Bob=human", "-o", "dealer=1", "--rig", rig)
    with Console("play", "poker", *people) as console:
        console.wait("Five-card draw for two")
        console.press(ENTER, "Pass to Ann")
        assert "♥" not in console.raw.decode()
        console.press(ENTER, "Four aces")
        assert "♥" not in console.press(":Check" + ENTER, "Pass to Bob")
        assert "K♥" not in console.raw.decode()
        screen = console.press(ENTER, "Four kings")
        assert "A♥" not in screen and "Ann checked." in screen
        console.press(":" + UP + "x", ":x")  # what Ann typed is not in Bob's history
        console.press(ESCAPE, "C check")
        for key, name in [("c", "Ann"), (ENTER, "Bob"), (ENTER, "Ann"), ("c", "Bob")]:
            console.press(key * 2, f"Pass to {name}")  # the second must not uncover any cards
            console.press(ENTER, f"{name} to move")
        assert "A♥" in console.press("c", "Ann won the pot")
        assert "♥" not in console.press(ENTER, "Pass to Bob")  # Ann may be looking on
        assert "Hand 2" in console.press(ENTER, "Bob to move")  # the showdown does not wait twice
        assert console.finish(":quit\r") == 0
        outside = console.raw.partition(b"?1049h")[0] + console.raw.rpartition(b"?1049l")[2]
        assert outside.isascii() and b"aces" not in outside
        assert b"\n" not in console.raw.partition(b"?1049h")[2].rpartition(b"?1049l")[0]


def test_people_without_secrets_just_take_turns():
    with Console("play", "yatz", "Ann=human", "Bob=human") as console:
        console.wait("Ann's roll")
        console.press(ENTER + ENTER, "Bob's roll")
        assert b"Pass to" not in console.raw


def test_a_game_among_bots_is_watched_with_all_cards_up(home):
    rig = "Ah Ad Ac As 2d  Kh Kd Kc Ks 3d"
    bots = ("casual", "random", "-o", "dealer=1", "-o", "hands=30", "--rig", rig)
    with Console("play", "poker", *bots) as console:
        console.wait("Four aces")
        assert "Four kings" in console.text
        console.press(" ", "Paused")
        console.press(END, "Game over")
        assert console.finish(ENTER) == 0
    assert "to its result" in gamehost("replay", only_record(home), "--verify").stdout


@pytest.mark.slow
def test_a_new_game_has_new_luck_and_its_own_record(home):
    with Console("play", "yatz", "--seed", "1") as console:
        console.wait(READY)
        score_every_slot(console)
        console.press("n", READY)
    seeds = {json.loads(path.read_text().splitlines()[0])["seed"] for path in records(home)}
    assert len(seeds) == 2 and "1" in seeds


def test_a_stuck_bot_shows_only_the_key_that_works_and_its_fault_stays_in_sight():
    stuck = f"stuck={sys.executable} -c 'import sys; sys.stdin.read()'"
    clock = ("--move-time", 2, "--startup-time", 0)
    with Console("play", "yatz", stuck, "human", *clock) as console:
        console.wait("Waiting for the bot")
        assert "^C leave" in console.key_bar and "rules" not in console.key_bar
        console.wait(READY)
        console.press("1", "1 off")  # a key clears the notice, but not the log
        assert "stuck lost its seat" in console.text
