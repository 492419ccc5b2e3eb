"""The `gamehost` command. Each subcommand is a function in a module of this package."""

import os
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from inspect import Parameter, Signature, signature
from typing import Annotated, TextIO

import typer

from gamehost.cli.commands import COMMANDS, GroupedCommands
from gamehost.cli.streams import open_missing_streams, output_failure, show, standard_streams, warn
from gamehost.core.errors import DEBUG, GamehostError
from gamehost.core.files import is_reader_gone
from gamehost.core.version import VERSION

INTERRUPTED = 130

_Debug = Annotated[bool, typer.Option("--debug", help="Print a plugin's whole traceback.")]


def main() -> None:
    open_missing_streams()
    sys.exit(_run(sys.argv[1:]))


def run(arguments: list[str], stdin: TextIO, stdout: TextIO, stderr: TextIO) -> int:
    """Run one command in this process, on files or pipes, and return its exit status."""
    with standard_streams([stdin, stdout, stderr]):
        return _run(arguments)


def _run(arguments: list[str]) -> int:
    if not arguments and _is_at_a_terminal():
        arguments = ["play"]
    try:
        status = _application(arguments[:1])(
            arguments, prog_name="gamehost", standalone_mode=False, windows_expand_args=False
        )
    except typer.TyperException as error:
        warn(f"{error.format_message()} (See gamehost --help.)")
        status = error.exit_code
    except GamehostError as error:
        warn(str(error))
        status = error.exit_status
    except OSError as error:
        status = 0
        lost = output_failure()
        if lost is None or lost.errno != error.errno:  # or it is told below
            warn(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}")
            status = 1
    except SystemExit as ending:
        if not isinstance(ending.__context__, BrokenPipeError):  # typer exits 1 on a closed pipe
            raise
        status = 0
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
    if (failure := output_failure()) and not is_reader_gone(failure):
        warn(f"The output could not be written: {failure.strerror}.")
        status = status or 1
    return status or 0


def _is_at_a_terminal() -> bool:
    from gamehost.terminal.local.console import is_terminal

    return all(stream and is_terminal(stream) for stream in (sys.stdin, sys.stdout))


def _application(first_argument: list[str]) -> Callable[..., int | None]:
    """For a quick start, only the command that was asked for is imported and built."""
    application = typer.Typer(
        cls=GroupedCommands,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    application.callback(invoke_without_command=True)(_gamehost)
    for name in [name for name in first_argument if name in COMMANDS] or COMMANDS:
        command = getattr(import_module(f"gamehost.cli.{COMMANDS[name].module}"), name)
        application.command()(_with_debug_flag(command))
    return application


def _with_debug_flag(command: Callable[..., int | None]) -> Callable[..., int | None]:
    """Every command can run a plugin's code, so every command takes --debug."""

    @wraps(command)
    def run(debug: bool, **arguments: object) -> int | None:
        _set_debug(debug)
        return command(**arguments)

    added = Parameter("debug", Parameter.KEYWORD_ONLY, default=False, annotation=_Debug)
    vars(run)["__signature__"] = Signature([*signature(command).parameters.values(), added])
    return run


def _set_debug(debug: bool) -> None:
    if debug:
        os.environ[DEBUG] = "1"


def _gamehost(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    debug: _Debug = False,
) -> None:
    """Play turn-based games in the terminal, write bots for them, and add your own."""
    _set_debug(debug)
    if version or context.invoked_subcommand is None:
        show(f"gamehost {VERSION}" if version else context.get_help())
        raise typer.Exit
