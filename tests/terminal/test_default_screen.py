"""Picking and typing moves on the default screen, through the driver that authors use."""

import pytest

from gamehost import Game
from gamehost.bots.trace import Answer
from gamehost.core.replay import Replay
from gamehost.core.setup import PlayerSpec, settle_setup
from gamehost.hosting.news import SeatNews, seat_info
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.testing import CheckFailed, ScreenDriver, check
from gamehost.widgets import Key, Screen


class OneMoveEach(Game):
    """Each seat picks one of the same moves."""

    moves = ["h4", "e4", "Ne5", "Qh5+", "O-O-O", "bid 10", "resign"]
    shown = {}

    def setup(self):
        pass

    def legal(self):
        return self.moves

    def play(self, move):
        self.announce({"type": "move", "seat": self.turn, "move": move})
        self.turn = self.turn + 1 if self.turn + 1 < self.seats else None

    def view(self, seat):
        return dict(self.shown)

    def scores(self):
        return [3, 1, 3, 1][: self.seats]


def game_with(**members):
    return type("Trial", (OneMoveEach,), {"__doc__": "A trial.", **members})


@pytest.mark.parametrize(
    ("typed", "played"),
    [
        ("e4", "e4"),
        ("qh5", "Qh5+"),
        ("10", "bid 10"),
        ("res", "resign"),
        *[(text, None) for text in ["e5", "d4", "4", "bid 1", "O-O", "te4", "lxe4", "i", "z"]],
    ],
)
def test_typed_text_never_plays_some_other_move(typed, played):
    with ScreenDriver(OneMoveEach) as screen:
        text = screen.type(typed + "\n")
        assert screen.moves[:1] == ([played] if played else [])
        assert played or "is not a move now" in text


def test_the_list_narrows_and_arrows_pick_from_what_is_left():
    with ScreenDriver(OneMoveEach) as screen:
        assert "? help" in screen.text and "H help" not in screen.text
        text = screen.press("5")
        assert "Ne5" in text and "Qh5+" in text and "e4" not in text and "▸Ne5" not in text
        assert "e4" in screen.press("backspace")
        assert "No move has 'z'" in screen.press("z")
        assert "Table talk is off." in screen.press("escape", "t")
        assert "▸e4" in screen.press("у", "4")  # noqa: RUF001 - the E key, in a Russian layout
        screen.press("escape", "5", "right", "right", "enter")
        assert screen.moves[0] == "Qh5+"


@pytest.mark.parametrize("columns", [80, 40])
def test_a_card_is_picked_in_the_hand(columns):
    hand = ["2c", "Th", "Qh", "As"]
    game = game_with(shown={"hand": hand}, moves=["play Qh", "play Th"])
    with ScreenDriver(game, size=(columns, 24)) as screen:
        assert "║10" in screen.text and "╎A" in screen.text and "Your moves" not in screen.text
        assert "║Q" in screen.press("right") and "Enter play Q♥" in screen.text
        screen.type("10h\n")
        assert screen.moves[0] == "play Th"


def test_a_cell_is_picked_on_the_grid():
    free = ["a3", "b3", "c3", "a2", "c2", "a1", "b1", "c1"]
    game = game_with(shown={"board": ["...", ".X.", "..."]}, moves=["pass", *free])
    with ScreenDriver(game) as screen:
        assert "3 │[ ]│   │   │" in screen.text and "pass" in screen.text
        assert "1 │   │[ ]│   │" in screen.press("right", "down")
        assert "2 │[ ]│ X │   │" in screen.press("left", "up")
        screen.press("enter")
        assert screen.moves[0] == "a2"


def test_a_sides_win_is_a_win_for_each_member():
    sides = {"min_players": 4, "max_players": 4, "teams": lambda game: [[0, 2], [1, 3]]}
    players = ["human", "Bob=random", "Cy=random", "Di=random"]
    with ScreenDriver(game_with(api_version=2, **sides), players) as screen:
        assert "You and Cy won. Scores: You and Cy 3, Bob and Di 1." in screen.press("enter")


class Sentences(Screen):
    def describe(self, event):
        return f"{self.names[event['seat']]} went for {event['move']}!"


def two_people(game):
    return settle_setup("trial", game, [PlayerSpec(n, "human", "", True) for n in "AB"], {}, 1)


def test_with_only_sentences_moves_still_come_one_at_a_time():
    replay = Replay(setup := two_people(game_with(screen=Sentences)))
    news = SeatNews(replay.loop, 0)
    replay.loop.play("h4")
    replay.loop.play("e4")
    feed = SeatFeed(seat_info(setup, 0), news.take())
    steps = [(feed.advance() > 0, len(feed.log)) for _ in range(3)]
    assert steps == [(False, 0), (True, 1), (True, 2)] and feed.log[1].plain == "B went for e4!"


@pytest.mark.parametrize("reveal", [False, True])
def test_a_traced_bots_note_is_shown_only_to_its_own_seat(reveal):
    replay = Replay(setup := two_people(OneMoveEach))
    answers = [[Answer(move="h4", took_ms=12.0, note=f"plan {n}", ms=0)] for n in (0, 1)]
    news = SeatNews(replay.loop, 0, reveal, answers)
    replay.loop.play("h4")
    replay.loop.play("h4")
    feed = SeatFeed(seat_info(setup, 0), news.take())
    feed.catch_up()
    log = [entry.plain for entry in feed.log]
    assert log[:2] == ["A took 12 ms. Note: plan 0", "A played h4."]
    assert log[2] == "B took 12 ms." + " Note: plan 1" * reveal


def test_the_driver_lets_time_pass_and_raises_what_the_screen_raises():
    with ScreenDriver(game_with(moves=["only"])) as screen:
        assert screen.moves == [] and "Game over" in screen.wait()
        with pytest.raises(ValueError, match="no key 'return'"):
            screen.press("return")
    failing = type("Own", (Screen,), {"keys": lambda s: [Key("x", "fail", lambda key: 1 / 0)]})
    with ScreenDriver(game_with(screen=failing)) as screen, pytest.raises(ZeroDivisionError):
        screen.press("x")


class Careless(Screen):
    def draw(self, width, height):
        return "row\n" * 30

    def keys(self):
        return [Key("return", "go", "e4"), Key("s", "give up", "resing"), Key("h", "pawn", "H4")]


class CarelessGame(OneMoveEach):
    """Its screen raises nothing, and is still wrong."""

    screen = Careless


class CarelessGame2(CarelessGame):
    """The same, in API 2."""

    api_version = 2


@pytest.mark.slow
def test_check_finds_a_large_board_an_unknown_key_and_a_key_with_no_move():
    with pytest.raises(CheckFailed) as failed:
        check(CarelessGame2, games=2)
    failures = [failure.message for failure in failed.value.report.failures]
    for message, part in zip(failures, ["80x24", "'return'", "'s' plays 'resing'"], strict=True):
        assert part in message
    assert set(failures) <= set(check(CarelessGame, games=2).notes)


@pytest.mark.parametrize(
    ("progress", "shown"),
    [([{"10": 1}, {"9": 4, "2": 3}], "Progress 2 9 10 - - 1 3 4 -"), ([{}, {}], "Progress: none")],
)
def test_a_list_of_dicts_has_its_name_and_numbered_columns_in_order(progress, shown):
    with ScreenDriver(game_with(shown={"progress": progress}), size=(40, 24)) as screen:
        assert shown in " ".join(screen.text.split())
