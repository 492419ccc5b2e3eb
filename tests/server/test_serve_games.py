"""Whole games over real pipes."""

import random
import select
import subprocess
import sys

import pytest

from support.client import Client
from support.commands import GAMEHOST, GAMES, PATIENCE, as_lines, gamehost, installed, json_lines

SHORT = {"commerce": ["-o", "hands=2"], "poker": ["-o", "hands=4"], "yatz": []}


def kinds(messages):
    return [message["type"] for message in messages]


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_and_its_record(game, tmp_path):
    record, chance = tmp_path / "game.jsonl", random.Random(1)
    with Client(game, "casual", *SHORT[game], "--seed", 1, "--record", record) as client:
        assert kinds(client.opening) == ["hello", "start", "turn"]
        end = client.play_on(lambda turn: chance.choice(turn["legal"]))
        assert client.close() == 0
    ids = [message["id"] for message in client.messages if message["type"] == "turn"]
    assert ids == list(range(1, len(ids) + 1))
    assert client.messages[-1] is end
    assert end["ranks"] == [1 + sum(o > s for o in end["scores"]) for s in end["scores"]]
    assert (end["reason"], set(end["faults"])) == ("finished", {None})
    assert json_lines(record.read_text())[-1]["scores"] == end["scores"]
    assert gamehost("replay", record, "--verify").returncode == 0


def test_a_client_with_two_seats_gets_two_starts_and_two_ends():
    with Client("poker", "Ann=client", "client", "-o", "hands=1", "-o", "dealer=1") as client:
        _, first, second, turn = client.opening
        assert (first["seat"], second["seat"], first["players"]) == (0, 1, ["Ann", "client"])
        assert first["bot_seed"] != second["bot_seed"]
        assert max(first["bot_seed"], second["bot_seed"]) < 2**32
        (turn,) = client.move("bet 3", say="\u2028é\x1b" + "x" * 300, other="ignored")
        said = {"type": "say", "seat": 0, "text": "\u2028é\x1b" + "x" * 197}
        assert (turn["seat"], turn["events"][-2]) == (1, said)
        ends = client.move("fold")
        assert [(end["type"], end["seat"]) for end in ends] == [("end", 0), ("end", 1)]
        assert ends[0]["events"][0] == said
    assert client.transcript.isascii() and b"\x1b" not in client.transcript


def test_start_has_every_options_value():
    start = json_lines(gamehost("serve", "commerce", "--seats", 5).stdout)[1]
    assert start["options"] == {"hands": 10, "dealer": 0, "max_swaps": 30}


def test_a_bare_serve_plays_what_it_is_asked_for():
    with Client() as client:
        assert kinds(client.opening) == ["hello", "ready"]
        games, _ = client.send({"op": "games"})
        assert games["games"] == json_lines(gamehost("games", "--json").stdout)[0]
        rules, _ = client.send({"op": "rules", "game": "yatz"})
        assert rules["text"] + "\n" == gamehost("rules", "yatz").stdout
        start, turn = client.send({"op": "new", "game": "yatz", "rig": [6, 6, 6, 6, 6]})
        assert (start["players"], turn["view"]["dice"]) == (["client"], [6] * 5)
        rules, again = client.send({"op": "rules"})
        assert (rules["game"], again) == ("yatz", turn | {"events": []})
        start, turn = client.send({"op": "new", "game": "Commerce", "options": {"hands": 1}})
        assert (start["game"], len(start["players"]), turn["id"]) == ("commerce", 4, 2)
        client.play_on()
        assert client.prompt == {"type": "ready"}
        assert client.send({"op": "quit"}) == []
        assert client.close() == 0


def test_one_seed_gives_the_same_game_on_the_command_line_and_in_new():
    direct = json_lines(gamehost("serve", "poker", "casual", "--seed", 7).stdout)
    for seed in (7, "7"):
        request = {"op": "new", "game": "poker", "players": ["client", "casual"], "seed": seed}
        assert json_lines(gamehost("serve", stdin=as_lines(request)).stdout)[2:] == direct[1:]


