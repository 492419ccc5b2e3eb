import io
import json
import resource
import subprocess

import pytest

from gamehost.core.errors import RecordError
from gamehost.core.game_loop import GameLoop
from gamehost.core.players import LocalBot, random_bot
from gamehost.core.turns import Reply
from gamehost.records.format import Record
from gamehost.records.playback import Playback
from gamehost.records.recorder import Recorder
from gamehost.registry.setups import setup_from_arguments
from support.commands import GAMEHOST, GAMES, as_lines, environment, gamehost, json_lines


def talkative(turn):
    return Reply(random_bot(turn), "¡olé! ♠" if turn.random.random() < 0.2 else None)


def recorded(game, seed=0, bot=talkative):
    """A random game's outcome, and its record."""
    options = [] if game == "yatz" else ["hands=3"]
    seats = 3 if game == "commerce" else 2
    setup = setup_from_arguments(
        game, ["random"] * seats, None, seats=None, options=options, seed=str(seed)
    )
    file = io.BytesIO()
    recorder = Recorder(file, pytest.fail)
    recorder.header(setup)
    players = [LocalBot(bot)] + [LocalBot(talkative) for _ in range(seats - 1)]
    loop = GameLoop(setup, recorder).seat(players)
    loop.advance()
    return loop.outcome, file.getvalue()


def moves_in(saved):
    playback = Playback(Record(saved, "test"))
    return [move for _, move in playback.turns(*range(playback.table.seats))]


def replayed(saved):
    playback = Playback(Record(saved, "test"))
    playback.verify()
    return playback


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(10))
def test_a_record_replays_to_the_same_result(game, seed):
    outcome, saved = recorded(game, seed)
    assert replayed(saved).outcome == outcome


def test_a_fault_is_recorded_and_the_seat_then_plays_passively():
    outcome, saved = recorded("yatz", bot=lambda turn: "nonsense")
    _, fault, *rest = json_lines(saved.decode())
    assert (fault["type"], fault["seat"], fault["fault"]) == ("fault", 0, "illegal")
    assert [line["move"] for line in rest if line.get("seat") == 0][:2] == [
        "score ones",
        "score twos",
    ]
    assert (outcome.faults, outcome.ranks) == (["illegal", None], [2, 1])
    assert replayed(saved).outcome == outcome


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_record_cut_at_any_byte_opens_up_to_its_last_whole_line(game):
    outcome, saved = recorded(game)
    moves = [line["move"] for line in json_lines(saved.decode())[1:-1]]
    for size in range(len(saved) + 1):
        whole_lines = saved[: size + 1].count(b"\n")  # a line may lack only its newline
        if not whole_lines:
            with pytest.raises(RecordError, match="no game in it"):
                replayed(saved[:size])
            continue
        playback = replayed(saved[:size])
        assert moves_in(saved[:size]) == moves[: whole_lines - 1]
        assert playback.outcome == (outcome if size >= len(saved) - 1 else None)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
    ],
)
def test_a_record_saved_by_an_editor_reads_like_a_clean_one(save):
    outcome, saved = recorded("poker")
    assert replayed(save(saved.decode())).outcome == outcome


@pytest.mark.parametrize(
    ("line", "change", "cause"),
    [
        (0, {"format": 2, "seats": "new shape"}, "record format 2"),
        (0, {"rules_version": 2}, "rules version 2"),
        (0, {"game": "chess"}, "'chess', is not installed"),
        (0, {"options": {"hands": -1}}, "hands"),
        (0, {"players": ["alone"]}, "header is damaged"),
        (0, {"rig": ["Ah", "Ah"]}, "rig"),
        (2, {"move": "bet 99"}, "line 3 does not replay"),
        (2, {"seat": 5}, "not seat 5"),
        (2, {"type": "cheat"}, "line 3 is damaged"),
        (-1, {"scores": [999, -999]}, "scores"),
        (-1, {"ranks": [2, 2]}, "ranks"),
        (-1, {"faults": ["crash", None]}, "faults"),
        (
            -2,
            {
                "type": "result",
                "scores": [0, 0],
                "ranks": [1, 1],
                "reason": "move_limit",
                "faults": [None, None],
            },
            "not over",
        ),
    ],
)
def test_a_record_that_does_not_fit_is_refused_by_name_and_left_alone(
    tmp_path, line, change, cause
):
    lines = json_lines(recorded("poker")[1].decode())
    lines[line] |= change
    path = tmp_path / "game.jsonl"
    path.write_text(as_lines(*lines))
    done = gamehost("replay", path, "--verify")
    assert (done.returncode, cause in done.stderr) == (1, True), done.stderr
    assert path.read_text() == as_lines(*lines)


def test_an_oversized_or_deeply_nested_record_is_refused_under_a_memory_cap(tmp_path):
    huge, deep = tmp_path / "huge", tmp_path / "deep"
    with huge.open("wb") as file:
        file.truncate(8 << 30)
    deep.write_bytes(recorded("yatz")[1] + b'{"x":' + b"[" * 1_000_000 + b"\n")
    for path, cause in ((huge, "256 MiB"), ("/dev/zero", "256 MiB"), (deep, "damaged")):
        done = subprocess.run(
            [GAMEHOST, "replay", path, "--verify"],
            capture_output=True,
            text=True,
            env=environment(PYTHONDONTWRITEBYTECODE=1),  # the limit would cut a .pyc short
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
        )
        assert (done.returncode, cause in done.stderr) == (1, True), done.stderr


def test_a_full_disk_stops_the_record_but_not_the_game(tmp_path):
    path = tmp_path / "game.jsonl"
    done = subprocess.run(
        [GAMEHOST, "serve", "yatz", "--seed", "1", "--record", path],
        input=as_lines(*({"move": f"score {slot}"} for slot in range(1, 14))),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400)),
    )
    assert json.loads(done.stdout.splitlines()[-1])["type"] == "end"
    assert (done.returncode, done.stderr.count("The record stops here")) == (1, 1)
    assert moves_in(path.read_bytes())[:2] == ["score ones", "score twos"]
