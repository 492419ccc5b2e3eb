"""The report of `gamehost review`, in lines."""

import re
from textwrap import fill

from msgspec.structs import astuple

from gamehost.coach.candidates import Measure
from gamehost.coach.habits import has_named_theme
from gamehost.coach.position import moves_in
from gamehost.coach.report import Costly, ReviewReport, ReviewTally
from gamehost.core.text import counted, printable
from gamehost.records.playback import open_playback
from gamehost.terminal.coach.verdicts import habit_words
from gamehost.terminal.model.figures import amount, cost_words, excuse_words, signed, worth
from gamehost.terminal.model.scenes import Scenes

_THEMES_LISTED = 8
_WORST_LISTED = 5
_POSITION_LINES = 3
_CARD_IN_WORDS = re.compile(r"\w+ of \w+ \((\w\w)\)")  # such as "ace of hearts (Ah)"


def report_text(
    report: ReviewReport, tally: ReviewTally, width: int, names_records: bool = True
) -> str:
    measure = tally.measure
    reviewed = f"{counted(report.games, 'game')}, {counted(report.moves, 'move')}"
    lines = [_wrapped(f"Review of {report.player} in {report.game}: {reviewed}.", width), ""]
    lines += [_wrapped(report.caveat, width), ""] if report.caveat else []
    lines += [_wrapped(f"{name:10}{words}", width, 10) for name, words in _figures(report, measure)]
    if notes := " ".join(_notes(report)):
        lines += ["", _wrapped(notes, width)]
    themes = report.themes[:_THEMES_LISTED]
    if has_named_theme(each.theme for each in themes):
        lines += ["", "Loss per game  Moves  Theme"]
        lines += [
            _wrapped(f"{worth(loss, measure):>13}  {moves:5,}  {theme}", width, 22)
            for theme, moves, loss in map(astuple, themes)
        ]
    if report.habits:
        lines += ["", "Habits", *(_wrapped(f"  {habit_words(h)}", width, 4) for h in report.habits)]
    if tally.costliest:
        lines += ["", "The costliest moves"]
        for costly in tally.costliest[:_WORST_LISTED]:
            where = printable(f"  Move {costly.move.number} of {costly.chosen.path}")
            lines += ["", *_move_lines(costly, width), *[where] * names_records]
        browse = "To see one on the table: gamehost review RECORD --browse"
        lines += ["", _wrapped(browse, width)] * names_records
    return "\n".join(lines)


def _figures(report: ReviewReport, measure: Measure) -> list[tuple[str, str]]:
    if not report.measure:
        return [("Accuracy", "unknown: the adviser rated no move")]
    loss = f"{amount(report.loss_per_game, measure)} per game"
    if report.ci95:
        loss += f" (95%: {worth(report.ci95[0], measure)} to {worth(report.ci95[1], measure)})"
    excuse = excuse_words(report.excused_per_game, report.loss_per_game, measure)
    luck = "unknown while a game is unfinished" if report.unfinished else "this game cannot tell"
    if report.luck_per_game is not None:
        kind = "exact" if report.luck_is_exact else "in score, estimated at each chance event"
        luck = f"{signed(report.luck_per_game)} per game ({kind})"
    accuracy = [] if report.accuracy is None else [("Accuracy", f"{report.accuracy:.0f} of 100")]
    return [
        *accuracy,
        (
            "Loss",
            f"{loss}, in {report.measure}{', added up' * measure.is_chance}. {excuse}".rstrip(),
        ),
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


def _move_lines(costly: Costly, width: int) -> list[str]:
    (path, _, seat), move, grade = costly
    verdict = f"{grade.capitalize()}: {move.played_words} {cost_words(move.loss, move.measure)}."
    playback = open_playback(path)
    scene = Scenes(playback.setup, moves_in(playback.record), seat, plain=True).before(move.number)
    position = _CARD_IN_WORDS.sub(r"\1", re.sub(r"\.?\s*\n\s*", ". ", scene.feed.summary().strip()))
    return [
        _wrapped(f"{verdict} Better: {move.best_words}.", width, 2),
        _wrapped(f"  {position}", width, 2, _POSITION_LINES),
        _wrapped(f"  {move.why}", width, 2),
    ]


def _wrapped(text: str, width: int, indent: int = 0, most: int | None = None) -> str:
    return fill(
        printable(text),
        width,
        subsequent_indent=" " * indent,
        break_on_hyphens=False,
        max_lines=most,
    )
