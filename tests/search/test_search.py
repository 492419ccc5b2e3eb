"""The generic bot and its hints, on small games whose best moves are known."""

from functools import reduce
from operator import xor

import pytest

import gamehost
from gamehost import Game, GamehostError, Search
from gamehost_connect_four import ConnectFour
from gamehost_jotto import Jotto
from gamehost_nim import Nim
from support.turns import turn_after

QUICK = Search(budget=1500)


class Choices(Game):
    """Seats pick letters in turn, and the word that they spell has the scores in `results`."""

    api_version = 2
    perfect_information = True
    min_players, max_players = 1, 4
    results = {}

    def setup(self):
        self.word = ""

    def legal(self):
        length = len(self.word)
        return sorted({word[length] for word in self.results if word.startswith(self.word)})

    def play(self, move):
        self.word += move
        self.turn = None if self.word in self.results else (self.turn + 1) % self.seats

    def view(self, seat):
        return {"word": self.word}

    def scores(self):
        return self.results.get(self.word, [0] * self.seats)


class Gamble(Choices):
    """`safe` scores 3, and `roll` what a die shows: 3.5 on average."""

    def setup(self):
        self.points, self.cup = 0, self.luck.stream("cup")

    def legal(self):
        return ["safe", "roll"]

    def play(self, move):
        self.points, self.turn = 3 if move == "safe" else self.cup.roll(1)[0], None

    def view(self, seat):
        return {}

    def scores(self):
        return [self.points]


def variant(base, **members):
    return type("Variant", (base,), members)


def first_hint(game, seats, search=QUICK, **setup):
    return search.hint(turn_after(game, seats, [], **setup))


@pytest.mark.parametrize(
    "moves", [["take 4 b"], ["take 3 a"], ["take 5 c"], ["take 2 a", "take 2 b"]]
)
def test_it_finds_the_winning_move_at_nim(moves):
    turn = turn_after(Nim, 2, moves)
    table = turn.imagine()
    table.play(Search()(turn))
    assert reduce(xor, table.view(0)["heaps"].values()) == 0


@pytest.mark.parametrize(
    ("columns", "best"),
    [("112233", {4}), ("11223", {4}), ("121232", {2}), ("334", {2, 5})],
    ids=["win", "block a row", "block a column", "stop an open three"],
)
def test_it_sees_the_threats_of_connect_four(columns, best):
    move = Search()(turn_after(ConnectFour, 2, columns))
    assert int(move.split()[1]) in best


def test_rivals_are_expected_to_play_for_themselves():
    results = {"aa": [9, 0, 0], "ab": [9, 0, 0], "ac": [0, 1, 0], "ba": [2, 1, 1]}
    hint = first_hint(variant(Choices, results=results), 3)
    assert (hint.moves, hint.noise) == ([("b", 1), ("a", -0.5)], 0)
    assert hint.measure == "estimated gain on rivals"


def test_a_sealed_move_is_not_answered_as_if_it_were_seen():
    """A or b wins 4 unless it is guessed, so either is worth more than the sure 1 of c."""

    def imagine(self, seat, view):
        self.word = self.luck.pick("abc") if seat else ""

    results = {"aa": [0, 0], "ab": [4, 0], "ba": [4, 0], "bb": [0, 0], "ca": [1, 0], "cb": [1, 0]}
    game = variant(Choices, results=results, imagine=imagine, view=lambda self, seat: {})
    assert QUICK(turn_after(game, 2, [])) != "c"


def test_a_partner_is_expected_to_help():
    results = {"aaa": [0, 0, 9, 0], "aab": [0, 9, 0, 0], "b": [2, 0, 0, 0]}
    game = variant(Choices, results=results)
    assert first_hint(game, 4).moves[0][0] == "b"
    teamed = variant(game, teams=lambda self: [[0, 2], [1, 3]])
    assert first_hint(teamed, 4).moves == [("a", 4.5), ("b", 1)]


def test_a_cooperative_table_plays_for_its_score():
    results = {"aa": [0, 0], "ab": [5, 5], "b": [3, 3]}
    hint = first_hint(variant(Choices, results=results, cooperative=True), 2)
    assert (hint.moves, hint.measure) == ([("a", 5), ("b", 3)], "estimated gain")


