"""Playing a random game, and checking the rules on the way."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random
from string import ascii_lowercase

from gamehost.check.trial import Finding, Skip, Trial, brief, drop_events, take_snapshot
from gamehost.core.errors import IllegalMove
from gamehost.core.limits import MAX_BOT_GAME_MOVES
from gamehost.core.table import Table, canonical_move, is_endless
from gamehost.core.text import plain_text

MAX_SAMPLE_MOVES = 1_500  # past this a game is only played out, to see that it ends
FREE_FORM_RATE = 0.5


def play_sample_game(trial: Trial) -> Table:
    """Fill an empty trial with random moves. Returns the table where they stop."""
    table = trial.table()
    while True:
        _check_listing(table)
        trial.snapshots.append(take_snapshot(table))
        if table.turn is None or len(trial.moves) == MAX_SAMPLE_MOVES:
            return table
        trial.moves.append(plain_text(_random_move(trial, table)))
        trial.play(table, trial.moves[-1])


def play_out(trial: Trial, table: Table) -> None:
    """Go on from the end of the sample to the end of the game."""
    if is_endless(table):
        raise Skip("the game says that it is endless")
    for _ in range(len(trial.moves), MAX_BOT_GAME_MOVES):
        if table.turn is None:
            return
        trial.play(table, trial.random.choice(table.legal))
        drop_events(table)
    if table.turn is not None:
        raise Finding(
            f"The game is not over after {MAX_BOT_GAME_MOVES:,} random moves. Set turn to None to "
            "end it, add a limit to the rules, or have endless() return True."
        )


def _check_listing(table: Table) -> None:
    for move in (*table.legal, *table.forms()):
        if not (isinstance(move, str) and move.strip() and move.isprintable()):
            raise Finding(f"A move or form is one line of text, and {brief(move)} is not.")
    if len(set(table.legal)) < len(table.legal):
        [(move, _)] = Counter(table.legal).most_common(1)
        raise Finding(f"legal() lists {brief(move)} more than once.")
    if table.turn is not None and type(table.turn) is not int:
        raise Finding(f"turn must be an int or None, not {brief(table.turn)}.")


def _random_move(trial: Trial, table: Table) -> str:
    if (forms := table.forms()) and trial.random.random() < FREE_FORM_RATE:
        twin = table.copy()  # a refusal that changes the game is another check's to find
        for text in filled_forms(forms, table.legal, trial.random):
            with trial.location.aside(text):
                accepted = accepts(twin, text)
            if accepted:
                return text
    return trial.random.choice(table.legal)


def accepts(table: Table, text: str) -> bool:
    try:
        canonical_move(table, text)
    except IllegalMove:
        return False
    return True


def filled_forms(forms: Sequence[str], legal: Sequence[str], random: Random) -> list[str]:
    """Guesses at moves that are not listed: the forms, with a word or number in each blank."""
    fillers = [
        *("".join(random.choices(ascii_lowercase, k=size)) for size in range(1, 9)),
        *(str(random.randrange(10**digits)) for digits in range(1, 6)),
        *random.choice(legal).split(),
    ]
    return [
        re.sub(r"<[^>]*>", lambda _: random.choice(fillers), random.choice(forms)) for _ in fillers
    ]
