"""`gamehost stats`."""

import json
import re

from support.commands import gamehost
from support.pty_console import Console
from support.pty_games import countdown, only_record, records, words

# The first player's hand, then the second's; the last pair ties.
WIN, LOSS = "Ah Ad Ac As 2d Kh Kd Kc Ks 3d", "Kh Kd Kc Ks 3d Ah Ad Ac As 2d"
DRAW = "Ah Kh Qh Jh 9c As Ks Qs Js 9d"


def poker(rig, ante):
    table = ("human", "Bob=human", "-o", "dealer=1", "-o", "hands=1", "-o", f"ante={ante}")
    gamehost("play", "poker", *table, "--rig", rig, stdin="check\ncheck\nstand\nstand\n" * 2)


def stats(env=None):
    listed = json.loads(gamehost("stats", "--json", env=env).stdout)
    return {(each.pop("game"), each.pop("player")): each for each in listed}


def test_with_no_games():
    assert stats() == {} and "No game has been finished" in gamehost("stats").stdout


def test_the_figures_come_from_finished_games_of_people():
    for rig, ante in [(LOSS, 4), (DRAW, 5), (WIN, 10)]:
        poker(rig, ante)
    gamehost("play", "poker", "casual")  # left unfinished
    gamehost("play", "poker", "casual", "random", "-o", "hands=1")  # only watched
    found = stats()
    assert set(found) == {("poker", "you"), ("poker", "Bob")}
    figures = {"games": 3, "contests": 3, "wins": 1, "draws": 1, "best": 10, "mean": 2}
    assert found["poker", "you"].items() >= (figures | {"trend": [-4, 0, 10]}).items()
    assert re.search(r"poker +Bob +3 +1 +1 +4 +-2 +-", gamehost("stats").stdout)
    with Console("stats") as console:
        console.wait("▁▃█")
    with Console("stats", columns=40) as console:
        console.wait("Best     10\nMean     2\n")


def test_a_damaged_record_is_named_and_skipped(home):
    poker(WIN, 5)
    damaged = home / "games" / "damaged.jsonl"
    damaged.write_bytes(only_record(home).read_bytes().replace(b"stand", b"\xff"))
    done = gamehost("stats", "--json")
    assert done.returncode == 0 and done.stderr.count("damaged.jsonl") == 1
    assert [each["games"] for each in json.loads(done.stdout)] == [1, 1]


def test_an_endless_game_counts_as_it_stands():
    rig = "Ah Ad Ac  7c 7d 7h  5c 5d 5h  Qh 3s 4d"
    table = ("commerce", "casual", "casual", "-o", "hands=0", "--rig", rig)
    gamehost("play", *table)  # not one hand was played
    gamehost("play", *table, stdin="keep-hand\n")
    found = stats()["commerce", "you"]
    assert (found["games"], found["wins"], found["best"]) == (1, 1, 1)


def test_a_game_played_together_is_no_draw(tmp_path):
    env = words(tmp_path)
    gamehost("play", "words", "Ann=human", "Bob=human", stdin="crane\n", env=env)
    found = stats(env)["words", "Ann"]
    assert (found["games"], found["contests"], found["draws"], found["best"]) == (1, 0, 0, 9)


def test_a_faulted_seat_never_wins(tmp_path, home):
    broken = "\nCountdown.bots = {'broken': lambda turn: 1 / 0}\n"
    env = countdown(tmp_path, broken)
    done = gamehost("play", "countdown", "broken", stdin="one\ntwo\n", env=env)
    assert "has a fault (crash)" in done.stderr and "You won. Scores: Bea 1" in done.stdout
    assert stats(env)["countdown", "you"]["wins"] == 1
    assert "Bea lost its seat" in gamehost("replay", records(home)[0], env=env).stdout
    assert stats()["countdown", "you"]["wins"] == 1  # it still counts once the game is uninstalled
