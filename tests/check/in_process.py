"""Checking a game without the five processes that a check of hash order needs."""

from gamehost.testing import CheckFailed, check


def report_on(game, **arguments):
    """No other process can import a local class, so it is checked in this one."""

    class Local(game):
        pass

    try:
        return check(Local, **{"games": 6, **arguments})
    except CheckFailed as failed:
        return failed.report
