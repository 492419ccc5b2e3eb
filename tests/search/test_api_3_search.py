"""The search with `low_wins`, `estimate`, `playout_bot` and moves made of parts, and its words."""

from itertools import combinations

import pytest
from test_search import QUICK, Choices, Gamble, first_hint, variant

import gamehost
from gamehost import GamehostError, Search
from gamehost_connect_four import ConnectFour
from gamehost_nim import Nim
from support.turns import turn_after


def test_the_lowest_score_is_sought_and_values_stay_higher_is_better():
    game = variant(Choices, api_version=3, low_wins=True, results={"a": [5, 0], "b": [2, 0]})
    hint = first_hint(game, 2)
    assert hint.moves == [("b", -2), ("a", -5)]
    assert hint.reason == "B: your lead is about 3 points better than with a."
    assert first_hint(variant(game, api_version=2), 2).moves[0][0] == "a"


class Saving(Gamble):
    """What is saved by the first move is paid out only after a thousand more."""

    api_version = 3

    def setup(self):
        self.saved, self.moves = 0, 0

    def legal(self):
        return ["wait"] if self.moves else ["spend", "save"]

    def play(self, move):
        self.saved += 7 * (move == "save")
        self.moves += 1
        self.turn = 0 if self.moves < 1000 else None

    def scores(self):
        return [self.saved if self.turn is None else 0]


def test_an_estimate_judges_a_game_that_is_cut_short_and_never_the_real_one():
    judged = []
    game = variant(Saving, estimate=lambda self: judged.append(self.moves) or [self.saved])
    assert [value for _, value in first_hint(Saving, 1).moves] == [0, 0]
    assert first_hint(game, 1).moves == [("save", 7), ("spend", 0)]
    assert min(judged) > 0


class Lock(Gamble):
    """`safe` scores 1. After `try`, naming each of six dice as it is rolled scores 10."""

    api_version = 3
    bots = {"reader": lambda turn: str(turn.view["die"] or "safe")}

    def setup(self):
        self.points, self.die, self.left = 0, 0, 6

    def legal(self):
        return list("123456") if self.die else ["safe", "try"]

    def play(self, move):
        self.left -= move == str(self.die)
        if move == "safe" or not self.left or move not in ("try", str(self.die)):
            self.points, self.turn = (1 if move == "safe" else 0 if self.left else 10), None
        self.die = self.luck.roll(1)[0]

    def view(self, seat):
        return {"die": self.die}


def test_a_playout_bot_shows_what_random_play_cannot_and_is_overruled_on_evidence():
    assert first_hint(Lock, 1).moves[0][0] == "safe"
    best, value = first_hint(variant(Lock, playout_bot="reader"), 1).moves[0]
    assert (best, value) == ("try", pytest.approx(8.6, abs=1.4))


def test_random_moves_do_not_spoil_the_estimate_in_a_game_of_dice():
    game = variant(Lock, estimate=lambda self: [self.points if self.turn is None else 10])
    assert first_hint(game, 1).moves == [("try", 10), ("safe", 1)]


def test_the_playout_bots_choice_is_tried_first_and_breaks_ties():
    results = {letter: [0] for letter in "abcdefgh"}
    game = variant(Choices, api_version=3, results=results, bots={"e": lambda turn: "E"})
    for budget in (1, 500):
        assert Search(budget)(turn_after(variant(game, playout_bot="e"), 1, [])) == "e"


def test_a_poor_playout_bot_does_not_hide_a_threat():
    game = variant(ConnectFour, bots={"left": lambda turn: turn.legal[0]}, playout_bot="left")
    assert Search(6000)(turn_after(game, 2, "11223")) == "drop 4"


@pytest.mark.parametrize(
    ("name", "words"), [("bad", "playout_bot, bad, failed: KeyError"), ("none", "must name")]
)
def test_a_playout_bot_that_fails_is_named(name, words):
    game = variant(Lock, bots={"bad": lambda turn: turn.view["pips"]}, playout_bot=name)
    with pytest.raises(GamehostError, match=words):
        gamehost.run(game, ["search"])


class Picking(Gamble):
    """Of thirteen letters the last three are worth 4 each, and each pick has luck of its own."""

    def legal(self):
        return [" ".join(["pick", *three]) for three in combinations("abcdefghijklm", 3)]

    def play(self, move):
        luck = self.luck.stream(move).roll(1, sides=9)[0]
        self.points, self.turn = luck + 4 * len({*move.split()} & {*"klm"}), None


@pytest.mark.parametrize("tries", [240, 260, 280])
def test_it_learns_about_the_parts_of_moves_with_fewer_tries_than_moves(tries):
    hint = first_hint(Picking, 1, Search(budget=9 * tries))
    values = dict(hint.moves)
    assert (hint.moves[0][0], len(values)) == ("pick k l m", 286)
    assert values["pick k l m"] - values["pick a b c"] == pytest.approx(12, abs=5)


def test_a_move_that_is_more_than_its_parts_is_still_found():
    def play(self, move):
        self.points, self.turn = int(move == "pick b e j"), None

    assert first_hint(variant(Picking, play=play), 1, Search()).moves[0] == ("pick b e j", 1)


def test_a_hint_says_how_far_the_best_move_leads_or_that_it_cannot_tell():
    sure, unsure = (first_hint(Gamble, 1, Search(budget)) for budget in (9000, 60))
    assert sure.reason in [f"Roll: about 0.{n} points better than safe." for n in (4, 5, 6)]
    assert sure.against("safe") == sure.reason
    assert unsure.reason.endswith(": the search cannot tell which is better.")
    assert unsure.against(unsure.moves[1][0]) is None


def test_a_game_that_is_only_won_or_lost_is_not_spoken_of_in_points():
    moves = ["take 3 a", "take 4 b", "take 3 c"]
    assert QUICK.hint(turn_after(Nim, 2, moves)).reason == (
        "Take 2 c: about 100% likelier to win than 1 c."
    )
