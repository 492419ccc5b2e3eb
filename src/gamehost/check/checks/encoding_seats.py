"""Each seat's encoding of a sample game: its sizes, its actions, and what it depends on."""

import json

import numpy as np

from gamehost.check.trial import Finding, Trial
from gamehost.core.game import Event
from gamehost.rl.encoded_game import EncodedGame, Observation, SeatEncoder
from gamehost.rl.encoded_table import deal

_SAMPLED_POSITIONS = 12  # at which the seats that are not to move are encoded too
_OTHER_GAMES_MOVES = 20

# By step and seat, the observation and the legal moves by action.
Encodings = dict[tuple[int, int], tuple[Observation, dict[int, str]]]


def check_seats_encode(trial: Trial, game: EncodedGame) -> None:
    together = _encode_together(trial, game)
    _play_another_game(trial, game)
    for seat in range(trial.seats):
        _encode_alone(trial, game, seat, together)


def _encode_together(trial: Trial, game: EncodedGame) -> Encodings:
    """As in an environment: every seat side by side, at a live table."""
    encoders = [SeatEncoder(game, seat) for seat in range(trial.seats)]
    sampled = trial.sample(_SAMPLED_POSITIONS)
    encodings: Encodings = {}
    for step, table in trial.positions():
        for seat, encoder in enumerate(encoders):
            if seat == table.turn or step in sampled:
                observation, _ = encoder.read(table)
                _check_bounds(observation, seat, game)
                encodings[step, seat] = observation, encoder.moves
    return encodings


def _check_bounds(observation: Observation, seat: int, game: EncodedGame) -> None:
    low, high = game.encoding.bounds
    fits = np.isfinite(observation) & (observation >= np.float32(low))
    fits &= observation <= np.float32(high)
    if not fits.all():
        feature = fits.argmin()
        raise Finding(
            f"Feature {feature} of seat {seat}'s observation is {observation[feature]:g}. "
            f"Scale it to lie from {low:g} to {high:g}, or widen the encoding's `bounds`."
        )


def _play_another_game(trial: Trial, game: EncodedGame) -> None:
    """Overwrite whatever the rules or the encodings have left on a class or in a module."""
    seed = f"{trial.setup.seed}-other"
    trial.location.begin(trial.seats, seed)
    encoded = deal(game, seed)
    table = encoded.table
    for _ in range(_OTHER_GAMES_MOVES):
        if table.turn is None:
            break
        for seat in range(trial.seats):
            encoded.observe(seat)
        _, masks = encoded.observe(table.turn)
        encoded.play(trial.random.choice(np.flatnonzero(masks.as_bool).tolist()))


def _encode_alone(trial: Trial, game: EncodedGame, seat: int, together: Encodings) -> None:
    """As in a bot's own process: with only what the seat was told, and only on its turns."""
    trial.location.begin(trial.seats, trial.setup.seed)
    encoder = SeatEncoder(game, seat)
    events: list[Event] = []
    for step, snapshot in enumerate(trial.snapshots):
        if step:
            trial.location.push(trial.moves[step - 1])
        events += json.loads(snapshot.events[seat])
        if snapshot.turn != seat:
            continue
        observation, _ = encoder.encode(json.loads(snapshot.views[seat]), events, snapshot.legal)
        events = []
        if difference := _difference(observation, encoder.moves, *together[step, seat]):
            raise Finding(
                f"Given only its own views and events, seat {seat} {difference}. That may leak a "
                "secret. Keep no state on a class or module, use no randomness, and change "
                "nothing in observe() or action()."
            )


def _difference(
    observation: Observation,
    moves: dict[int, str],
    expected: Observation,
    expected_moves: dict[int, str],
) -> str | None:
    if len(features := np.flatnonzero(observation != expected)):
        at = features[0]
        return f"has {observation[at]:g} as feature {at}, and at the table it had {expected[at]:g}"
    return None if moves == expected_moves else "numbers its moves in another way than at the table"
