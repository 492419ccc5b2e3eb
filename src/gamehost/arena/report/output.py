"""Printing a run's result in the form that was asked for."""

from typing import Literal, TextIO

from gamehost.arena.report.fields import as_csv, build_report
from gamehost.arena.run.out_folder import OutFolder
from gamehost.arena.run.progress import RunProgress
from gamehost.core.errors import UsageError
from gamehost.core.jsonline import json_line

OutputFormat = Literal["text", "json", "csv"]


def output_format(as_json: bool, csv: bool) -> OutputFormat:
    if as_json and csv:
        raise UsageError("Give --json or --csv, not both.")
    return "json" if as_json else "csv" if csv else "text"


def print_report(
    progress: RunProgress, folder: OutFolder | None, output: OutputFormat, stdout: TextIO
) -> None:
    report = build_report(progress)
    if output == "text":
        from gamehost.arena.report.text import show_report  # rich is slow to load

        show_report(report, progress, folder, stdout)
    elif output == "json":
        stdout.write(json_line(report).decode())
    elif stdout.isatty():
        stdout.write(as_csv(report))
    else:  # a file is UTF-8 whatever the locale, so that no name is lost
        stdout.buffer.write(as_csv(report).encode())
        stdout.flush()
