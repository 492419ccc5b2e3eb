"""The default screen: several pieces in one move, the end of a round, and who is who."""

from itertools import combinations
from typing import Literal, TypedDict

import pytest

from gamehost import AsIs, BySeat, Dice, Game, Seat
from gamehost.terminal.toolkit.keyboard import TAP
from gamehost.testing import ScreenDriver
from gamehost.widgets import CardPicker, Screen, stack, trick
from support.commands import gamehost
from support.pty_console import ENTER, Console
from support.pty_games import moves_in, only_record
from support.sites import add_package

HAND = ["2c", "Kc", "Th", "Ah", "Qs"]
PASSES = [" ".join(["pass", *cards]) for cards in combinations(HAND, 3)]


def game_with(view, moves, event=None, **members):
    """Each seat makes one of the moves."""

    def play(game, move):
        game.announce(event or {"type": "move", "seat": game.turn, "move": move})
        game.turn = game.turn + 1 if game.turn + 1 < game.seats else None

    rules = {"setup": lambda _: None, "legal": lambda _: moves, "view": lambda *_: view}
    rules |= {"play": play, "scores": lambda game: [3, 1, 3, 1][: game.seats]}
    return type("Trial", (Game,), {"__doc__": "A trial.", **rules, **members})


def tap(screen, *names):
    screen._give([TAP + name for name in names])
    return screen.text


def test_several_cards_are_marked_and_then_played():
    with ScreenDriver(game_with({"hand": HAND}, PASSES)) as screen:
        assert "Mark 3 to pass" in screen.text
        screen.press("space", "space", "right", "space", "left", "left", "space", "left", "space")
        assert "Enter pass K♣ A♥ Q♠" in screen.text and not screen.moves
        screen.press("enter")
        assert screen.moves[0] == "pass Kc Ah Qs"


def test_a_scripts_enter_plays_the_first_move_if_nothing_is_marked():
    with ScreenDriver(game_with({"hand": HAND}, PASSES)) as screen:
        screen.press("enter")
        assert screen.moves[0] == "pass 2c Kc Th"


@pytest.mark.parametrize("typed", ["ah qs 10h", "qs th ah", "pass AH QS TH"])
def test_typed_cards_match_in_any_order(typed):
    with ScreenDriver(game_with({"hand": HAND}, PASSES)) as screen:
        assert "▸10♥ A♥ Q♠" in screen.type(typed) and "No move has" not in screen.text
        screen.press("enter")
        assert screen.moves[0] == "pass Th Ah Qs"


@pytest.mark.parametrize(
    ("moves", "played"),
    [
        (["stop", "keep 5", "keep 5 5", "keep 2 5"], "keep 5 5"),
        (["stop", "reroll 1", "reroll 1 3", "reroll 2 3"], "reroll 1 3"),
    ],
)
def test_dice_are_marked_whether_moves_name_faces_or_places(moves, played):
    with ScreenDriver(game_with({"dice": [5, 2, 5]}, moves)) as screen:
        assert "Enter stop" in screen.text
        assert tap(screen, "2", "0").count("marked") == 2
        screen.press("enter")
        assert screen.moves[0] == played


def test_sums_of_dice_are_not_taken_for_their_places():
    with ScreenDriver(game_with({"dice": [1, 1, 1, 3]}, ["advance 2 4", "stop"])) as screen:
        assert "Enter advance 2 4" in screen.text and "Mark" not in screen.text


def test_a_tap_plays_a_whole_move_and_narrows_to_those_that_share_its_place():
    with ScreenDriver(game_with({"hand": HAND}, ["play 2c", "play Ah", "show Ah"])) as screen:
        assert "play 2♣" not in tap(screen, "at (0, 3)") and not screen.moves
        assert "play 2♣" in tap(screen, "at (0, 3)")
        tap(screen, "play 2c")
        assert screen.moves[0] == "play 2c"


def test_a_screen_of_ones_own_picks_cards_with_the_same_parts():
    class Own(Screen):
        def setup(self):
            self.begin_turn()

        def begin_turn(self):
            self.picker = CardPicker(self.view["hand"], self.legal)

        def keys(self):
            return self.picker.keys()

        def draw(self, width, height):
            return stack(trick(["9d", None], self.names, width), self.picker.draw(width))

    with ScreenDriver(game_with({"hand": HAND}, ["play Kc", "play Qs"], screen=Own)) as screen:
        assert "║K" in screen.text and "╎2" in screen.text and "9♦" in screen.text
        screen.press("right", "enter")
        assert screen.moves[0] == "play Qs"


