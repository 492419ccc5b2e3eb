"""A random game on a `Table`, apart from the peers so that `host` needs none of them."""

from random import choice

import gamehost


def ours(game: str, seats: int | None = None) -> int:
    table, decisions = gamehost.new(game, seats=seats), 0
    while (seat := table.turn) is not None:
        table.view(seat)
        table.play(choice(table.legal))
        decisions += 1
    return decisions
