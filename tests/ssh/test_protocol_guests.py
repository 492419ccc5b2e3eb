"""Programs that join with `ssh -T`."""

import json
import subprocess
import sys

from support.commands import ROOT, as_lines, gamehost, json_lines
from support.pty_games import countdown, moves_in, only_record, records
from support.ssh_guests import PATIENCE

FAILING = """
class Failing(Countdown):
    def play(self, move):
        raise KeyError("the secret card")
"""


def test_a_piped_script_is_told_just_what_serve_would_tell_it(host):
    """The lines are bad in each of the ways, and none costs the seat."""
    table = ["poker", "-o", "hands=1", "-o", "dealer=1", "--seed=5"]
    script = (
        b"nonsense\n\n" + b"x" * (2 << 20) + b"\n"
        + as_lines({"move": "dance"}, {"move": "check", "id": 9}, {"op": "rules"}).encode()
        + as_lines(*[{"move": move} for move in ("check", "fold", "stand")] * 4).encode()
    )  # fmt: skip
    served = gamehost("serve", *table, "Ann=client", "random", stdin=script).stdout
    dealer = host(*table, "Ann=guest", "random")
    command = dealer.ssh("Ann", "-T")
    guest = subprocess.run(command, input=script, capture_output=True, timeout=PATIENCE)
    assert (guest.returncode, guest.stdout.decode()) == (0, served)
    codes = [line["code"] for line in json_lines(served) if line["type"] == "error"]
    assert codes[:4] == ["bad_json", "too_long", "illegal_move", "stale_id"]
    assert dealer.read()["scores"] == json_lines(served)[-1]["scores"]
    assert dealer.finish() == 0


def test_a_guest_cannot_start_games_or_look_around(host, tmp_path):
    bot = f"{sys.executable} {ROOT / 'examples/bots/bot.py'}"
    dealer = host("poker", "Ann=guest", bot, "-o", "dealer=1", "--seed=a-private-seed")
    ann = dealer.client("Ann")
    assert ann.read("start")["players"] == ["Ann", "bot1"]
    turn = ann.read()
    for request, code in [
        ({"op": "new", "game": "poker"}, "bad_request"),
        ({"op": "games"}, "bad_request"),
        ({"op": "rules", "game": "yatz"}, "bad_request"),
        ({"op": "hint"}, "no_hint"),
    ]:
        ann.send(**request)
        assert ann.read()["code"] == code
        assert ann.read() == turn | {"events": []}
    ann.send(op="quit")
    assert ann.finish() == 0 and dealer.process.poll() is None
    assert not any(text.encode() in ann.raw for text in ("a-private-seed", "bot.py", str(ROOT)))


def test_a_connection_cut_in_the_middle_of_a_move_loses_nothing(host, home, tmp_path):
    dealer = host("countdown", "Ann=guest", "Bob=guest", env=countdown(tmp_path / "site"))
    ann = dealer.client("Ann")
    ann.send(op="rules")
    assert ann.read("rules")["game"] == "countdown"  # while Bob is awaited
    bob = dealer.client("Bob")
    ann.read("turn")
    ann.send(move="one", say="your turn")
    first = bob.read("turn")
    bob.write(b'{"move": "tw')
    bob.process.kill()
    bob = dealer.client("Bob")
    assert [bob.read()["type"], bob.read()["type"], bob.read()] == ["hello", "start", first]
    assert first["events"] == [{"type": "say", "seat": 0, "text": "your turn"}]

    newer = dealer.client("Bob")
    assert newer.read("turn") == first
    assert bob.process.wait(PATIENCE) == 1 and bob.finish() and "connected again" in bob.errors
    newer.send(move="two")
    ann.send(move="two")
    assert ann.read("end")["scores"] == newer.read("end")["scores"] == [1, 0]
    assert (ann.finish(), newer.finish(), dealer.finish()) == (0, 0, 0)
    assert moves_in(only_record(home)) == ["one", "two", "two"]


def test_the_clock_faults_a_guest_and_the_games_go_on(host, tmp_path):
    clock = ["--move-time=0.4", "--startup-time=0", "--games=2"]
    dealer = host("countdown", "Ann=guest", "random", *clock, env=countdown(tmp_path / "site"))
    ann = dealer.client("Ann")
    assert 0 <= ann.read("turn")["time_ms"] <= 400
    assert ann.read("end")["faults"] == ["timeout", None]
    ann.process.kill()
    for number in (1, 2):
        result = dealer.read()
        assert (result["game"], result["faults"]) == (number, ["timeout", None])
        assert result["ranks"] == [2, 1]
    assert dealer.finish() == 0


