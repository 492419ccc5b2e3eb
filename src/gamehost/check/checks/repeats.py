"""Checks that play a game again, meddle with it, and expect the same game."""

import random
from collections.abc import Sequence
from io import BytesIO

from msgspec.structs import replace

from gamehost.check.checks.playing import accepts, filled_forms
from gamehost.check.trial import Finding, Trial, snapshot_difference, take_snapshot
from gamehost.core.errors import IllegalMove, PluginError, RecordError
from gamehost.core.game_loop import GameLoop
from gamehost.core.table import Table
from gamehost.records.format import Record
from gamehost.records.playback import Playback
from gamehost.records.recorder import Recorder

_ODD_WORDS = ("x", "0", "-1", "99999", "1.5", "²", "é")  # "²".isdigit(), yet int("²") raises
_MAX_NEW_MOVES = 20  # tried in one position


def check_luck(trial: Trial) -> None:
    check_repeat(
        trial,
        "Played again with the same seed and moves, {}. Take all luck from self.luck, never "
        "from random or the clock, and keep all state on self, never on the class or module.",
    )
    random.random()  # or a game that seeds the generator might leave it as it was
    state = random.getstate()
    for _ in trial.positions():
        if random.getstate() != state:
            raise Finding("The game uses the random module. Take all luck from self.luck.")


def check_repeat(trial: Trial, complaint: str) -> None:
    try:
        for step, table in trial.positions():
            trial.expect(table, step, complaint)
    except (IllegalMove, PluginError) as error:
        raise Finding(complaint.replace("{}", f"it stops ({error})")) from error


def check_refusals(trial: Trial) -> None:
    mistakes = [
        (step, text)
        for step in sorted(trial.sample(4))
        if trial.snapshots[step].turn is not None
        for text in _mistakes(trial, step)
    ]
    try:
        _replay_with(trial, mistakes)
    except Finding:
        # A change can lie hidden for many moves, so look for one text that is enough.
        for mistake in mistakes:
            _replay_with(trial, [mistake])
        _replay_with(trial, mistakes)


def _replay_with(trial: Trial, mistakes: Sequence[tuple[int, str]]) -> None:
    """Have the game read each text, without playing it, after that number of moves."""
    typed = "wrong moves were typed"
    if len(mistakes) == 1:
        [(step, text)] = mistakes
        typed = f"{text!r} was typed in place of move {step + 1}"
    complaint = f"After {typed}, and not played, {{}}. interpret() must change nothing."
    for step, table in trial.positions():
        for text in [text for when, text in mistakes if when == step]:
            with trial.location.aside(text):
                accepts(table, text)
        trial.expect(table, step, complaint)


def _mistakes(trial: Trial, step: int) -> list[str]:
    """What a person might type: near misses, moves from other positions, and nonsense."""
    snapshot, chance = trial.snapshots[step], trial.random
    move = chance.choice(snapshot.legal)
    head = move.rpartition(" ")[0]
    texts = ["", "nonsense", head, move.upper(), move[:-1], f"{move} {move.split()[-1]}"]
    texts += [f"{head} {word}".strip() for word in _ODD_WORDS]
    texts += chance.choices(trial.moves, k=4)
    return texts + (filled_forms(snapshot.forms, snapshot.legal, chance) if snapshot.forms else [])


def check_copy(trial: Trial) -> None:
    complaint = "After a move on a copy of the table, {}. Keep all state on self."
    sampled = trial.sample(4)
    twin: Table | None = None
    for step, table in trial.positions():
        trial.expect(table, step, complaint)
        if twin:
            twin.play(trial.moves[step - 1])
            trial.expect(twin, step, "On a copy of the table, {}.")
        twin = None
        if step in sampled and table.turn is not None:
            twin = table.copy()
            move = trial.random.choice(table.legal)
            with trial.location.aside(move):
                _play_on_copy(table, move)


class ListedMoves:
    """Tries, on copies of the table, the listed moves that random play has not yet made."""

    def __init__(self) -> None:
        self._made: set[str] = set()

    def __call__(self, trial: Trial) -> None:
        self._made.update(trial.moves)
        budget = 10 * _MAX_NEW_MOVES
        for _, table in trial.positions():
            new = [move for move in table.legal if move not in self._made]
            for move in trial.random.sample(new, min(len(new), _MAX_NEW_MOVES, budget)):
                with trial.location.aside(move):
                    _play_on_copy(table, move)
                self._made.add(move)
                budget -= 1


def _play_on_copy(table: Table, move: str) -> None:
    try:
        twin = table.copy()
    except PluginError as error:
        raise Finding(f"copy.deepcopy cannot copy the game. {error}", "copy") from error
    try:
        twin.play(move)
    except PluginError as error:
        raise Finding(str(error), "rules") from error


def check_record(trial: Trial) -> None:
    advice = (
        "A replay calls neither view() nor scores() on the way, so they must change nothing. It "
        "passes what interpret() and Options.settle() returned through them again."
    )
    file = BytesIO()
    recorder = Recorder(file, on_failure=lambda cause: None)
    recorder.header(trial.setup)
    loop = GameLoop(trial.setup, recorder, table=trial.table())
    for move in trial.moves:
        take_snapshot(loop.table)  # as the players would
        trial.location.push(move)
        loop.play(move)
    try:
        playback = Playback(Record(file.getvalue(), "The record"), trial.game)
        playback.verify()
    except RecordError as error:
        raise Finding(f"{error}\n{advice}") from error
    replayed = take_snapshot(playback.table)
    expected = replace(trial.snapshots[-1], events=replayed.events)
    if replayed != expected:
        raise Finding(f"In a replay, {snapshot_difference(expected, replayed)}.\n{advice}")
