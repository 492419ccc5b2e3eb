"""Whatever a bot or plugin hands the host is made plain, or refused with its cause."""

import json
from enum import Enum, StrEnum
from io import BytesIO

import jsonschema
import numpy as np
import pytest

import gamehost
from gamehost import Hint, Reply
from gamehost.core.errors import NoHint
from gamehost.core.game_loop import GameLoop
from gamehost.core.jsonline import json_line
from gamehost.core.options import parse_assignments
from gamehost.core.players import LocalBot
from gamehost.core.setup import PlayerSpec, settle_setup
from gamehost.protocol.schema import game_schema
from gamehost.records.format import Record
from gamehost.records.playback import Playback
from gamehost.records.recorder import Recorder
from gamehost.registry.listings import full_rules
from support.commands import gamehost as command
from support.sites import COUNTDOWN, add_package


class Colour(Enum):
    RED = "red"
    BLUE = "blue"


class Paint(gamehost.Options):
    colour: Colour = Colour.RED


class Move(StrEnum):
    LEFT = "left"


class Steps(gamehost.Game):
    Options = Paint

    def setup(self):
        self.count = 0

    def legal(self):
        return np.array(["left", "right"])

    def play(self, move):
        self.count += 1
        self.announce({"type": "step", "path": [[move]]})
        self.turn = self.count % 2 if self.count < 4 else None

    def view(self, seat):
        return {}

    def scores(self):
        return np.array([self.count, 0])


def recorded_lines(reply):
    setup = settle_setup("steps", Steps, [PlayerSpec("b", "bot", "b")] * 2, {}, seed=1)
    recorder = Recorder(file := BytesIO(), pytest.fail)
    recorder.header(setup)
    GameLoop(setup, recorder).seat([LocalBot(lambda turn: reply) for _ in range(2)]).advance()
    Playback(Record(file.getvalue(), "test"), Steps).verify()
    return [json.loads(line) for line in file.getvalue().splitlines()]


@pytest.mark.parametrize(
    ("reply", "say"),
    [
        (np.str_("left"), None),
        (Move.LEFT, None),
        (" LEFT ", None),
        (Reply(np.str_("left"), np.str_("hi")), "hi"),
        (Reply("left", "\ud83d!"), "?!"),
        (Reply("left", 7), "7"),
    ],
)
def test_a_legal_move_of_any_text_type_is_recorded(reply, say):
    header, move, *_ = recorded_lines(reply)
    assert (move["type"], move["move"], move.get("say")) == ("move", "left", say)
    assert header["options"] == {"colour": "red"}


@pytest.mark.parametrize("reply", [np.array(["left", "right"]), b"left", "\ud83d", Reply(None)])
def test_anything_else_is_a_fault(reply):
    assert recorded_lines(reply)[1]["fault"] == "illegal"


def test_numpy_values_are_encoded_as_what_they_stand_for():
    values = [np.str_("a"), np.int8(1), np.float32(0.5), np.bool_(True), np.arange(2)]
    assert json_line(values) == b'["a",1,0.5,true,[0,1]]\n'


def test_a_bot_that_changes_its_events_changes_nobody_elses():
    heard = []

    def vandal(turn):
        for event in turn.events:
            event.pop("type")
            event["path"][0].clear()
        return "left"

    gamehost.run(Steps, [lambda turn: heard.extend(turn.events) or "left", vandal])
    assert heard == [{"type": "step", "path": [["left"]]}] * 2

    table = gamehost.new(Steps)
    table.play("left")
    twin = table.copy()
    table.events(0)[0]["path"][0].clear()
    assert table.events(1) == twin.events(0) == heard[:1]


@pytest.mark.parametrize("seat", [-1, 2])
def test_events_of_a_seat_that_does_not_exist_are_refused(seat):
    table = gamehost.new(Steps)
    table.play("left")
    with pytest.raises(IndexError, match=f"no seat {seat}"):
        table.events(seat)
    assert len(table.events(1)) == 1


def hint_from(answer):
    return gamehost.new(type("Advised", (Steps,), {"adviser": lambda turn: answer})).hint()


@pytest.mark.parametrize(
    "answer", [Hint([], "x"), Hint([("left", np.nan)], "x"), Hint([("left",)], "x"), "left", None]
)
def test_a_useless_hint_is_no_hint(answer):
    with pytest.raises(NoHint):
        hint_from(answer)


def test_a_hint_is_made_plain():
    hint = hint_from(Hint([(Move.LEFT, np.int8(1)), (np.str_("right"), 2)], "\ud83d", np.str_("a")))
    assert json.loads(json_line(hint))["moves"] == [["right", 2.0], ["left", 1.0]]
    assert (hint.measure, type(hint.reason), type(hint.moves[0][0])) == ("?", str, str)


def test_an_enum_option_reads_and_shows_like_a_choice():
    schema = json.loads(json_line(game_schema("steps", Steps)))
    jsonschema.validate({"options": {"colour": "blue"}}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"options": {"colour": "green"}}, schema)
    table = gamehost.new(Steps, options=parse_assignments(Paint, ["colour=BLUE"]))
    assert table.options.colour is Colour.BLUE
    assert "colour: Takes red or blue; default red." in full_rules(Steps)


def test_a_failure_names_its_file_and_line_and_debug_gives_the_traceback(tmp_path):
    source = COUNTDOWN.replace("self.last = self.turn", "self.last = {}['nothing']")
    line = source[: source.index("'nothing'")].count("\n") + 1
    env = add_package(tmp_path, "breaks", source, {"breaks": "Countdown"})
    match = ["match", "breaks", "random", "random", "--games=2", "--jobs=1"]
    brief, whole = command(*match, env=env), command(*match, "--debug", env=env)
    assert f"KeyError: 'nothing' (in breaks.py, line {line})" in brief.stderr
    assert "Traceback" not in brief.stderr
    assert f'breaks.py", line {line}, in play' in whole.stderr