@pytest.mark.parametrize("face", [1, 6])
def test_a_gamble_is_worth_its_average_whatever_is_really_to_come(face):
    hint = first_hint(Gamble, 1, Search(budget=9000), rig=[face])
    assert hint == first_hint(Gamble, 1, Search(budget=9000))
    (best, value), second = hint.moves
    assert (best, second) == ("roll", ("safe", pytest.approx(3)))
    # 500 rolls each, of a die whose standard deviation is 1.71.
    assert hint.noise == pytest.approx(2 * 1.71 / 500**0.5, rel=0.1)
    assert abs(value - 3.5) < 1.5 * hint.noise


@pytest.mark.parametrize(("scale", "shift"), [(2.0**-200, 0), (2.0**600, 0), (1, -(2**30))])
def test_the_scale_of_scores_changes_no_move(scale, shift):
    def scores(self):
        return [scale * score + shift for score in ConnectFour.scores(self)]

    plain, scaled = first_hint(ConnectFour, 2), first_hint(variant(ConnectFour, scores=scores), 2)
    assert scaled.moves == [(move, value * scale) for move, value in plain.moves]


def test_a_game_with_forms_is_searched_over_its_listed_moves():
    clues = ["guess acorn", "guess flint", "guess ghost"]
    assert QUICK(turn_after(Jotto, 2, clues, rig=["dwarf"])) == "guess dwarf"


def test_an_endless_game_is_searched_to_the_end_of_the_round():
    rig = ["Ah", "Ad", "Ac", "3s", "4d", "6h", "7s", "8d", "Tc", "2c", "5h", "9s"]
    moves = ["keep-hand", "knock", "swap 7s 9s"]
    turn = turn_after("commerce", 3, moves, rig=rig, options={"hands": 0})
    # It wins this hand, and has about an even share of the next, which Commerce's estimate counts.
    assert QUICK.hint(turn).moves[0] == ("knock", pytest.approx(1, abs=0.25))


def test_a_game_that_never_ends_nor_scores_still_gets_a_move():
    game = variant(Gamble, play=lambda self, move: None)
    assert [value for _, value in first_hint(game, 1).moves] == [0, 0]


@pytest.mark.parametrize("budget", [1, 100, 5000])
def test_the_budget_counts_moves_however_many_there_are_to_choose_from(budget):
    played = []
    game = variant(
        Gamble,
        legal=lambda self: [str(number) for number in range(300)],
        play=lambda self, move: played.append(move),
    )
    hint = first_hint(game, 1, Search(budget))
    assert 0 < len(played) <= budget
    assert len(hint.moves) == min(300, -(-budget // 9))


def test_a_seed_repeats():
    def hints(seed):
        told = []

        def bot(turn):
            told.append(Search(budget=200).hint(turn))
            return told[-1].moves[0][0]

        gamehost.run("poker", [bot, bot], options={"hands": 2}, seed=seed)
        return told

    assert hints(1) == hints(1) != hints(2)


def test_a_game_of_api_1_is_searched_through_its_imagine():
    def imagine(self, seat, view):
        self.word = view["word"]

    results = {"aa": [1, 0], "ab": [0, 1], "ba": [1, 0]}
    game = variant(Choices, api_version=1, results=results, imagine=imagine, teams="ours")
    assert gamehost.run(game, ["search", "search"], seed=1).scores == [1, 0]


def test_an_imagine_that_does_not_fit_is_named():
    game = variant(Choices, results={"ab": [1], "ac": [0]}, imagine=lambda self, seat, view: None)
    with pytest.raises(GamehostError, match=r"imagine\(\) made a game without the move 'b'"):
        gamehost.run(game, ["search"])


def test_a_game_keeps_its_own_bot_of_that_name():
    game = variant(Choices, results={"a": [1], "b": [0]}, bots={"search": lambda turn: "b"})
    assert gamehost.run(game, ["search"]).scores == [0]


def test_a_game_that_cannot_be_imagined_has_no_search():
    with pytest.raises(GamehostError, match="has no bot"):
        gamehost.run(variant(Gamble, perfect_information=False), ["search"])


@pytest.mark.parametrize("budget", [0, -1, 0.2, "100", True])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(GamehostError, match="budget must be a whole number from 1"):
        Search(budget)
