"""The report of `gamehost review`, in lines."""

from textwrap import fill

from gamehost.coach.report import ReviewReport, WorstMove
from gamehost.core.text import counted, printable
from gamehost.terminal.coach.figures import amount, excuse_words, figure, signed

_THEMES_LISTED = 8
_WORST_LISTED = 5


def report_text(report: ReviewReport, width: int) -> str:
    reviewed = f"{counted(report.games, 'game')}, {counted(report.moves, 'move')}"
    lines = [_wrapped(f"Review of {report.player} in {report.game}: {reviewed}.", width), ""]
    lines += [_wrapped(f"{name:10}{words}", width, 10) for name, words in _figures(report)]
    if notes := " ".join(_notes(report)):
        lines += ["", _wrapped(notes, width)]
    if themes := report.themes[:_THEMES_LISTED]:
        lines += ["", "Loss per game  Moves  Theme"]
        lines += [
            _wrapped(f"{figure(each.loss_per_game):>13}  {each.moves:5,}  {each.theme}", width, 22)
            for each in themes
        ]
    if report.worst:
        lines += ["", "The costliest moves"]
        for move in report.worst[:_WORST_LISTED]:
            lines += ["", *_move_lines(move, report.unit, width)]
        lines += ["", _wrapped("To see one on the table: gamehost review RECORD --browse", width)]
    return "\n".join(lines)


def _figures(report: ReviewReport) -> list[tuple[str, str]]:
    if report.accuracy is None:
        return [("Accuracy", "unknown: the adviser rated no move")]
    loss = f"{amount(report.loss_per_game, report.unit)} per game"
    if report.ci95:
        loss += f" (95%: {figure(report.ci95[0])} to {figure(report.ci95[1])})"
    excuse = excuse_words(report.excused_per_game, report.loss_per_game)
    luck = "this game cannot tell"
    if report.luck_per_game is not None:
        kind = "exact" if report.luck_is_exact else "an estimate, with the rivals' errors in it"
        luck = f"{signed(report.luck_per_game)} per game ({kind})"
    return [
        ("Accuracy", f"{report.accuracy:.0f} of 100"),
        ("Loss", f"{loss}, in {report.measure}. {excuse}".rstrip()),
        ("Luck", luck),
    ]


def _notes(report: ReviewReport) -> list[str]:
    notes = []
    if report.faults:
        games = counted(report.faults, "game")
        notes.append(
            f"It had a fault in {games}. Only its moves before the fault count, so these figures "
            "flatter it: fix the faults first."
        )
    if report.unrated:
        notes.append(f"The adviser did not rate {counted(report.unrated, 'move')}.")
    if report.unfinished:
        notes.append(f"This counts {counted(report.unfinished, 'unfinished game')}.")
    return notes


def _move_lines(move: WorstMove, unit: str, width: int) -> list[str]:
    verdict = f"{move.grade.capitalize()}: {move.played} lost {amount(move.loss, unit)}."
    return [
        _wrapped(f"{verdict} Better: {move.best}.", width, 2),
        _wrapped(f"  {move.why}", width, 2),
        printable(f"  Move {move.move_number} of {move.record}"),
    ]


def _wrapped(text: str, width: int, indent: int = 0) -> str:
    return fill(printable(text), width, subsequent_indent=" " * indent, break_on_hyphens=False)
