"""A hint in words and as a table, the same on a screen and in plain mode."""

import re

from gamehost.coach.candidates import TRIFLE, Candidate, candidates, measure_of, spoken
from gamehost.core.advice import Hint
from gamehost.core.errors import NoHint
from gamehost.core.text import number, printable, quoted, words
from gamehost.terminal.model.figures import amount, worth

_SAYS_EQUAL = re.compile(r"as good|equal|the same|cannot tell")
_ROWS = 6
_OFTEN = 0.05  # best play's share of a move that is listed whatever its place


def hint_words(hint: Hint, marked: str | None = None, with_move: bool = True) -> str:
    """The best move and why, set against the move that is `marked` if that is another.

    A reason says the move in its own words, so the move is named only `with_move`.
    """
    (best, value), values = hint.moves[0], dict(hint.moves)
    if len(values) > 1 and value - hint.moves[-1][1] <= TRIFLE and not hint.reason:
        return "Hint: it makes no difference."
    loss = value - values.get(marked or best, value)
    reason, ending = hint.reason, _as_good(hint)
    if marked and marked in values and len(values) > 1:
        compared = hint.against(marked) if hint.against and loss > hint.noise + TRIFLE else None
        reason, ending = compared or reason, _of_marked(hint, marked, loss, bool(compared))
    elif reason and _SAYS_EQUAL.search(reason):
        ending = ""
    if reason:
        first_clause = words(re.split(r"[.:;]", reason)[0])
        opens_with = [word for word in first_clause if word != "for"][: len(words(best))]
        is_said = best in hint.words or opens_with == words(best)
        opening = f"{best}. {reason}" if with_move and not is_said else reason
    else:
        valued = f" ({hint.measure}: {number(value)})" if len(values) > 1 else ""
        opening = f"{spoken(hint, best)}{valued}."
        ending = ending or _lead(hint)
    return " ".join(filter(None, ("Hint:", opening, ending, hint.remark)))


def move_meant(hint: Hint, text: str) -> str | None:
    """The move typed after `hint`, if any. Its cards or dice may come in any order."""
    typed = words(text)
    alike = [move for move, _ in hint.moves if sorted(words(move)) == sorted(typed)]
    if typed and not alike:
        raise NoHint(f"{quoted(text.strip())} is no move that the adviser rates here.")
    return min(alike, key=lambda move: words(move) != typed, default=None)


def _as_good(hint: Hint) -> str:
    first, *rest = candidates(hint)
    if first.value - hint.moves[-1][1] <= TRIFLE:
        return ""
    equal = [first.words] * (first.words != spoken(hint, first.moves[0]))
    equal += [row.words for row in rest if first.value - row.value <= max(hint.noise, TRIFLE)]
    named = " or ".join(equal) if len(equal) < 3 else f"{equal[0]} and {len(equal) - 1} others"
    return f"About as good: {named}." if equal else ""


def _lead(hint: Hint) -> str:
    first, *rest = candidates(hint)
    if rest and hint.unit:
        lead = amount(first.value - rest[0].value, measure_of(hint))
        return f"That is {lead} better than {rest[0].words}."
    return f"The next best is {rest[0].words} ({number(rest[0].value)})." if rest else ""


def _of_marked(hint: Hint, marked: str, loss: float, is_compared: bool) -> str:
    yours = f"Yours, {spoken(hint, marked)},"
    if marked == (best := hint.moves[0][0]) or spoken(hint, marked) == spoken(hint, best):
        return "Yours is the best."
    if loss <= hint.noise + TRIFLE:
        return f"{yours} is about as good as the best."
    if marked in hint.sound or marked in hint.excused:
        return f"{yours} is no mistake."
    return "" if is_compared else f"{yours} is {amount(loss, measure_of(hint))} worse."


def candidate_lines(hint: Hint, own: str | None, plain: bool = True) -> list[str]:
    """The best few moves, and always the person's `own`. Plain mode has sentences for columns."""
    measure, best = measure_of(hint), hint.moves[0][1]
    titles = ["value", "loss", *["played"] * bool(hint.mix)]
    table = []
    for row, is_own in _listed(hint, own):
        cells = [worth(row.value, measure), worth(best - row.value, measure)]
        cells += [f"{_share(hint, row):.0%}"] * bool(hint.mix)
        table.append((printable(row.words) + " (yours)" * is_own, cells))
    notes = [f"Value: {hint.measure}."]
    notes += ["Played: how often best play makes the move."] * bool(hint.mix)
    if hint.noise > TRIFLE:
        notes.append(f"A loss of up to {worth(hint.noise, measure)} is too close to call.")
    notes = [printable(note) for note in (*notes, hint.remark) if note]
    if plain:
        said = [(name, map(" ".join, zip(titles, cells, strict=True))) for name, cells in table]
        return [*(f"{name}: {', '.join(cells)}." for name, cells in said), *notes]
    table.insert(0, ("Move", [title.capitalize() for title in titles]))
    widths = [max(len(cells[place]) for _, cells in table) for place in range(len(titles))]
    rows = ["  ".join([*map(str.rjust, cells, widths), name]) for name, cells in table]
    return [*rows, "", *notes]


def _listed(hint: Hint, own: str | None) -> list[tuple[Candidate, bool]]:
    """The person's own size has a row to itself where that of its run would flatter it."""
    listed, values, rows = [], dict(hint.moves), candidates(hint)
    always = [*rows[:_ROWS], *_best_of_each_kind(rows)]
    for row in rows:
        is_own = own in row.moves
        is_apart = is_own and row.value - values[own or ""] > TRIFLE
        if row in always or _share(hint, row) >= _OFTEN or (is_own and not is_apart):
            listed.append((row, is_own and not is_apart))
        if own and is_apart:
            listed.append((Candidate([own], spoken(hint, own), values[own]), True))
    return listed


def _best_of_each_kind(rows: list[Candidate]) -> list[Candidate]:
    """If kinds are few. A move that one key plays, such as a call, cannot be marked first."""
    best = {row.moves[0].partition(" ")[0]: row for row in reversed(rows)}
    return list(best.values()) if len(best) <= _ROWS else []


def _share(hint: Hint, row: Candidate) -> float:
    return sum(hint.mix.get(move, 0) for move in row.moves)
