"""What a caller from Python may hand over: numpy's values, and any bot."""

from dataclasses import dataclass, field

import numpy as np
import pytest

import gamehost
from gamehost import GamehostError, Options, Reply
from gamehost.core.options import option_values, settle_options


def test_numpys_seats_options_seeds_and_rigs_give_the_same_game():
    def start(seats, hands, seed):
        table = gamehost.new("commerce", seats=seats, options={"hands": hands}, seed=seed)
        return repr((table.seats, table.options, table.seed, table.view(0)))

    assert start(np.int64(3), np.uint8(2), np.int32(7)) == start(3, 2, 7)
    assert gamehost.new("yatz", rig=np.full(5, 6)).view(0)["dice"] == [6] * 5
    assert gamehost.Search(np.int64(5)).budget == 5


def test_numpys_floats_bools_and_text_are_options():
    class Mixed(Options):
        rate: float = 0.0
        wild: bool = False
        word: str = ""
        sizes: tuple[int, ...] = ()

    given = {"rate": np.float32(0.5), "wild": np.True_, "word": np.str_("a"), "sizes": [np.int8(2)]}
    values = option_values(settle_options(Mixed, given, 2))
    assert repr(values) == "{'rate': 0.5, 'wild': True, 'word': 'a', 'sizes': (2,)}"


@pytest.mark.parametrize("seats", [2.5, np.float64("nan"), "2"])
def test_seats_that_are_no_whole_number_are_refused(seats):
    with pytest.raises(GamehostError, match="seats must be a whole number"):
        gamehost.new("yatz", seats=seats)


@dataclass
class Listening:
    heard: list = field(default_factory=list)

    def __call__(self, turn):
        self.heard += turn.events
        return Reply(turn.legal[0].upper(), say="hello")


def test_a_table_asks_any_bot_and_tells_it_each_event_once():
    table, first, second = gamehost.new("yatz", seed=1), Listening(), Listening()
    for _ in range(3):
        bots = (first, second.__call__, Listening, lambda turn: turn.legal[0])
        assert {table.ask(bot) for bot in bots} == {table.legal[0]}
        told = first.heard.copy()
        table.play(table.legal[0])
    assert told == second.heard == table.events(0)[: len(told)] != []
    with pytest.raises(GamehostError, match="a function or a class, not int"):
        table.ask(3)


def test_numpys_text_names_games_and_bots():
    game, bot = np.array(["yatz", "random"])
    result = gamehost.compare(game, [bot, bot], against=[bot], games=2, seed=game)
    assert [player.name for player in result.players] == ["random", "random#2"]
