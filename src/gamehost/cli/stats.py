"""`gamehost stats`."""

import os
from collections.abc import Sequence
from statistics import fmean

from gamehost.cli.arguments import JsonFlag
from gamehost.cli.listings import show_columns
from gamehost.cli.streams import claim_stdout, show, show_json, warn

_BARS = "▁▂▃▄▅▆▇█"


def stats(as_json: JsonFlag = False) -> None:
    """Show your results, from the games that `play` has recorded."""
    from gamehost.records.player_stats import summaries
    from gamehost.terminal.model.phrases import number
    from gamehost.terminal.toolkit.canvas import encodable, terminal_encoding

    stdout = claim_stdout()
    found = summaries(warn)
    if as_json:
        show_json(found)
        return
    if not found:
        show("No game has been finished yet. `gamehost play` starts one.")
        return
    has_bars = stdout.isatty() and os.environ.get("TERM") != "dumb"
    has_bars = has_bars and encodable(_BARS, terminal_encoding(stdout)) == _BARS
    rows = [
        (
            each.game,
            each.player,
            str(each.games),
            *(str(count) if each.contests else "-" for count in (each.wins, each.draws)),
            number(each.best),
            number(round(each.mean, 1)),
            f"{_bars(each.trend) if has_bars else ''} {_direction(each.trend)}".strip(),
        )
        for each in found
    ]
    show_columns([("Game", "Player", "Games", "Wins", "Draws", "Best", "Mean", "Trend"), *rows])


def _bars(scores: Sequence[float]) -> str:
    if len(scores) < 2:
        return ""
    low, span = min(scores), max(scores) - min(scores)
    return "".join(_BARS[round((score - low) / span * 7) if span else 3] for score in scores)


def _direction(scores: Sequence[float]) -> str:
    """The later half of the recent games against the earlier half."""
    half = len(scores) // 2
    if not half:
        return "-"
    change = fmean(scores[-half:]) - fmean(scores[:half])
    return "rising" if change > 0 else "falling" if change < 0 else "level"
