"""Getting hold of the `Turn` that a bot would be given."""

from contextlib import suppress

import gamehost


class _Reached(Exception):
    pass


def turn_after(game, seats, moves, **setup):
    """The turn of the seat to move, once `moves` have been made."""
    script, turns = iter(moves), []

    def bot(turn):
        turns.append(turn)
        if (move := next(script, None)) is None:
            raise _Reached
        return move

    with suppress(_Reached):
        gamehost.run(game, [bot] * seats, seed=1, **setup)
    return turns[-1]
