"""Anyone can follow a game, and takes nothing from anyone else by doing so."""

import tracemalloc

import pytest
from msgspec.structs import replace

import gamehost
from gamehost.core.game_loop import GameLoop, Listener
from gamehost.core.hints import Hints
from gamehost.core.players import LocalBot, random_bot
from gamehost.core.setup import settle_setup
from gamehost.core.table import open_cursor
from gamehost.registry.setups import setup_from_arguments


class Whispers(gamehost.Game):
    """Each move is told to all, and a secret to the mover."""

    def setup(self):
        self.moves = 0
        self.announce({"type": "hello"})
        self.announce({"type": "secret", "number": 0}, to=1)

    def legal(self):
        return ["pass"]

    def play(self, move):
        self.moves += 1
        self.announce({"type": "passed"})
        self.announce({"type": "secret", "number": self.moves}, to=[self.turn])
        self.turn = 1 - self.turn

    def view(self, seat):
        return {}

    def scores(self):
        return [0, 0]


class Diary(Listener):
    def __init__(self):
        self.entries = []

    def moved(self, seat, move, say):
        self.entries.append((seat, move, say))

    def faulted(self, seat, fault):
        self.entries.append((seat, fault.kind))

    def finished(self, outcome):
        self.entries.append(outcome)


def secrets(events):
    return [event["number"] for event in events if event["type"] == "secret"]


def yatz_setup():
    return setup_from_arguments("yatz", ["random"] * 2, None, seats=None, options=(), seed="1")


def test_each_cursor_hears_all_that_is_for_it():
    table = gamehost.new(Whispers)
    second, everything = open_cursor(table, 1), open_cursor(table, None)
    for _ in range(4):
        table.play("pass")
    assert secrets(table.events(1)) == [0, 2, 4]
    assert table.events(1) == []
    assert secrets(second.take()) == [0, 2, 4]
    assert secrets(everything.take()) == [0, 1, 2, 3, 4]
    assert secrets(table.events(0)) == [1, 3]


def test_a_copy_shares_the_past_and_not_the_future():
    table = gamehost.new(Whispers)
    follower = open_cursor(table, 0)
    table.play("pass")
    twin = table.copy()
    twin.play("pass")
    third = twin.copy()
    twin.play("pass")
    assert [secrets(each.events(0)) for each in (twin, table, third)] == [[1, 3], [1], [1]]
    assert [secrets(each.events(1)) for each in (twin, table, third)] == [[0, 2], [0], [0, 2]]
    assert secrets(follower.take()) == [1]


def test_listeners_hear_accepted_moves_faults_and_the_result_in_order():
    first, second = Diary(), Diary()
    loop = GameLoop(yatz_setup(), first, second).seat([None, LocalBot(lambda turn: "cheat")])
    with pytest.raises(gamehost.IllegalMove):
        loop.play("cheat")
    loop.play("Score  Chance", "hello")
    loop.seat([LocalBot(random_bot), LocalBot(lambda turn: "cheat")]).advance()
    assert first.entries[:3] == [
        (0, "score chance", "hello"),
        (1, "illegal"),
        (1, "score ones", None),
    ]
    assert first.entries[-1] == loop.outcome
    assert second.entries == first.entries


def test_a_hint_does_not_depend_on_earlier_hints():
    setup = yatz_setup()
    loop = GameLoop(setup)
    asked_always, asked_once = Hints(setup, loop.moves), Hints(setup, loop.moves)
    for _ in range(6):
        asked_always.hint(loop.table.turn)
        loop.play(loop.table.legal[0])
    always, once = asked_always.hint(0), asked_once.hint(0)
    assert replace(always, against=None) == replace(once, against=None)  # that is a function
    worst, _ = once.moves[-1]
    assert always.against(worst) == once.against(worst)


def test_events_that_have_been_read_are_not_kept():
    setup = settle_setup("whispers", Whispers, yatz_setup().players, {}, seed=1)
    loop = GameLoop(setup).seat([LocalBot(lambda turn: turn.legal[0]) for _ in range(2)])
    tracemalloc.start()
    try:
        sizes = []
        for _ in range(2):
            for _ in range(2000):
                assert loop.step()
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert sizes[1] - sizes[0] < 20_000
