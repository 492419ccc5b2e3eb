"""`gamehost review`."""

import json

import pytest
from coach_games import bots_record, player, prizes, prizes_playback, prizes_record, reviewed, save

from gamehost.coach.report import ReviewTally
from gamehost.coach.review import review_seat
from gamehost.coach.selection import Chosen, Found, select
from gamehost.core.errors import UsageError
from gamehost.core.setup import PlayerSpec
from support.commands import gamehost
from support.pty_console import CTRL_C, Console
from support.pty_games import countdown


@pytest.fixture
def env(tmp_path):
    return prizes(tmp_path)


def test_a_name_is_followed_through_its_seats(tmp_path, env):
    folder = tmp_path / "records"
    save(folder, "a", prizes_record("tin gold gold gold iron gold", ("Ann", "Bo")))
    second = prizes_record("tin gold tin iron tin gold", ("Bo", "Ann"))
    save(folder / "more", "b", b"\xef\xbb\xbf" + second.replace(b"\n", b"\r\n"))
    save(folder, "unfinished", prizes_record("tin", ("Ann", "Bo")))
    save(folder, "damaged", second.replace(b'"iron"', b'"lead"'))
    save(folder, "empty", b"")
    done = gamehost("review", folder, "--player", "ann", "--json", env=env)
    assert done.returncode == 0 and "Left out: 1 unfinished game" in done.stderr
    assert done.stderr.count("damaged.jsonl") == done.stderr.count("empty.jsonl") == 1
    report = json.loads(done.stdout)
    assert [report[name] for name in ("player", "games", "moves", "loss_per_game")] == [
        "Ann",
        2,
        6,
        9,
    ]
    assert report["themes"] == [
        {"theme": "junk", "moves": 1, "loss_per_game": 5},
        {"theme": "metals", "moves": 2, "loss_per_game": 4},
    ]
    worst = [(each["record"], each["move_number"], each["loss"]) for each in report["worst"]]
    first, later = str(folder / "a.jsonl"), str(folder / "more" / "b.jsonl")
    assert worst == [(first, 1, 10), (first, 5, 4), (later, 4, 4)]
    assert reviewed(folder, "--player", "Ann", "--jobs", 2, env=env) == report


@pytest.mark.parametrize("theme", ["metals", None])
def test_themes_are_listed_only_if_the_adviser_names_some(tmp_path, theme):
    adviser = f"\nPrizes.adviser = lambda turn: Hint([*WORTH.items()], 'worth', theme={theme!r})"
    record = save(tmp_path, "a", prizes_record("tin gold iron"))
    text = gamehost("review", record, env=prizes(tmp_path, adviser)).stdout
    assert "The costliest moves" in text and ("Theme" in text) == bool(theme)


def test_an_out_folder_counts_a_deal_once_and_leaves_out_moves_after_a_fault(tmp_path):
    quitter = "\nPrizes.bots['quitter'] = lambda turn: 'iron' if turn.view['round'] == 1 else 1 / 0"
    env, out = prizes(tmp_path, quitter), tmp_path / "out"
    gamehost("match", "prizes", "quitter", "smith", "--games", 2, "--out", out, env=env)
    save(out / "records", "stray", prizes_record("tin " * 6, ("quitter", "smith")))
    report = reviewed(out, "--player", "quitter", env=env)
    figures = [report[name] for name in ("games", "moves", "loss_per_game", "faults", "ci95")]
    assert figures == [2, 2, 4, 2, None]


def test_the_interval_holds_the_mean_and_no_negative_loss():
    tally = ReviewTally()
    for deal, moves in enumerate(["gold gold gold", "gold gold tin", "gold gold gold"]):
        tally.add(Chosen("path", deal, 0), review_seat(prizes_playback(moves), 0))
    report = tally.report("prizes", "you")
    assert report.ci95[0] == 0 < report.loss_per_game < report.ci95[1]


