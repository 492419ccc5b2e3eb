"""Every failure that gamehost explains to its user."""

import os
import sys
from pathlib import PurePath
from types import FrameType

DEBUG = "GAMEHOST_DEBUG"  # in the environment, so that worker processes inherit --debug

# A plugin that calls sys.exit() has failed like any other.
PLUGIN_FAILURES = (Exception, SystemExit)


class GamehostError(Exception):
    """A failure whose message is fit to show to a person."""

    code = "bad_request"  # in the protocol
    exit_status = 1


class UsageError(GamehostError, ValueError):
    """Something is wrong in the players, options or other arguments."""

    exit_status = 2


class UnknownGame(UsageError):
    """No installed plugin supplies the game."""

    code = "unknown_game"


class BrokenPlugin(GamehostError):
    """The plugin that supplies a game or bot cannot be loaded."""

    code = "unknown_game"


class IllegalMove(GamehostError, ValueError):
    """A move was refused, for the reason in the message. The game is as it was."""

    code = "illegal_move"


class NoHint(GamehostError):
    """The game has no advice to give."""

    code = "no_hint"


class GameAbandoned(GamehostError):
    """The game stopped in the middle of a move and cannot go on."""

    move: str | None = None  # the one that it was making or reading, if any


class BadRig(GameAbandoned):
    """The rig names an outcome that cannot occur."""

    code = "bad_rig"
    exit_status = 2


class PluginError(GameAbandoned):
    """The game's own code failed. Its exception, if any, is the `__cause__`."""

    code = "plugin_error"


class RecordError(GamehostError):
    """A record cannot be read, written or replayed."""


def describe(error: BaseException) -> str:
    """Name an exception from someone else's code, and their line or its whole traceback."""
    if isinstance(error, GamehostError):
        return str(error)
    try:
        text = f"{type(error).__name__}: {error}".removesuffix(": ")
    except Exception:  # its __str__ is someone else's code too
        text = type(error).__name__
    if os.environ.get(DEBUG):
        from traceback import format_exception

        return f"{text}\n{''.join(format_exception(error)).rstrip()}"
    where = ""
    trace = error.__traceback__
    while trace:
        package = str(trace.tb_frame.f_globals.get("__name__", "")).partition(".")[0]
        if package not in ("gamehost", "pluggy") and package not in sys.stdlib_module_names:
            where = f" (in {_file_of(trace.tb_frame)}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return text + where


def _file_of(frame: FrameType) -> str:
    """The path from the top of its package: the whole path is not for clients and guests."""
    folders = str(frame.f_globals.get("__package__") or "").split(".")
    return "/".join(filter(None, [*folders, PurePath(frame.f_code.co_filename).name]))
