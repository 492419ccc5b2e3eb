"""PLAYER `FILE.py:NAME`."""

import json
import subprocess
from textwrap import dedent

import pytest
from started import Played

import gamehost as api
from support.arena import records, result
from support.commands import GAMEHOST, PATIENCE, environment, gamehost, json_lines
from support.sites import add_package

SEARCHER = '''
from gamehost import Reply

class Bot:
    """All that a Turn offers bears on its moves."""

    def __init__(self):
        self.events = 0

    def __call__(self, turn):
        self.events += sum(len(event.pop("type")) for event in turn.events)
        table = turn.imagine()
        assert (table.turn, table.legal) == (turn.seat, turn.legal)
        for _ in range(3):
            if table.legal:
                table.play(turn.random.choice(table.legal))
        seen = repr([table.view(seat) for seat in range(table.seats)])
        mixed = sum(seen.encode()) + self.events + len(turn.players) + len(repr(turn.options))
        return Reply(turn.legal[mixed % len(turn.legal)], say=str(mixed))
'''
OPEN_GAME = '''
from collections import defaultdict
from gamehost import Game

UNSET = object()

class Race(Game):
    """Roll one die or two. The first to 30 wins."""

    api_version = 2
    perfect_information = True

    def setup(self):
        self.totals = defaultdict(lambda: 0)
        self.dice = self.luck.stream("dice")
        self.winner = UNSET

    def legal(self):
        return ["1", "2"]

    def play(self, move):
        self.totals[self.turn] += sum(self.dice.roll(int(move)))
        if self.totals[self.turn] >= 30:
            self.winner = self.turn
        self.turn = 1 - self.turn if self.winner is UNSET else None

    def view(self, seat):
        return {"totals": [self.totals[0], self.totals[1]]}

    def scores(self):
        return [int(self.winner == seat) for seat in range(2)]
'''


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(source, name="mybot.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(dedent(source))

    return write


@pytest.mark.parametrize(("game", "options"), [("poker", ["-o", "hands=3"]), ("race", [])])
def test_it_plays_as_it_would_in_the_hosts_own_process(write, tmp_path, game, options):
    write(SEARCHER)
    add_package(tmp_path / "plugins", "race-game", OPEN_GAME, {"race": "Race"})
    env = add_package(tmp_path / "plugins", "inside", SEARCHER, {f"{game}.inside": "Bot"})
    played = []
    for number, player in enumerate(["mybot.py:Bot", "inside"]):
        out = tmp_path / str(number)
        terms = ("--games", 4, "--seed", 1, "--move-time", 60, "--startup-time", 60, "--out", out)
        report = result("match", game, f"a={player}", "random", *options, *terms, env=env)
        assert report["faulted_games"] == 0
        played.append([lines[1:] for lines in records(out).values()])
    assert played[0] == played[1]


def test_its_process_holds_no_seed_and_no_other_hand(write, tmp_path):
    write("""
        import gc, os, sys
        def choose(turn):
            held = [o for o in gc.get_objects() if type(o).__name__ in ("Table", "Luck", "Setup")]
            print(held, sys.argv, dict(os.environ), turn.view, turn.events, file=open("saw", "w"))
            return turn.legal[0]
    """)
    rig = "2c 5d 8h Js Kd  Ah Ad As 7c 3d"
    arguments = ("--seed", "secret-seed", "--rig", rig, "-o", "dealer=0")
    assert gamehost("serve", "poker", "client", "mybot.py:choose", *arguments).stderr == ""
    saw = (tmp_path / "saw").read_text()
    assert saw.startswith("[] ") and "'Ah'" in saw
    assert "secret-seed" not in saw and "'Kd'" not in saw


def test_prints_go_to_stderr_and_neighbours_can_be_imported(write):
    write("FIRST = 0", "my bots/helper.py")
    source = """
        import os, sys, helper
        from gamehost import Reply
        class Move(str): pass
        def choose(turn):
            print("from Python", repr(sys.stdin.read()))
            os.write(1, b"from C\\n")
            return Reply(Move(turn.legal[helper.FIRST]), "\\ud83d", note="because")
        if __name__ == "__main__":
            sys.exit("run as a script")
    """
    write(source, "my bots/random.py")
    played = Played("my bots/random.py:choose", trace=True, startup_time=60)
    assert played.faults == []
    assert played.stderr == b"from Python ''\nfrom C\n" * 13
    assert played.traces[0].count(b'"note":"because"') == 13


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def choose(turn): return 1 / 0", ["crash", "line 1, in choose", "ZeroDivisionError"]),
        (
            "import threading\nthreading.Timer(600, print).start()\ndef choose(turn): return {}[1]",
            ["crash: It exited with status 1.", "KeyError"],
        ),
        ("def choose(turn) return", ["crash", "SyntaxError"]),
        ("def chose(turn): pass", ["crash", "has no 'choose'. Did you mean 'chose'?"]),
        ("def choose(turn): pass", ["illegal: It returned None, not a move."]),
        ("def choose(turn): return {'move': 1}", ["illegal: It returned the dict {'move': 1},"]),
    ],
)
def test_faults(write, source, words):
    write(source)
    (fault,) = Played("mybot.py:choose", startup_time=60).faults
    assert all(word in fault for word in words)
    assert "python_runner" not in fault and "importlib" not in fault


