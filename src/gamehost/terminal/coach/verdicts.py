"""A review's findings in words."""

from collections import Counter
from functools import partial

from rich.text import Text

from gamehost.coach.grading import ERROR_GRADES, ROUGH_CAVEAT, Grade, RatedMove
from gamehost.coach.habits import HabitGap, has_named_theme
from gamehost.coach.review import Review
from gamehost.core.text import counted, printable
from gamehost.terminal.coach.view import Chart, Notes
from gamehost.terminal.model.figures import (
    NOTABLE_SHARE,
    amount,
    cost_words,
    excuse_words,
    figure,
    signed,
    worth,
)
from gamehost.widgets.layout import ACCENT, FAINT

GRADE_STYLES: dict[Grade, str] = {
    "best": "bold #00af5f",
    "good": "bold #00af5f",
    "inaccuracy": "bold #af8700",
    "mistake": "bold #d75f00",
    "blunder": "bold #d70000",
}
GRADE_MARKS: dict[Grade, str] = {"inaccuracy": "·", "mistake": "?", "blunder": "!"}

_PLURALS: dict[Grade, str] = {"inaccuracy": "inaccuracies"}
_THEMES_LISTED = 2


def summary_lines(review: Review, plain: bool, with_luck: bool) -> list[Text]:
    if not review.moves:
        return [Text(printable(review.adviser_failure or "There is no move to review yet."))]
    top = ROUGH_CAVEAT if review.is_rough else f"Accuracy {review.accuracy:.0f} of 100"
    lines = [Text(top, ACCENT), _counts(review, plain), Text()]
    sums = _sums(review, review.luck if with_luck else None)
    wide = max(len(value) for _, value in sums)
    lines += [Text(f"{name + ':':20}{value:>{wide}}") for name, value in sums]
    lines[-1].stylize("bold")
    if (measure := review.moves[0].measure).is_chance:
        lines.append(Text(printable(f"Losses are in {measure.name}, added up."), FAINT))
    if excuse := excuse_words(review.excused_loss, review.loss, measure):
        lines.append(Text(excuse, FAINT))
    costs = {
        each.theme: worth(each.loss_per_game, measure)
        for each in review.tendencies.themes()[:_THEMES_LISTED]
        if each.loss_per_game >= NOTABLE_SHARE * review.loss
    }
    if review.errors() and has_named_theme(costs):
        costliest = ", ".join(map(" ".join, costs.items()))
        lines += [Text(), Text(printable(f"Costliest: {costliest}"))]
    lines += [Text(habit_words(gap)) for gap in review.tendencies.gaps()]
    if review.unrated:
        lines.append(Text(f"Not rated: {counted(len(review.unrated), 'move')}", FAINT))
    return lines


def course_chart(review: Review) -> Chart:
    """The adviser's values are written as its losses are, such as in percent."""
    chart = Chart(review.course_title, review.course, ["best", *map(review.grade, review.moves)])
    if review.moves and (measure := review.moves[0].measure).name == chart.title:
        return chart._replace(spell=partial(worth, measure=measure))
    return chart


def habit_words(gap: HabitGap) -> str:
    how = f"{gap.habit.capitalize()} too {'often' if gap.yours > gap.best else 'seldom'}"
    return printable(f"{how}: {gap.yours:.0%} of {gap.chances:,} chances, best play {gap.best:.0%}")


def move_notes(move: RatedMove, grade: Grade, said: str) -> Notes:
    """`said` leads up to the move, as in "You played"."""
    verdict = Text(_verdict(move, grade), GRADE_STYLES[grade])
    played, why = printable(move.played_words), Text(printable(move.why))
    lines = [verdict, Text.assemble(f"{said}: ", (played, "bold"))]
    if move.played_words != move.best_words:
        better = "Better" if grade in ERROR_GRADES else "The adviser's"
        lines.append(
            Text.assemble(f"{better}: ", (printable(move.best_words), GRADE_STYLES["best"]))
        )
    if grade in ERROR_GRADES:
        brief = f"{grade.capitalize()}: {played} lost {worth(move.loss, move.measure)}"
    else:
        brief = f"{verdict.plain} {said}: {played}"
    return Notes([*lines, Text(), why], [Text(brief, verdict.style), why])


def answer_notes(best: str, why: str | None, opening: str) -> Notes:
    """For a question that was given up, or answered with a move that the adviser does not rate."""
    lines = [Text.assemble(opening, " ", (printable(best), GRADE_STYLES["best"]))]
    lines += [Text(), Text(printable(why))] if why else []
    return Notes(lines, list(filter(None, lines)))


def _verdict(move: RatedMove, grade: Grade) -> str:
    if grade in ERROR_GRADES:
        return printable(f"{grade.capitalize()}: {cost_words(move.loss, move.measure)}")
    return "The best move!" if grade == "best" else "A good move!"


def _counts(review: Review, plain: bool) -> Text:
    counts = Counter(map(review.grade, review.moves))
    parts = [
        Text(
            f"{'' if plain else GRADE_MARKS[grade] + ' '}{count:,} "
            f"{grade if count == 1 else _PLURALS.get(grade, f'{grade}s')}",
            GRADE_STYLES[grade],
        )
        for grade in ERROR_GRADES
        if (count := counts[grade])
    ]
    return Text(", " if plain else "  ").join(parts) or Text("No mistakes!", GRADE_STYLES["best"])


def _sums(review: Review, luck: float | None) -> list[tuple[str, str]]:
    """How the result came about: as a sum, if the adviser is exact."""
    if review.par is None or luck is None or review.low_wins:
        rows = [("Lost in play", amount(review.loss, review.moves[0].measure))]
        rows += [] if luck is None else [("Your luck", signed(luck))]
        is_expected = review.par is not None and (review.has_fault or not review.is_finished)
    else:
        rows = [("Best play averages", figure(review.par)), ("Your play", signed(-review.loss))]
        rows.append(("Your luck", signed(luck)))
        is_expected = review.has_fault
    return [*rows, ("On course for" if is_expected else "Your score", figure(review.result))]
