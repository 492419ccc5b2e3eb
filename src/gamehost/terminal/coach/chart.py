"""The course of a game as a small bar chart, with its errors marked beneath."""

from itertools import pairwise
from math import ceil

from rich.text import Text

from gamehost.coach.grading import ERROR_GRADES
from gamehost.terminal.coach.verdicts import GRADE_MARKS, GRADE_STYLES
from gamehost.terminal.coach.view import Chart
from gamehost.terminal.model.figures import BARS
from gamehost.widgets.layout import FAINT

_BAR_STYLE = "#5fafd7"
_WIDEST_BAR = 4


def chart_lines(chart: Chart, width: int, height: int) -> list[Text]:
    """A title, the bars and the marks. Where there are many moves, a column holds several."""
    values, levels = chart.values, height - 2
    low, high = min(values), max(values)
    labels = {0: chart.spell(high), levels - 1: chart.spell(low)}
    margin = max(map(len, labels.values())) + 1
    columns = min(len(values) * _WIDEST_BAR, max(width - margin, 1))
    # The moves that begin in each column. One that has none goes on with its neighbour's bar.
    edges = [ceil(column * len(values) / columns) for column in range(columns + 1)]
    spans = [range(*pair) for pair in pairwise(edges)]
    steps = levels * len(BARS) - 1
    heights = [
        1 + round((values[span.stop - 1] - low) / (high - low or 1) * steps) for span in spans
    ]

    lines = [Text(chart.title[:1].upper() + chart.title[1:], FAINT, no_wrap=True)]
    for row in range(levels):
        below = (levels - 1 - row) * len(BARS)
        bars = "".join(f" {BARS}"[min(max(each - below, 0), len(BARS))] for each in heights)
        label = f"{labels.get(row, ''):>{margin - 1}} "
        lines.append(Text.assemble((label, FAINT), (bars, _BAR_STYLE), no_wrap=True))
    marks = Text(" " * margin, no_wrap=True)
    for span in spans:
        grades = chart.grades[span.start : span.stop]
        worst = next((grade for grade in ERROR_GRADES if grade in grades), None)
        marks.append(GRADE_MARKS[worst] if worst else " ", GRADE_STYLES[worst or "good"])
    return [*lines, marks]
