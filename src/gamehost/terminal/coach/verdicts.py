"""A review's findings in words."""

from collections import Counter

from rich.text import Text

from gamehost.coach.grading import DEFAULT_THEME, ERROR_GRADES, Grade, RatedMove, loss_by_theme
from gamehost.coach.review import Review
from gamehost.core.text import counted, printable
from gamehost.terminal.coach.figures import NOTABLE_SHARE, amount, excuse_words, figure, signed
from gamehost.terminal.coach.view import Notes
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


def summary_lines(review: Review, plain: bool) -> list[Text]:
    if review.accuracy is None:
        return [Text(printable(review.adviser_failure or "There is no move to review yet."))]
    lines = [Text(f"Accuracy {review.accuracy:.0f} of 100", ACCENT), _counts(review, plain), Text()]
    sums = _sums(review)
    wide = max(len(value) for _, value in sums)
    lines += [Text(f"{name + ':':20}{value:>{wide}}") for name, value in sums]
    lines[-1].stylize("bold")
    if excuse := excuse_words(review.excused_loss, review.loss):
        lines.append(Text(excuse, FAINT))
    themes = sorted(loss_by_theme(review.moves).items(), key=lambda each: -each[1][1])
    if review.errors() and themes[0][0] != DEFAULT_THEME:
        costs = [
            f"{theme} {figure(loss)}"
            for theme, (_, loss) in themes[:_THEMES_LISTED]
            if loss >= NOTABLE_SHARE * review.loss
        ]
        lines += [Text(), Text(printable(f"Costliest: {', '.join(costs)}"))]
    if review.unrated:
        lines.append(Text(f"Not rated: {counted(review.unrated, 'move')}", FAINT))
    return lines


def move_notes(move: RatedMove, grade: Grade, unit: str, said: str) -> Notes:
    """`said` leads up to the move, as in "You played"."""
    verdict = Text(_verdict(move, grade, unit), GRADE_STYLES[grade])
    played, why = printable(move.played), Text(printable(move.why))
    lines = [verdict, Text.assemble(f"{said}: ", (played, "bold"))]
    if move.played != move.best:
        better = "Better" if grade in ERROR_GRADES else "The adviser's"
        lines.append(Text.assemble(f"{better}: ", (printable(move.best), GRADE_STYLES["best"])))
    if grade in ERROR_GRADES:
        brief = Text(f"{grade.capitalize()}: {played} lost {figure(move.loss)}", verdict.style)
    else:
        brief = verdict
    return Notes([*lines, Text(), why], [brief, why])


def answer_notes(best: str, why: str | None, opening: str) -> Notes:
    """For a question that was given up, or answered with a move that the adviser does not rate."""
    lines = [Text.assemble(opening, " ", (printable(best), GRADE_STYLES["best"]))]
    lines += [Text(), Text(printable(why))] if why else []
    return Notes(lines, list(filter(None, lines)))


def _verdict(move: RatedMove, grade: Grade, unit: str) -> str:
    if grade in ERROR_GRADES:
        return printable(f"{grade.capitalize()}: lost {amount(move.loss, unit)}")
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


def _sums(review: Review) -> list[tuple[str, str]]:
    """How the result came about, as a sum."""
    if review.baseline is None or review.luck is None:
        return [("Lost in play", figure(review.loss)), ("Your score", figure(review.result))]
    is_expected = review.is_exact and (review.has_fault or not review.is_finished)
    return [
        ("Best play averages" if review.is_exact else "An even share", figure(review.baseline)),
        ("Your play", signed(-review.loss)),
        ("Your luck" if review.is_exact else "Luck, estimated", signed(review.luck)),
        ("On course for" if is_expected else "Your score", figure(review.result)),
    ]
