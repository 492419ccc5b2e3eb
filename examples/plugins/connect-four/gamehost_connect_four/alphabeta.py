"""Alpha-beta search that knows no rules: it plays on copies of the table that it imagines."""

from gamehost import Table, Turn

DEPTH = 4  # moves ahead


def alphabeta(turn: Turn) -> str:
    table = turn.imagine()
    best, best_value = turn.legal[0], -DEPTH - 1.0
    # Of equal moves the first stays, so lean to the middle, with a little variety.
    for move in sorted(turn.legal, key=lambda move: _off_centre(move) + 2 * turn.random.random()):
        if (value := _value(table, move, DEPTH, best_value, DEPTH)) > best_value:
            best, best_value = move, value
    return best


def _value(table: Table, move: str, depth: int, floor: float, ceiling: float) -> float:
    """What `move` is worth to its maker, exactly if that is between `floor` and `ceiling`."""
    mover, after = table.turn or 0, table.copy()
    after.play(move)
    if after.turn is None or depth == 1:
        return after.scores()[mover] * depth  # a quick win is best, and a slow loss
    for reply in after.legal:
        ceiling = min(ceiling, -_value(after, reply, depth - 1, -ceiling, -floor))
        if ceiling <= floor:
            break
    return ceiling


def _off_centre(move: str) -> int:
    return abs(int(move.split()[1]) - 4)
