"""The expert and its hints."""

from gamehost import Hint, Turn
from gamehost_yatz.expert.cards import NEW_GAME
from gamehost_yatz.expert.decisions import Decision
from gamehost_yatz.expert.reasons import Explanation
from gamehost_yatz.expert.tables import DIGITS, load

_NOISE = 2 * 10**-DIGITS  # a gap is between two values, each right to its last digit


def expert(turn: Turn) -> str:
    return Decision(turn).to_win()


def adviser(turn: Turn) -> Hint:
    decision = Decision(turn)
    explanation = Explanation(decision)
    return Hint(
        list(decision.totals.items()),
        "expected final total",
        reason=explanation.reason(),
        theme=explanation.theme(),
        themes=explanation.themes(),
        noise=_NOISE,
        unit="points",
        sound=decision.sound_moves(),
        par=load(turn.options.rules).item(NEW_GAME),
        against=explanation.against,
        words=explanation.words(),
    )