def found(*tables):
    return [
        Found(f"{game}{deal}", deal, game, list(map(player, names)))
        for deal, (game, *names) in enumerate(map(str.split, tables))
    ]


def no_choice(flag, names):
    raise UsageError(f"{flag} {names}")


@pytest.mark.parametrize(
    ("tables", "game", "name", "expected"),
    [
        (["yatz casual human", "poker casual expert"], None, None, ("yatz", "you", [1])),
        (["yatz casual", "yatz casual"], None, None, ("yatz", "casual", [0, 0])),
        (["yatz Ann", "poker Bo Cy"], None, "cy", ("poker", "Cy", [1])),
        (["yatz human", "poker Bo human"], "YATZ", "human", ("yatz", "human", [0])),
        (["yatz human", "poker human"], None, None, r"--game \['poker', 'yatz'\]"),
        (["yatz Ann Bo casual"], None, None, r"--player \['Ann', 'Bo'\]"),
        (["yatz casual"], None, "causal", "no player 'causal'. Did you mean 'casual'"),
        (["yatz casual"], "chess", None, "no game 'chess'"),
    ],
)
def test_what_may_be_left_out(tables, game, name, expected):
    if isinstance(expected, str):
        with pytest.raises(UsageError, match=expected):
            select(found(*tables), game, name, no_choice)
    else:
        chosen = select(found(*tables), game, name, no_choice)
        assert (chosen.game, chosen.player, [each.seat for each in chosen.records]) == expected


def test_several_games_are_asked_about_on_a_terminal_only(home, env):
    save(home / "games", "a", prizes_record("tin gold gold"))
    save(home / "games", "b", bots_record("yatz", ["random"], "s"))
    done = gamehost("review", env=env)
    assert done.returncode == 2 and "prizes, yatz. Choose one with --game" in done.stderr
    with Console("review", columns=40, env=env) as console:
        console.wait("Which game (prizes, yatz)?")
        assert console.finish("pr\r") == 0
        assert b"Blunder: tin lost 10 coins." in console.raw


def test_an_interrupted_review_gives_what_it_has(tmp_path):
    slow = (
        "\nimport time\nplain = advise\n"
        "Prizes.adviser = lambda turn: time.sleep(0.3 + 600 * (turn.view['last'] == 'tin')) "
        "or plain(turn)"
    )
    save(tmp_path / "r", "a", prizes_record("iron gold gold"))
    save(tmp_path / "r", "b", prizes_record("tin gold gold"))
    with Console("review", tmp_path / "r", env=prizes(tmp_path, slow)) as console:
        console.wait("Reviewing game 2 of 2")
        assert console.finish(CTRL_C) == 130
        assert b"first 1 game only" in console.raw and b"4 coins per game" in console.raw


def test_a_plugins_words_cannot_steer_the_terminal(tmp_path):
    loud = "\nPrizes.adviser = lambda t: Hint(list(WORTH.items()), *['\\x1b[2J[red]'] * 3)"
    path = save(tmp_path, "a", prizes_record("tin gold gold"))
    shown = gamehost("review", path, env=prizes(tmp_path, loud)).stdout
    assert "\x1b" not in shown and shown.count(r"\x1b[2J[red]") == 3


def test_what_cannot_be_reviewed_says_why(tmp_path):
    env = countdown(tmp_path)
    assert "No game has been played" in gamehost("review").stderr
    gamehost("play", "countdown", stdin="one\n", env=env)
    done = gamehost("review", env=env)
    assert done.returncode == 1 and "countdown has no hints" in done.stderr


def test_a_player_who_filled_a_team_is_followed_through_both_seats():
    seats = [PlayerSpec(name, "bot", "random") for name in ("ann/1", "bob/1", "ann/2", "bob/2")]
    records = [Found("spades0", 0, "spades", seats)]
    for name, expected in [("ann", [0, 2]), ("bob/2", [3])]:
        assert [each.seat for each in select(records, None, name, None).records] == expected
