"""The check of `perfect_information`: no luck and no move may be hidden from any seat."""

from collections.abc import Iterable

from gamehost.check.checks.counterfactuals import Counterfactual, other_outcomes, watch_draws
from gamehost.check.trial import Finding, Skip, Snapshot, Trial, brief, drop_events, take_snapshot
from gamehost.core.parts import member_of
from gamehost.core.table import Table, with_new_luck

_PROBES = 6  # of luck and of moves, in a game
_HORIZON = 60  # moves in which a hidden difference may come to light
_ADVICE = "A search would know that. Drop perfect_information, and write imagine()."


def check_openness(trial: Trial) -> None:
    if not member_of(trial.game, "perfect_information"):
        raise Skip("the game does not claim perfect_information")
    _check_luck(trial)
    _check_moves(trial)


def _check_luck(trial: Trial) -> None:
    draws = watch_draws(trial)
    for draw in draws:
        if len(draw.knowers) < trial.seats:
            trial.location.moves = trial.moves[: draw.step]
            raise Finding(f"{brief(draw.outcome)} is drawn in secret (in {draw.site}). {_ADVICE}")
    for number in trial.random.sample(range(len(draws)), min(_PROBES, len(draws))):
        draw = draws[number]
        for outcome in other_outcomes(trial, draws, number, 1):
            variant = Counterfactual(trial, draws, number, outcome).snapshots(draw.step + _HORIZON)
            seat = _unaware_seat((trial.snapshots[step], other) for step, other in variant)
            if seat is not None:
                trial.location.moves = trial.moves[: draw.step]
                raise Finding(
                    f"Seat {seat} cannot tell that {brief(draw.outcome)} was drawn (in "
                    f"{draw.site}), and not {brief(outcome)}, though it matters. {_ADVICE}"
                )


def _check_moves(trial: Trial) -> None:
    sampled = trial.sample(_PROBES)
    for step, table in trial.positions():
        drop_events(table)
        if step in sampled and len(table.legal) > 1:
            moves = trial.random.sample(table.legal, 2)
            tables = table.copy(), table.copy()
            for twin, move in zip(tables, moves, strict=True):
                twin.play(move)
            seat = _unaware_seat(_side_by_side(trial, *tables), mover=table.turn)
            if seat is not None:
                raise Finding(
                    f"Seat {seat} cannot tell whether seat {table.turn} now plays "
                    f"{brief(moves[0])} or {brief(moves[1])}, though it matters. {_ADVICE}"
                )


def _side_by_side(trial: Trial, first: Table, second: Table) -> Iterable[tuple[Snapshot, Snapshot]]:
    """Both tables, as the same random moves are made on them."""
    for number in range(_HORIZON):
        yield take_snapshot(first), take_snapshot(second)
        if first.turn is None or first.legal != second.legal:
            return
        move = trial.random.choice(first.legal)
        if not number:  # one of the two moves may have used more luck than the other
            first, second = (with_new_luck(table, trial.setup.seed) for table in (first, second))
        first.play(move)
        second.play(move)


def _unaware_seat(
    pairs: Iterable[tuple[Snapshot, Snapshot]], mover: int | None = None
) -> int | None:
    """A seat that sees no difference where two games part, though there is one then or later."""
    unaware: list[int] | None = None
    for one, other in pairs:
        if unaware is None:
            unaware = [
                seat
                for seat in range(len(one.views))
                if seat != mover
                and one.turn == other.turn is not None
                and (one.views[seat], one.events[seat]) == (other.views[seat], other.events[seat])
                and (seat != one.turn or one.legal == other.legal)
            ]
        if not unaware:
            return None
        if (one.views, one.scores, one.legal) != (other.views, other.scores, other.legal):
            return unaware[-1]
    return None
