"""Stepping games through the Python API."""

import pytest

import gamehost


def play(table, moves):
    """Play moves separated by semicolons."""
    for move in moves.split(";"):
        table.play(move)
    return table


def snapshot(table):
    return table.turn, table.legal, table.scores(), [table.view(s) for s in range(table.seats)]


def refusal(table, move):
    """The reason why `move` is refused, which must leave the game as it was."""
    before = snapshot(table)
    with pytest.raises(gamehost.IllegalMove) as refused:
        table.play(move)
    assert snapshot(table) == before
    return str(refused.value)


def events_of(table, kind, seat=0):
    return [event for event in table.events(seat) if event["type"] == kind]
