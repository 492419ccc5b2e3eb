"""`gamehost replay`."""

import pytest

from support.commands import gamehost, installed
from support.pty_console import END, ESCAPE, HOME, LEFT, RIGHT, TAB, Console
from support.pty_games import countdown

RIG = "Ah Ad Ac As 2d  Kh Kd Kc Ks 3d"


@pytest.fixture
def poker(tmp_path):
    """Ann checks four aces down against Bob's four kings, and Bob folds the second hand."""
    path = tmp_path / "poker.jsonl"
    table = ("Ann=human", "Bob=human", "-o", "dealer=1", "-o", "hands=2", "--seed", "1")
    moves = "check\ncheck\nstand\nstand\ncheck\ncheck\ncheck\nbet 3\nfold\n"
    gamehost("play", "poker", *table, "--rig", RIG, "--record", path, stdin=moves)
    return path


def test_it_steps_back_and_forth_on_the_games_own_screen(poker):
    with Console("replay", poker) as console:
        console.wait("move 0 of 9")
        opening = console.text
        assert "Four aces" in opening and "K♥" not in opening
        assert "K♥" in console.press(RIGHT * 6, "Ann won the pot of $10.")
        console.press(RIGHT, "Hand 2 of 2")
        assert "K♥" not in console.press(LEFT * 2, "move 5 of 9")
        console.press(END, "Game over. Ann won. Scores: Ann 10, Bob -10.")
        assert console.press(HOME, "move 0 of 9") == opening
        assert "A♥" not in console.press(TAB, "Four kings")
        assert "Four kings" in console.press("a", "Four aces")
        page = console.press("h", "In every game")
        assert "step" in page and "--resume" not in page
        console.press("x", "Four aces")
        assert console.finish(ESCAPE) == 0
        assert console.is_restored


@pytest.mark.parametrize(
    ("flags", "seen"),
    [([], ["Ann"]), (["--seat", "1"], ["Bob"]), (["--reveal"], ["Ann", "Bob"])],
)
def test_piped_it_tells_what_the_seat_saw(flags, seen, poker):
    told = gamehost("replay", poker, *flags).stdout
    assert [name for name in ("Ann", "Bob") if f"{name} got" in told] == seen
    assert "Ann bet $3.\nBob folded." in told and told.endswith("Ann 10, Bob -10.\n")


def test_the_default_seat_is_the_first_persons(tmp_path):
    gamehost("play", "poker", "casual", "human", "--record", tmp_path / "r.jsonl")
    told = gamehost("replay", tmp_path / "r.jsonl").stdout
    assert "from seat 1" in told and told.endswith("The record ends here.\n")
    assert gamehost("replay", tmp_path / "r.jsonl", "--seat", "2").returncode == 2


@pytest.mark.parametrize(
    ("change", "status", "said"),
    [
        (lambda data: data, 0, "9 moves of poker, good to its result"),
        (lambda data: data[: data.index(b"bet 3")], 0, "7 moves of poker, good as far as it goes"),
        (lambda data: data.replace(b"bet 3", b"bet 30"), 1, "line 9 does not replay"),
        (lambda data: data.replace(b"[10,-10]", b"[11,-11]"), 1, "the moves give"),
        (lambda data: data.replace(b'"format":1', b'"format":7'), 1, "record format 7"),
        (lambda data: data[:40], 1, "no record header"),
    ],
)
def test_verify(change, status, said, poker):
    poker.write_bytes(change(poker.read_bytes()))
    done = gamehost("replay", poker, "--verify")
    assert done.returncode == status and said in done.stdout + done.stderr


def test_verify_imports_no_screen(poker):
    imported = installed("replay", poker, "--verify", env={"PYTHONVERBOSE": 1}).stderr
    assert "import 'gamehost_poker.rules'" in imported
    for name in ("rich", "prompt_toolkit", "gamehost.widgets", "gamehost_poker.screen"):
        assert f"import '{name}'" not in imported


def test_review_lists_the_costliest_moves_first(tmp_path):
    adviser = (
        "\ndef advise(turn):\n"
        "    left = turn.view['left']\n"
        "    return Hint([('one', 1), ('two', 10 - left)][:left], 'points')\n"
        "Countdown.adviser = advise\n"
    )
    env, path = countdown(tmp_path, adviser), tmp_path / "r.jsonl"
    gamehost("play", "countdown", "human", "human", "--record", path, stdin="one\n" * 5, env=env)
    review = gamehost("replay", path, "--review", env=env).stdout
    assert "Moves: 3. As good as the best: 1." in review and "points (10 lost in all)" in review
    assert review.index("Move 3: one (1) cost 6. Better: two (7).\n    Left: 3") < review.index(
        "Move 1: one (1) cost 4. Better: two (5).\n    Left: 5"
    )


def test_review_of_yatz_has_the_known_value(tmp_path):
    path = tmp_path / "r.jsonl"
    gamehost("play", "yatz", "--rig", "1 1 6 6 6", "--record", path, stdin="score yatz\n")
    assert "Better: reroll 1 2 (258.15)" in gamehost("replay", path, "--review").stdout


def test_review_needs_an_adviser(tmp_path):
    env, path = countdown(tmp_path), tmp_path / "r.jsonl"
    gamehost("play", "countdown", "--record", path, stdin="one\n", env=env)
    done = gamehost("replay", path, "--review", env=env)
    assert done.returncode == 1 and "countdown has no hints" in done.stderr


def test_with_no_file_it_shows_the_last_game_played():
    assert gamehost("replay").returncode == 2
    for game in ("commerce", "yatz"):
        gamehost("play", game)
    assert gamehost("replay").stdout.startswith("Yatz")


def test_it_says_which_bot_a_nickname_stands_for():
    gamehost("play", "commerce", "casual", "Bob=random")
    assert "Players: You, Ace (casual), Bob." in gamehost("replay").stdout
