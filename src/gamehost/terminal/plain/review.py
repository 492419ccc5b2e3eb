"""`replay --review`: a player's costliest moves, each with its position."""

from gamehost.coach.candidates import TRIFLE
from gamehost.coach.grading import ROUGH_CAVEAT, RatedMove
from gamehost.coach.position import moves_in
from gamehost.coach.store import stored_review
from gamehost.core.text import number
from gamehost.records.playback import Playback
from gamehost.terminal.model.scenes import Scenes

_LISTED = 10


def review_lines(playback: Playback, seat: int) -> list[str]:
    review = stored_review(playback, seat)
    scenes = Scenes(playback.setup, moves_in(playback.record), seat, plain=True)
    costly = sorted((m for m in review.moves if m.sure_loss >= TRIFLE), key=lambda m: -m.loss)
    as_good = len(review.made) - len(review.unrated) - len(costly)
    lines = [
        f"Review of seat {seat} ({scenes.before(1).feed.name(seat)}) in {playback.setup.title}.",
        f"Moves: {len(review.made)}. As good as the best: {as_good}.",
    ]
    if review.is_rough:
        lines.insert(1, ROUGH_CAVEAT)
    if review.unrated:
        lines.append(f"Not rated by the game's adviser: {len(review.unrated)}.")
    for measure in dict.fromkeys(move.measure.name for move in costly):
        measured = [move for move in costly if move.measure.name == measure]
        total = number(sum(move.loss for move in measured))
        in_order = sorted(measured[:_LISTED], key=lambda move: move.number)
        words = {move.number: _words(move, scenes) for move in in_order}
        lines += ["", f"The costliest, in {measure} ({total} lost in all):"]
        lines += [f"\n{words[move.number]}" for move in measured[:_LISTED]]
    return lines


def _words(move: RatedMove, scenes: Scenes) -> str:
    position = scenes.before(move.number).feed.summary()
    return (
        f"Move {move.number}: {move.played} ({number(move.value)}) cost {number(move.loss)}. "
        f"Better: {move.best} ({number(move.best_value)}).\n{position}\n{move.why}"
    ).replace("\n", "\n    ")
