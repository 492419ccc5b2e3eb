"""`play` with its streams piped."""

import json
import resource
import signal
import subprocess

import pytest

from support.commands import GAMEHOST, GAMES, PATIENCE, environment, gamehost, json_lines
from support.pty_games import moves_in, only_record, records, words

SHORT = {"commerce": ["-o", "hands=2"], "poker": ["-o", "hands=12"], "yatz": []}


def start(*arguments, **details):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([GAMEHOST, *arguments], env=environment(), **pipes, **details)


def await_prompt(process):
    """The lines before the next prompt. At the end of the output, they are all there is."""
    lines = []
    while (line := process.stdout.readline().decode()) not in ("", "Your move:\n"):
        lines.append(line)
    return lines


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_in_words_has_the_same_luck_as_serve(game, home, tmp_path):
    arguments = (game, "casual", "--seed", "7", *SHORT[game])
    said = ""
    with start("play", *arguments) as process:
        while (lines := await_prompt(process))[-1].startswith("Moves: "):
            said += "".join(lines)
            first = lines[-1].removeprefix("Moves: ").split(",")[0].split(" to ")[0]
            process.stdin.write(first.strip(".\n").encode() + b"\n")
            process.stdin.flush()
        assert process.wait(PATIENCE) == 0
    assert lines[-1].startswith("Game over.")
    assert said.replace("\n", "").isprintable() and said.isascii()

    played = only_record(home)
    requests = "".join(json.dumps({"move": move}) + "\n" for move in moves_in(played, 0))
    gamehost("serve", *arguments, "--strict", "--record", tmp_path / "s.jsonl", stdin=requests)
    assert json_lines(played.read_text())[1:] == json_lines((tmp_path / "s.jsonl").read_text())[1:]


def test_a_wrong_move_gets_its_reason_and_the_commands_work(home):
    typed = "reroll 7\n\nhelp\nrules\nhint\nmoves\nlook\nReroll 21\n:quit\nscore chance\n"
    done = gamehost("play", "yatz", "--rig", "1 1 6 6 6  2 3", stdin=typed)
    assert done.returncode == 0
    for words_said in ("by their positions", "Type a move", "Five alike again", "reroll 2 4 5"):
        assert words_said in done.stdout
    assert "Hint: Keep the three sixes." in done.stdout
    assert done.stdout.count("Dice: 1 1 6 6 6") == 2
    assert moves_in(only_record(home)) == ["reroll 1 2"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_moves_reads_however_it_was_saved(encoding, home):
    typed = "KEEP HAND\r\n\r\nswap 10♥, 2♣".encode(encoding)
    rig = "Th 3c 4d  5c 6d 7h  8c 9d Jh  2c Qd Kh"
    gamehost("play", "commerce", "random", "random", "--rig", rig, "--seed", "1", stdin=typed)
    assert moves_in(only_record(home), 0) == ["keep-hand", "swap Th 2c"]


def test_bad_bytes_and_a_huge_line_are_refused_and_play_goes_on(home):
    done = gamehost("play", "yatz", stdin=b"\x80\x1b[2J\n" + b"x" * 3_000_000 + b"\nscore 13\n")
    assert "at most 1,000 characters" in done.stdout and "\x1b" not in done.stdout
    assert moves_in(only_record(home)) == ["score chance"]


def test_a_word_alone_fills_the_only_form(tmp_path):
    done = gamehost("play", "words", stdin="horse\nguess crane\n", env=words(tmp_path))
    assert "Moves: guess <word>." in done.stdout and "You scored 8." in done.stdout


@pytest.mark.parametrize(("ending", "status"), [("interrupt", 130), ("closed pipe", 0)])
def test_it_ends_quietly_with_the_record_whole(ending, status, home):
    with start("play", "yatz") as process:
        await_prompt(process)
        process.stdin.write(b"score 1\n")
        process.stdin.flush()
        await_prompt(process)
        if ending == "interrupt":
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
            process.stdin.write(b"help\n")
            process.stdin.flush()
        assert process.wait(PATIENCE) == status
        assert process.stderr.read() == b""
    assert moves_in(only_record(home)) == ["score ones"]


def test_a_game_among_bots_is_told_with_all_cards_up():
    rig = "Ah Ad Ac As 2d  Kh Kd Kc Ks 3d"
    done = gamehost("play", "poker", "casual", "random", "-ohands=1", "-odealer=0", "--rig", rig)
    assert "casual got ace of hearts" in done.stdout and "random got king of hearts" in done.stdout
    assert done.returncode == 0 and "casual won. Scores" in done.stdout


def test_the_menu_in_words(home):
    done = gamehost("play", stdin="yahtz\nyatz\n9\n1\nrandom\n\nOfficial\nquit\n")
    assert "Did you mean 'yatz'?" in done.stdout and "from 0 to 5" in done.stdout
    header = json_lines(only_record(home).read_text())[0]
    assert (header["players"], header["options"]) == (["human", "random"], {"rules": "official"})
    assert "0. Go on: yatz with Bea, at move 1" in gamehost("play").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("pokr", "Did you mean 'poker'?"),
        ("poker casul", "Did you mean 'casual'?"),
        ("poker client", "only in `gamehost serve`"),
        ("poker --seats 3", "for 2 players"),
        ("poker --rig Xx", "cannot occur"),
        ("--seats 3", "need a GAME"),
        ("--resume --seed 1", "cannot change a game"),
        ("--resume missing.jsonl", "Cannot read"),
        ("yatz --move-time 0", "above 0"),
    ],
)
def test_wrong_arguments_exit_2_and_leave_no_record(arguments, cause, home):
    done = gamehost("play", *arguments.split())
    assert done.returncode == 2 and cause in done.stderr
    assert not records(home)


def test_record_keeps_a_second_copy_and_never_overwrites(home, tmp_path):
    path = tmp_path / "mine.jsonl"
    gamehost("play", "yatz", "--record", path, stdin="score 1\n")
    assert path.read_bytes() == only_record(home).read_bytes() and moves_in(path) == ["score ones"]
    assert gamehost("play", "yatz", "--record", path).returncode == 2
    assert moves_in(path) == ["score ones"]


def test_a_full_disk_is_a_warning_and_the_game_goes_on(home, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # or the limit would cut .pyc files short

    def allow_500_bytes():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    with start("play", "yatz", preexec_fn=allow_500_bytes) as process:
        typed = "".join(f"score {slot}\n" for slot in range(1, 14)).encode()
        said, warned = process.communicate(typed, PATIENCE)
    assert process.returncode == 0 and b"Game over" in said
    assert warned.count(b"cannot be saved") == 1
    assert only_record(home).stat().st_size == 500
    assert gamehost("replay", only_record(home), "--verify").returncode == 0


def test_with_no_seed_each_game_has_luck_of_its_own(home):
    for _ in range(2):
        with start("play", "yatz") as process:
            process.communicate(b"", PATIENCE)
    first, second = (json_lines(path.read_text())[0]["seed"] for path in records(home))
    assert first != second and len(first) == 32


def test_yatz_says_once_that_dice_are_named_by_place():
    shown = gamehost("play", "yatz", stdin="reroll 1\nscore ones\n").stdout
    assert shown.count("by place, not by face") == 1 and shown.count("Your move:") == 3
