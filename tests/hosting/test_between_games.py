"""A table with no transport, whose program is played in this process."""

import json
from contextlib import contextmanager, nullcontext
from threading import Event

import pytest

from gamehost.bots.limits import BotLimits
from gamehost.bots.pool import BotPool
from gamehost.hosting import shared_table
from gamehost.hosting.invitations import Entrance
from gamehost.hosting.saved_table import settle_terms
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.started_game import GameSupplies, StartedGame
from gamehost.hosting.visit import Visit
from gamehost.records.saved_games import latest_unfinished
from gamehost.registry.setups import setup_from_arguments
from gamehost.server.guest import GuestSession

PATIENCE = 60
ONLY_THE_FIRST_TURN_IS_SHORT = {"move_time": PATIENCE, "startup_time": 1 - PATIENCE}


class Program:
    def __init__(self, table, visit):
        self._session, self._visit, self._lines = GuestSession(table, visit.who), visit, []

    def read(self, kind):
        while True:
            while not self._lines:
                self._visit.wait(self._session.has_news, PATIENCE)
                assert self._session.has_news()
                self._lines = self._session.news().splitlines()
            if (message := json.loads(self._lines.pop(0)))["type"] == kind:
                return message

    def send(self, **fields):
        return [
            json.loads(x)
            for x in self._session.receive(json.dumps(fields).encode()).split(b"\n")[:-1]
        ]


def started(start):
    return StartedGame(start, GameSupplies(BotPool(BotLimits()), print))


@contextmanager
def yatz_table(**terms):
    setup = setup_from_arguments("yatz", [], "guest", seats=None, options=[], seed="1")
    first, entrance = started(setup), Entrance("command", str, "", [], {}, {})
    table = SharedTable(first, settle_terms(first, **terms), [lambda _: nullcontext(entrance)])
    visit = Visit(table.presence.at(0))
    with table, table.presence.visiting(visit):
        table.start()
        yield table, Program(table, visit)


@pytest.mark.parametrize("late_id", [{}, {"id": 1}])
def test_an_answer_to_a_turn_that_timed_out_is_never_played(late_id):
    with yatz_table(games=2, **ONLY_THE_FIRST_TURN_IS_SHORT) as (table, program):
        program.read("turn")
        assert program.read("end")["faults"] == ["timeout"]
        assert program.read("turn")["id"] == 2
        assert [line["code"] for line in program.send(move="score sixes", **late_id)] == [
            "stale_id"
        ]
        assert [line["id"] for line in program.send(move="score ones")] == [3]
        assert table.current.loop.moves == ["score ones"]


def test_a_program_that_gives_ids_need_not_answer_a_turn_that_timed_out():
    with yatz_table(games=2, **ONLY_THE_FIRST_TURN_IS_SHORT) as (table, program):
        program.read("turn")
        program.send(move="score ones", id=program.read("turn")["id"])
        program.send(move="score twos")
        assert table.current.loop.moves == ["score ones", "score twos"]


def test_a_guest_is_told_that_no_new_request_would_do():
    with yatz_table() as (_, program):
        program.read("turn")
        assert program.send(op="new") == program.send(op="new", game="yatz")


def test_closing_between_two_games_leaves_the_next_with_its_terms(monkeypatch):
    """The table is closed at the worst moment: one record is whole, and the next is not begun."""
    is_between, may_go_on = Event(), Event()
    monkeypatch.setattr(
        shared_table, "forget_terms", lambda path: is_between.set() or may_go_on.wait(0.3)
    )
    with yatz_table(games=5, startup_time=77) as (table, program):
        program.read("turn")
        for slot in range(1, 14):
            program.send(move=f"score {slot}")
        assert is_between.wait(PATIENCE)
    with started(latest_unfinished(hosted=True).path) as resumed:
        terms = settle_terms(resumed, startup_time=None)
    assert (terms.played, terms.games, terms.startup_time) == (1, 5, 77)
    assert terms.codes == table.terms.codes
