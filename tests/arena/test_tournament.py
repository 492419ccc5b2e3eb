"""`gamehost tournament`: its tables, rosters and ratings."""

import json
import re
from collections import Counter
from math import comb, log10

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamehost.arena.pairings import choose_tables
from gamehost.arena.roster import read_roster
from gamehost.registry.catalog import find_game
from support.arena import add_entry, records, result
from support.commands import gamehost

ROSTER = "# The field\ncasual\nZoë=expert  # the favourite\nv#2=random\n"


def test_every_pair_meets_and_the_cross_table_follows_from_the_records(tmp_path):
    names = ["low", "high", "random", "middle"]
    report = result("tournament", "pick", *names, "--games", 60, "--seed", 1, "--out", tmp_path)
    ahead = Counter()
    for header, *_, end in records(tmp_path).values():
        (a, b), (rank_a, rank_b) = header["players"], end["ranks"]
        ahead[a, b] += (1 + rank_b - rank_a) / 2
        ahead[b, a] += (1 + rank_a - rank_b) / 2
    assert (report["games"], report["tables"]) == (360, 6)
    assert [player["name"] for player in report["players"]] == names
    assert report["cross_table"] == [
        [None if a == b else ahead[a, b] / 60 for b in names] for a in names
    ]
    # At the best fit, each player is expected to win as many games as it did.
    ratings = {player["name"]: player["rating"] for player in report["players"]}
    for a in names:
        chances = [1 / (1 + 10 ** ((ratings[b] - ratings[a]) / 400)) for b in names if b != a]
        assert 60 * sum(chances) == pytest.approx(sum(ahead[a, b] for b in names), abs=0.1)
    assert sum(ratings.values()) / 4 == pytest.approx(1500, abs=0.1)


def test_two_ratings_differ_by_the_odds():
    high, low = result("tournament", "pick", "high", "low", "--games", 2000, "--seed", 1)["players"]
    odds = high["win_rate"] / low["win_rate"]
    assert high["rating"] - low["rating"] == pytest.approx(400 * log10(odds), abs=0.2)
    assert high["rating_ci95"][0] > 1500 > low["rating_ci95"][1]


@pytest.mark.slow
@pytest.mark.parametrize("games", [1, 3000])
def test_a_player_who_never_loses_has_a_finite_rating(games):
    report = result(
        "tournament", "pick", "high", "low", "cheats", "-o", "turns=10", "--games", games
    )
    high, low, cheats = report["players"]
    assert high["win_rate"] == 1
    assert 4000 > high["rating"] > low["rating"] > cheats["rating"] > -1000
    assert high["rating_ci95"][0] < high["rating"] < high["rating_ci95"][1] < 5000


@pytest.mark.parametrize(
    ("arguments", "seats", "tables", "players"),
    [
        (("commerce", *["random"] * 5), 4, 5, 5),
        (("commerce", "casual", "random"), 4, 1, 4),
        (("commerce", *["random"] * 5, "--seats", 3), 3, 10, 5),
        (("yatz", *["random"] * 3), 2, 3, 3),
        (("solo", "low", "high", "random"), 1, 3, 3),
        (("pick", *["random"] * 5, "--tables", 2), 2, 2, 5),
    ],
)
def test_the_size_and_number_of_tables(arguments, seats, tables, players):
    report = result("tournament", *arguments, "--games", 1)
    assert (report["seats"], report["tables"], len(report["players"])) == (seats, tables, players)
    assert report["games"] == seats * tables
    assert all(isinstance(player["rating"], float) for player in report["players"])
    assert gamehost("tournament", *arguments, "--games", 1).returncode == 0


def test_those_who_play_alone_are_compared_on_the_same_deals():
    report = result("tournament", "solo", "low", "high", "--games", 20)
    low, high = report["players"]
    assert high["mean"] - low["mean"] == pytest.approx(4)
    assert report["cross_table"] == [[None, 0], [1, None]]


def test_the_report_puts_the_best_first():
    text = gamehost("tournament", "pick", "low", "high", "middle", "-o", "turns=30").stdout
    assert re.findall(r"^\d (\w+)", text, re.MULTILINE) == ["high", "middle", "low"] * 2
    assert re.search(r"2 middle +0% +- +100%", text)
    team = gamehost("tournament", "team", "low", "high", "middle", "-o", "turns=30").stdout
    assert re.findall(r"^\d (low|high|middle)", team, re.MULTILINE) == ["high", "middle", "low"]
    assert "Rating" not in team