def test_several_games_differ_and_the_first_uses_the_seed_itself(tmp_path):
    with Client("yatz", "--games", 3, "--seed", "s", "--record", tmp_path / "all") as client:
        client.play_on()
        assert client.close() == 0
    assert kinds(client.messages).count("end") == 3
    assert len({m["bot_seed"] for m in client.messages if m["type"] == "start"}) == 3
    seeds = [json_lines(path.read_text())[0]["seed"] for path in sorted(tmp_path.glob("all/*"))]
    assert (seeds[0], len(set(seeds))) == ("s", 3)


def test_without_a_seed_games_differ():
    assert gamehost("serve", "commerce").stdout != gamehost("serve", "commerce").stdout


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_one_seed_gives_the_same_bytes_under_any_hash_seed_and_never_shows(game):
    transcripts = set()
    for hash_seed in (0, 1, 4242):
        arguments = (game, "casual", *SHORT[game], "--seed", "a-secret")
        with Client(*arguments, env={"PYTHONHASHSEED": hash_seed}) as client:
            client.play_on(lambda turn: turn["legal"][-1])
        transcripts.add(client.transcript)
    (transcript,) = transcripts
    assert b"a-secret" not in transcript


def bytes_for_seat_0(game, seats, options, rig, moves):
    request = {"op": "new", "game": game, "players": ["client"] * seats, "seed": 1}
    request |= {"options": options, "rig": rig.split()}
    lines = gamehost("serve", stdin=as_lines(request, *({"move": m} for m in moves))).stdout
    assert "error" not in kinds(json_lines(lines))
    pairs = zip(lines.splitlines(), json_lines(lines), strict=True)
    return [line for line, message in pairs if message.get("seat") == 0]


def test_poker_leaks_nothing_of_the_other_hand():
    def heard(theirs, thrown, drawn):
        moves = ["bet 2", "call", "draw 2d", f"draw {thrown}", "check", "bet 9", "fold"]
        rig = f"Ah Ad 7c 4s 2d {theirs} Qs {drawn}"
        return bytes_for_seat_0("poker", 2, {"hands": 1, "dealer": 1}, rig, moves)

    first = heard("Kh Kd 9c 5s 3d", "5s 3d", "Kc Ks")
    assert len(first) == 6
    assert heard("2c 8h Jd 6s Tc", "2c Jd", "3h 4h") == first


def test_commerce_leaks_nothing_before_the_showdown():
    def heard(second, third):
        moves = ["keep-hand", "swap Kd 4h", "knock", "swap 2c Kd", "swap 4h 2c"]
        rig = f"Ah Th 2c  Kd {second}  {third}  4h 8c Qd"
        return bytes_for_seat_0("commerce", 3, {}, rig, moves)

    first = heard("9d 3s", "5s 6s 7s")
    assert len(first) == 4
    assert heard("4c 4d", "Jh 2s 9c") == first


def test_hello_does_not_wait_for_a_bots_first_move():
    stuck = f"{sys.executable} -c 'import sys; sys.stdin.read()'"
    command = [GAMEHOST, "serve", "poker", "client", stuck, "-o", "dealer=0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        is_ready, _, _ = select.select([host.stdout], [], [], PATIENCE)
        host.kill()
        assert is_ready and kinds(json_lines(host.stdout.read())) == ["hello"]


@pytest.mark.parametrize("game", GAMES)
def test_the_first_turn_needs_no_slow_library(game):
    done = installed("serve", game, "casual", env={"PYTHONPROFILEIMPORTTIME": 1})
    imported = {
        line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()
    }
    slow = {
        "asyncssh",
        "cloudpickle",
        "gymnasium",
        "jinja2",
        "numpy",
        "pettingzoo",
        "prompt_toolkit",
        "psutil",
        "rich",
    }
    assert json_lines(done.stdout)[-1]["type"] == "turn"
    assert "msgspec" in imported and not imported & slow
