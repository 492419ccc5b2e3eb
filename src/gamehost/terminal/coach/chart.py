"""The course of a game as a small bar chart, with its errors marked beneath."""

from rich.text import Text

from gamehost.coach.grading import ERROR_GRADES, sentence_case
from gamehost.terminal.coach.figures import BARS, figure
from gamehost.terminal.coach.verdicts import GRADE_MARKS, GRADE_STYLES
from gamehost.terminal.coach.view import Chart
from gamehost.widgets.layout import FAINT

_BAR_STYLE = "#5fafd7"
_WIDEST_BAR = 3


def chart_lines(chart: Chart, width: int, height: int) -> list[Text]:
    """A title, the bars and the marks. Where there are many moves, a column holds several."""
    values, levels = chart.values, height - 2
    low, high = min(values), max(values)
    labels = {0: figure(high), levels - 1: figure(low)}
    margin = max(map(len, labels.values())) + 1
    room = max(width - margin, 1)
    columns = min(len(values), room)
    wide = min(room // columns, _WIDEST_BAR)
    spans = [
        range(column * len(values) // columns, (column + 1) * len(values) // columns)
        for column in range(columns)
    ]
    steps = levels * len(BARS) - 1
    heights = [1 + round((values[span[-1]] - low) / (high - low or 1) * steps) for span in spans]

    lines = [Text(sentence_case(chart.title), FAINT, no_wrap=True)]
    for row in range(levels):
        below = (levels - 1 - row) * len(BARS)
        bars = "".join(f" {BARS}"[min(max(each - below, 0), len(BARS))] * wide for each in heights)
        label = f"{labels.get(row, ''):>{margin - 1}} "
        lines.append(Text.assemble((label, FAINT), (bars, _BAR_STYLE), no_wrap=True))
    marks = Text(" " * margin, no_wrap=True)
    for span in spans:
        grades = {chart.grades[place] for place in span}
        worst = next((grade for grade in ERROR_GRADES if grade in grades), None)
        marks.append(
            GRADE_MARKS[worst].center(wide) if worst else " " * wide, GRADE_STYLES[worst or "good"]
        )
    return [*lines, marks]