@pytest.mark.parametrize(
    ("source", "words"),
    [("def choose(turn): pass", "Did you mean 'choose'?"), ("chose = 3", "neither a function")],
)
def test_one_that_cannot_be_loaded_is_refused_before_any_game(write, tmp_path, source, words):
    write(source)
    done = gamehost("match", "yatz", "mybot.py:chose", "casual", "--startup-time", 60, "--out", "o")
    assert (done.returncode, done.stdout, words in done.stderr) == (2, "", True)
    assert not (tmp_path / "o").exists()


def test_it_is_on_the_clock(write):
    write("def choose(turn):\n    while True: pass")
    assert Played("mybot.py:choose", move_time=0.5, startup_time=0).faults[0].startswith("timeout")


def test_neither_a_request_nor_a_record_starts_it(write, tmp_path):
    write("open('started', 'w')\ndef choose(turn): return turn.legal[0]")
    request = {"op": "new", "game": "poker", "players": ["client", "mybot.py:choose"]}
    assert "never a command" in gamehost("serve", stdin=json.dumps(request)).stdout
    gamehost("play", "poker", "human", "random", "--record", "game.jsonl")
    record = tmp_path / "game.jsonl"
    header, *moves = json_lines(record.read_text())
    header["seats"][1] |= {"kind": "command", "source": "mybot.py:choose"}
    record.write_text("".join(json.dumps(line) + "\n" for line in [header, *moves]))
    assert "never run" in gamehost("play", "--resume", record).stderr
    assert not (tmp_path / "started").exists()


def test_feeding_it_a_trace_leaves_the_keyboard_to_the_debugger(write, tmp_path):
    write("def choose(turn): return turn.random.choice(turn.legal)")
    played = Played("mybot.py:choose", trace=True, startup_time=60)
    (tmp_path / "trace").write_bytes(played.traces[0])
    write(
        """
        def choose(turn):
            if turn.view == FIRST:
                breakpoint()
            return turn.random.choice(turn.legal)
    """.replace("FIRST", repr(dict(api.new("yatz", seats=1, seed="0").view(0))))
    )
    done = subprocess.run(
        [GAMEHOST, "trace", "trace", "--feed", "mybot.py:choose"],
        input="p 'seat', turn.seat\ncontinue\n",
        capture_output=True,
        text=True,
        env=environment(),
        timeout=PATIENCE,
    )
    assert "(Pdb) ('seat', 0)" in done.stderr
    assert [reply["move"] for reply in json_lines(done.stdout)] == played.moves
