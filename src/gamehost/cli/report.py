"""`gamehost report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gamehost.arena.report.output import output_format, print_report
from gamehost.arena.stored_run import open_run
from gamehost.cli.arguments import JsonFlag
from gamehost.cli.matches import CsvFlag, RankByOption
from gamehost.cli.streams import claim_stdout, show, warn
from gamehost.core.errors import UsageError


def report(
    folder: Annotated[
        Path, Argument(metavar="DIR", help="The --out folder of a match or tournament.")
    ],
    rank_by: RankByOption = None,
    as_json: JsonFlag = False,
    csv: CsvFlag = False,
    html: Annotated[
        Path | None,
        Option(metavar="OUT", help="Write a site that is safe to publish here."),
    ] = None,
) -> int:
    """Print a kept run's result, finished or not, or make a web site of it."""
    stdout = claim_stdout()
    output = output_format(as_json, csv)
    if html and output != "text":
        raise UsageError(f"Give --{output} or --html, not both.")
    run = open_run(folder, rank_by)
    if html:
        from gamehost.arena.report.site.pages import write_site
        from gamehost.terminal.screen.headless import replay_pictures

        show(f"Open {write_site(run.progress, run.folder, html, replay_pictures, warn)}")
    else:
        print_report(run.progress, run.folder, output, stdout)
    return 0