@pytest.mark.slow
@given(st.integers(1, 5), st.integers(0, 8), st.integers(1, 150), st.text(max_size=3))
def test_chosen_tables_are_fair(seats, others, count, seed):
    players = seats + others
    tables = choose_tables(players, seats, count, seed)
    assert len(tables) == count
    assert all(len(set(table)) == seats for table in tables)
    assert len(set(tables)) == min(count, comb(players, seats))
    played = [sum(player in table for table in tables) for player in range(players)]
    assert max(played) - min(played) <= 1


@pytest.mark.parametrize(("players", "seats", "count"), [(8, 2, 8), (50, 2, 60), (12, 4, 6)])
def test_enough_tables_link_every_player_to_every_other(players, seats, count):
    tables, linked = choose_tables(players, seats, count, "x"), {0}
    for _ in range(players):
        linked.update(*(table for table in tables if linked.intersection(table)))
    assert len(linked) == players


@pytest.mark.parametrize(
    "saved",
    [
        ROSTER.encode(),
        ROSTER.encode("utf-8-sig"),
        ROSTER.replace("\n", "\r\n\r\n  ").encode("utf-16"),
        ROSTER.encode("utf-16-be"),
        ROSTER.replace("\n", "\r").strip().encode(),
        ROSTER.replace("casual", "CASUAL\t").replace("v#2=random", '"v#2=random"').encode()
        + b"\x1a",
        ROSTER.replace("=", " = ").encode(),
        b"# caf\xe9\n" + ROSTER.encode("utf-8-sig"),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "roster").write_bytes(saved)
    players = read_roster(tmp_path / "roster", *find_game("poker"))
    assert [(player.name, player.source) for player in players] == [
        ("casual", "casual"),
        ("Zoë", "expert"),
        ("v#2", "random"),
    ]


def test_a_roster_holds_commands(bots, tmp_path):
    (tmp_path / "roster").write_text(f'{bots("good", "a")} # mine\n"{bots("good", "b")}"\n')
    report = result("tournament", "pick", "--roster", tmp_path / "roster", "--move-time", 60)
    assert [player["name"] for player in report["players"]] == ["a", "b"]
    assert report["faulted_games"] == 0


def test_accents_work_in_an_ascii_locale(tmp_path):
    folder = add_entry(tmp_path / "Zoë", "é")
    (folder / "bot.sh").rename(folder / "zoë.sh")
    (folder / "roster").write_text("Zoë=sh zoë.sh\nlow\n")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": 0, "PYTHONCOERCECLOCALE": 0}
    command = ("tournament", "pick", "--games", 2, "--move-time", 60)
    report = result(*command, "--roster", "roster", "--out", "out", cwd=folder, env=ascii_only)
    assert (report["players"][0]["name"], report["faulted_games"]) == ("Zoë", 0)
    (folder / "command.txt").write_text("sh zoë.sh")
    report = result(*command, "--entries", folder.parent, "--out", tmp_path / "o", env=ascii_only)
    assert (report["players"][0]["name"], report["faulted_games"]) == ("é", 0)


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (None, "Cannot read the roster"),
        (b"# nobody\n", "takes 1 to 1,000 players"),
        (b"low\n\nhihg\n", "line 3: pick has no bot 'hihg'"),
        (b"Zo\xeb=low\n", "line 1: It is not UTF-8"),
        (b"human\nlow\n", "Only bots"),
        (b"low\n" * 1001, "not 1,001"),
        (b"low\n" * 200, "19,900 tables"),
        (b"#" * 2**21, "at most 1 MiB"),
        (b"low\npython3 " + b"x" * 10**6, "line 2: A line has at most 8,192 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_roster_is_refused(tmp_path, saved, words):
    if saved:
        (tmp_path / "roster").write_bytes(saved)
    done = gamehost("tournament", "pick", "--roster", tmp_path / "roster")
    assert done.returncode == 2
    assert words in done.stderr


def test_one_deal_gives_a_rating_but_no_interval():
    arguments = ("tournament", "poker", "casual", "random", "-o", "hands=1", "--games", 2)
    first, _ = json.loads(gamehost(*arguments, "--json").stdout)["players"]
    assert (first["ci95"], first.get("rating_ci95"), first["rating"] > 0) == (None, None, True)
    assert "rating_ci95_low" in gamehost(*arguments, "--csv").stdout
    assert "+/-" not in gamehost(*arguments).stdout


def test_a_player_with_no_game_is_noted_and_widens_no_interval():
    def intervals(*arguments):
        report = result("tournament", "pick", "--games", 400, "--seed", 1, *arguments)
        return sorted(player["rating_ci95"] for player in report["players"] if player["games"])

    crowded = ("low", "low", "low", "--tables", 1)
    assert intervals(*crowded) == intervals("low", "low")
    assert "left 1 player with no game" in gamehost("tournament", "pick", *crowded).stdout
