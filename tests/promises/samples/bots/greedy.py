"""Plays any game that can be imagined: the move that leaves it the highest score at once."""

from gamehost import Reply, Turn


def choose(turn: Turn) -> Reply:
    scores = {}
    for move in turn.legal:
        table = turn.imagine()  # a game that fits all that this seat knows
        table.play(move)
        scores[move] = table.scores()[turn.seat]
    best = max(scores, key=lambda move: scores[move])
    return Reply(best, note=f"My score becomes {scores[best]}.")