def test_an_answer_that_missed_its_time_is_no_move_in_the_next_game(host, tmp_path):
    """Bob holds the first game open until Ann's late answer is surely there."""
    table = ["Ann=guest", "Bob=guest", "--move-time=1.5", "--startup-time=0", "--games=2"]
    dealer = host("countdown", *table, env=countdown(tmp_path / "site"))
    ann, bob = dealer.client("Ann"), dealer.client("Bob")
    bob.read("turn")
    ann.write(as_lines({"op": "rules"}, {"move": "two"}).encode())
    ann.read("rules")
    bob.write(as_lines({"move": "two"}, {"move": "one"}).encode())
    assert ann.read("end")["faults"] == ["timeout", None]
    ann.read("turn")
    ann.send(move="one")
    assert bob.read("start") and bob.read("turn")["view"] == {"left": 4}


def test_an_example_bot_plays_several_games_through_connect(host, home, tmp_path):
    table = ["poker", "Ann=guest", "random", "-o", "hands=2", "--seed=3"]
    dealer = host(*table, "--games=3", "--record", tmp_path / "kept")
    bot = f"{sys.executable} {ROOT / 'examples/bots/bot.py'}"
    command = [sys.executable, ROOT / "examples/connect.py", bot, *dealer.ssh("Ann")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    results = [dealer.read() for _ in range(3)]
    assert (done.returncode, dealer.finish()) == (0, 0)
    assert done.stdout.splitlines() == [
        f"seat 0: scores {result['scores']}, ranks {result['ranks']}" for result in results
    ]
    kept = sorted((tmp_path / "kept").iterdir())
    assert len({json_lines(path.read_text())[0]["seed"] for path in kept}) == 3
    assert not any(dealer.codes["Ann"] in path.read_text() for path in [*kept, *records(home)])
    assert [path.name for path in (home / "ssh").iterdir()] == ["host_key"]
    assert "Ann" in gamehost("stats").stdout
    assert "Game over" in gamehost("replay", kept[0], "--plain").stdout
    assert gamehost("review", kept[0]).returncode == 0


def test_a_killed_host_goes_on_with_the_same_invitations(host, home, tmp_path):
    env = countdown(tmp_path / "site")
    dealer = host("countdown", "Ann=guest", "Bob=guest", "--games=2", env=env)
    ann, bob = dealer.client("Ann"), dealer.client("Bob")
    ann.send(move="two")
    bob.read("turn")
    dealer.process.kill()
    dealer.process.wait()
    assert "no unfinished game" in gamehost("play", "--resume", env=env).stderr
    assert {path.stat().st_mode & 0o777 for path in (home / "ssh").iterdir()} == {0o600}

    again = host("--resume", env=env)
    assert again.invitations == dealer.invitations
    ann, bob = again.client("Ann"), again.client("Bob")
    assert bob.read("turn")["view"] == {"left": 3}
    bob.write(as_lines({"move": "one"}, {"move": "one"}, {"move": "two"}).encode())
    ann.write(as_lines({"move": "two"}, {"move": "one"}, {"move": "one"}).encode())
    assert [again.read()["scores"], again.read()["scores"]] == [[1, 0], [0, 1]]
    assert again.finish() == 0


def test_a_failure_of_the_game_is_explained_only_to_the_host(host, home, tmp_path):
    env = countdown(tmp_path / "site", FAILING + "Countdown = Failing\n")
    dealer = host("countdown", "Ann=guest", "Bob=guest", env=env)
    guests = dealer.client("Ann"), dealer.client("Bob")
    guests[0].send(move="one")
    assert dealer.finish() == 1
    assert "the secret card" in dealer.errors and str(home / "failures") in dealer.errors
    for guest in guests:
        assert guest.finish() == 1 and "The game has failed" in guest.errors
        assert "secret" not in guest.raw.decode() + guest.errors and "/" not in guest.errors


def test_other_cards_change_no_byte_of_the_protocol(host):
    def told(rig):
        table = ["-o", "dealer=1", "-o", "hands=1", "--seed=1", "--rig", rig]
        dealer = host("poker", "Ann=guest", "Bob=guest", *table)
        ann, bob = dealer.client("Ann"), dealer.client("Bob")
        ann.write(as_lines(*[{"move": m} for m in ("check", "stand", "bet 5")]).encode())
        bob.write(as_lines(*[{"move": m} for m in ("check", "stand", "fold")]).encode())
        assert dealer.finish() == ann.finish() == bob.finish() == 0
        assert json.loads(ann.raw.splitlines()[-1])["scores"] == [5, -5]
        return ann.raw, bob.raw

    one, other = told("Ah Ad Ac As 2d Kh Kd Kc Ks 3d"), told("Ah Ad Ac As 2d 7h 8d 2c Js 4d")
    assert one[0] == other[0] and one[1] != other[1]