@pytest.mark.parametrize("name", ["columns", "totals", "points", "runners", "bid"])
def test_a_seats_own_list_is_not_shared_out(name):
    event = {"type": "advance", "seat": 0, name: [3, 12]}
    view = {"runners": [3, 12], "table": ["Ah", "Kd"], "bid": [3, 12]}
    with ScreenDriver(game_with(view, ["go", "stop"], event), size=(100, 24)) as screen:
        text = screen.press("enter")
        assert "Runners: 3, 12" in text and "Bid: 3, 12" in text and "Table" in text
        assert f"You: advance ({name} 3 12)." in text


class DeclaredView(TypedDict):
    damage: BySeat[int]
    points: AsIs[list[int]]
    czar: Seat | None
    cup: Dice


class Hit(TypedDict):
    type: Literal["hit"]
    seat: int
    to: Seat
    left: BySeat[int]


def test_declared_types_say_what_a_field_is():
    view = {"damage": [7, 8], "points": [3, 12], "czar": 1, "cup": [1]}
    event = {"type": "hit", "seat": 0, "to": 1, "left": [4, 2]}
    game = game_with(view, ["go", "stop"], event, view_type=DeclaredView, event_types=[Hit])
    with ScreenDriver(game, size=(110, 24)) as screen:
        text = " ".join(screen.press("enter").split())
    for part in ("You 7", "Bea 8", "Points: 3, 12", "Czar: Bea", "●"):
        assert part in text
    assert "You hit to Bea (left: You 4, Bea 2)." in text


def test_unlabelled_bots_are_named_and_a_partner_is_marked():
    sides = {"min_players": 4, "max_players": 4, "teams": lambda game: [[0, 2], [1, 3]]}
    game = game_with({}, ["go", "stop"], api_version=2, **sides)
    with ScreenDriver(game, ["human", "Bea=random", "random", "random"]) as screen:
        assert "Cal partner" in screen.text and screen.text.count("partner") == 1
        assert "Dot" in screen.text and "random" not in screen.text


GOLF = '''
from gamehost import Game

class Golf(Game):
    """Two holes, in as few strokes as you like."""

    api_version, low_wins, round_event = 3, True, "hole"

    def setup(self):
        self.points, self.hole = [0, 0], 1
        self.announce({"type": "hole"})

    def legal(self):
        return ["take 2", "take 5"] if self.turn == 0 else ["take 9"]

    def play(self, move):
        self.points[self.turn] += int(move[-1])
        self.turn = 1 - self.turn if (self.hole, self.turn) != (2, 1) else None
        if self.turn == 0:
            self.hole += 1
            self.announce({"type": "hole"})

    def view(self, seat):
        return {"points": list(self.points), "hole": self.hole}

    def scores(self):
        return self.points
'''


def test_a_round_ends_with_its_scores_and_a_wait(home, tmp_path):
    env = add_package(tmp_path / "site", "golf", GOLF, {"golf": "Golf"})
    with Console("play", "golf", env=env) as console:
        console.wait("Enter take 2")
        shown = console.press(ENTER, "Enter go on")
        assert all(part in shown for part in ("The round is over", "9 (+9)", "Lowest score wins"))
        console.press(ENTER, "Hole: 2")
        assert moves_in(only_record(home)) == ["take 2", "take 9"]
    said = gamehost("play", "golf", stdin="take 2\ntake 5\n", env=env).stdout
    assert "Points: You 2 (+2), Bea 9 (+9)." in said
    assert "You won. Scores (lowest wins): You 7, Bea 18." in said


def test_that_wait_swallows_no_key_of_a_script():
    exec(GOLF, names := {})
    with ScreenDriver(names["Golf"]) as screen:
        assert "Game over" in screen.press("enter", "right", "enter")
        assert screen.moves == ["take 2", "take 9", "take 5", "take 9"]


@pytest.mark.parametrize(
    ("moves", "typed", "played"),
    [(PASSES, "pass qs 10h ah", ["pass Th Ah Qs"]), (["swap Kc 3d", "stop"], "swap 3d Kc", [])],
)
def test_plain_mode_takes_marked_cards_in_any_order(moves, typed, played, home, tmp_path):
    source = f"""
from gamehost import Game
class Trial(Game):
    "A trial."
    setup, legal, view = lambda _: None, lambda _: {moves}, lambda *_: {{"hand": {HAND}}}
    play, scores = lambda game, move: None, lambda _: [0, 0]
"""
    env = add_package(tmp_path / "site", "any-order", source, {"trial": "Trial"})
    gamehost("play", "trial", stdin=f"{typed}\n", env=env)
    assert moves_in(only_record(home)) == played
