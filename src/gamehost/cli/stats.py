"""`gamehost stats`."""

import os

from gamehost.cli.arguments import JsonFlag
from gamehost.cli.listings import show_columns, terminal_columns
from gamehost.cli.streams import claim_stdout, show, show_json, warn


def stats(as_json: JsonFlag = False) -> None:
    """Show your results, accuracy and costliest habits, from the games that `play` recorded."""
    from gamehost.coach.stats import summaries
    from gamehost.terminal.coach import stats_text
    from gamehost.terminal.model.figures import BARS
    from gamehost.terminal.toolkit.canvas import encodable, terminal_encoding

    stdout = claim_stdout()
    found = summaries(warn)
    if as_json:
        show_json(found)
        return
    if not found:
        show(stats_text.NO_GAMES)
        return
    has_bars = stdout.isatty() and os.environ.get("TERM") != "dumb"
    has_bars = has_bars and encodable(BARS, terminal_encoding(stdout)) == BARS
    show_columns([stats_text.TITLES, *(stats_text.table_row(each, has_bars) for each in found)])
    width = terminal_columns(stdout) or 80
    for each in found:
        show("\n" + stats_text.section(each, has_bars, width))
