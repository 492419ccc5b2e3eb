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
from gamehost.core.limits import MAX_JOBS
from gamehost.core.text import counted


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
    feedback: Annotated[
        Path | None,
        Option(metavar="OUT", help="Write a folder here for each entrant, to send to them alone."),
    ] = None,
    jobs: Annotated[
        int, Option(metavar="N", min=1, max=MAX_JOBS, help="Draw and review in N processes.")
    ] = 1,
) -> int:
    """Print a kept run's result, finished or not, or make a web site or feedback of it."""
    stdout = claim_stdout()
    output = output_format(as_json, csv)
    if (html or feedback) and output != "text":
        raise UsageError(f"Give --{output} or --{'html' if html else 'feedback'}, not both.")
    if html and feedback and feedback.resolve().is_relative_to(html.resolve()):
        raise UsageError("Feedback is private, so it cannot go in the folder of --html.")
    run = open_run(folder, rank_by)
    if html:
        from gamehost.arena.report.site.pages import write_site
        from gamehost.terminal.html.board import board_css
        from gamehost.terminal.html.steps import steps_html

        show(f"Open {write_site(run, html, steps_html, board_css(), jobs, warn)}")
    if feedback:
        from gamehost.feedback.folders import write_feedback

        entrants = write_feedback(run, feedback, jobs, warn)
        show(f"{feedback} has feedback for {counted(entrants, 'entrant')}.")
    if not (html or feedback):
        print_report(run.progress, run.folder, output, stdout)
    return 0
