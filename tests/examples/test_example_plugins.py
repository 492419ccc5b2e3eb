"""The packages in examples/plugins, installed and played."""

import ast
import json

import pytest

from support.client import Client
from support.commands import ROOT
from support.environments import build_wheel, fresh_environment, succeed

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "examples" / "plugins"
GAMES = ["nim", "connect-four", "goofspiel", "jotto", "spades", "hearts"]
GAMES += [f"openspiel-{name}" for name in ("tic-tac-toe", "kuhn-poker", "matrix-rps")]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    wheel = build_wheel(ROOT, tmp_path_factory.mktemp("host"))
    packages = [path.parent for path in EXAMPLES.glob("*/pyproject.toml")]
    return fresh_environment(tmp_path_factory.mktemp("venv"), wheel, *packages)


def client(host, *arguments):
    return Client(*arguments, command=host.command)


def scores_after(host, game, moves, *arguments):
    with client(host, game, *arguments) as table:
        for move in moves:
            assert "error" not in [message["type"] for message in table.move(move)]
        assert table.prompt is None
        return table.messages[-1]["scores"]


def test_all_eight_load(host):
    plugins = json.loads(host.gamehost("plugins", "--json").stdout)
    assert len({plugin["package"] for plugin in plugins} - {"gamehost"}) == 8
    assert [plugin for plugin in plugins if plugin["error"]] == []


@pytest.mark.parametrize("game", GAMES)
def test_each_passes_check(host, game):
    done = host.gamehost("check", game, "--games", 3, "--json")
    report = json.loads(done.stdout)
    assert (report["failures"], report["notes"]) == ([], [])
    optional = {"connect-four": {"screen", "bots"}, "jotto": {"secrets"}}
    assert optional.get(game, {"record"}) <= set(report["passed"])


@pytest.mark.parametrize("game", GAMES)
def test_each_is_played_on_the_pipe_and_at_the_prompt(host, game, tmp_path):
    arguments = [
        game,
        *["random"] * {"spades": 3, "hearts": 3, "goofspiel": 2}.get(game, 1),
        "--seed",
        1,
    ]
    with client(host, *arguments) as table:
        end = table.play_on()
    moves = [message["legal"][0] for message in table.messages if message["type"] == "turn"]
    record = tmp_path / "game.jsonl"
    played = host.gamehost("play", *arguments, "--record", record, stdin="\n".join(moves))
    assert played.returncode == 0
    assert json.loads(record.read_text().splitlines()[-1])["scores"] == end["scores"]
    assert host.gamehost("replay", record, "--verify").returncode == 0


def test_nim_is_short_and_has_no_optional_method():
    source = (EXAMPLES / "nim" / "gamehost_nim.py").read_text()
    assert len([line for line in source.splitlines() if line.strip()]) <= 25
    members = ast.parse(source).body[-1].body
    methods = [member.name for member in members if isinstance(member, ast.FunctionDef)]
    assert methods == ["setup", "legal", "play", "view", "scores"]


def test_the_default_opponent_is_the_search_and_punishes_a_mistake(host):
    with client(host, "nim", "--seed", 1) as table:
        table.move("take 3 a")
        assert table.prompt["view"]["heaps"] == {"a": 0, "b": 4, "c": 4}


def test_alphabeta_beats_a_player_who_fills_columns_in_order(host):
    with client(host, "connect-four", "alphabeta", "--seed", 1) as table:
        assert table.play_on()["scores"] == [-1, 1]


def test_the_last_stone_wins_nim(host):
    moves = ["take 3 a", "take 4 b", "take 4 c", "take 1 c"]
    assert scores_after(host, "nim", moves, "client", "client") == [0, 1]


@pytest.mark.parametrize(
    ("columns", "scores"),
    [
        ("1122334", [1, -1]),
        ("12121232", [-1, 1]),
        ("12233434474", [1, -1]),
        ("76655454414", [1, -1]),
        ("121212212121343434434343565656656565777777", [0, 0]),
    ],
    ids=["across", "up", "rising", "falling", "full"],
)
def test_connect_four_lines(host, columns, scores):
    assert scores_after(host, "connect-four", columns, "client", "client") == scores


@pytest.mark.parametrize(("columns", "best"), [("11223", "drop 4"), ("121232", "drop 2")])
def test_the_search_blocks_a_line_of_three(host, columns, best):
    with client(host, "connect-four", "client", "client") as table:
        for column in columns:
            table.move(column)
        assert table.send({"op": "hint"})[0]["moves"][0]["move"] == best


def test_a_bid_is_hidden_until_all_are_in(host):
    def second_turn(bid):
        with client(host, "goofspiel", "client", "client", "--seed", 1) as table:
            return table.move(bid)

    assert second_turn("bid 1") == second_turn("bid 7")


def test_the_highest_lone_bid_takes_the_prize(host):
    moves = ["bid 2", "bid 2", "bid 1", "bid 1", "bid 1", "bid 2"]
    table = ["client", "client", "client", "-o", "cards=2", "--rig", "2 1"]
    assert scores_after(host, "goofspiel", moves, *table) == [0, 0, 3]


def test_jotto_takes_any_word_and_scores_together(host):
    with client(host, "jotto", "client", "client", "--rig", "crane") as table:
        assert table.prompt["legal_complete"] is False
        assert "five letters" in table.move("guess no")[0]["message"]
        table.move("Guess REACT")
        assert table.prompt["view"]["clues"] == [{"word": "react", "shared": 4, "placed": 1}]
        assert table.move("crane")[-1]["scores"] == [11, 11]


def test_a_package_adds_a_bot_to_poker(host):
    rig = "2c 3d 5h 9s Jc Ah Ad As Kc Kd"
    with client(host, "poker", "rock", "--rig", rig, "-o", "dealer=1") as table:
        table.move("check")
        assert table.prompt["view"]["bets"][0] == ["check", "bet 10"]


def test_openspiel_keeps_its_own_rules(host):
    moves = ["x(0,0)", "o(1,0)", "x(0,1)", "o(1,1)", "x(0,2)"]
    assert scores_after(host, "openspiel-tic-tac-toe", moves, "client", "client") == [1, -1]
    rig = ["--rig", "0 2"]  # a jack and a king
    table = ["client", "client", *rig]
    assert scores_after(host, "openspiel-kuhn-poker", ["bet", "bet"], *table) == [-2, 2]


@pytest.mark.parametrize(
    ("game", "parameters", "reason"),
    [
        ("connect-four", "rows=0", "makes OpenSpiel crash"),
        ("connect-four", "depth=1", "Unknown parameter 'depth'"),
        ("hex", "board_size=0", "no legal move"),
    ],
)
def test_parameters_that_openspiel_cannot_play_are_refused(host, game, parameters, reason):
    done = host.gamehost("serve", f"openspiel-{game}", "-o", f"parameters={parameters}")
    assert done.returncode == 2
    said = " ".join((done.stdout + done.stderr).split())
    assert f"option parameters='{parameters}'" in said
    assert reason in said


def test_openspiel_takes_sound_parameters(host):
    with client(host, "openspiel-connect-four", "random", "-o", "parameters=columns=4") as table:
        assert len(table.prompt["legal"]) == 4


def test_only_the_bridge_needs_openspiel(host):
    program = "import sys, gamehost; gamehost.new('nim'); print('pyspiel' in sys.modules)"
    assert succeed(host.python, "-c", program) == "False\n"
    assert "Required-by: gamehost-openspiel\n" in host.pip("show", "open_spiel")
