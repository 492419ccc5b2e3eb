"""The `search` bot, and its hints."""

from gamehost.core.advice import Hint
from gamehost.core.errors import UsageError
from gamehost.core.options import python_value
from gamehost.core.text import quoted
from gamehost.core.turns import Turn

DEFAULT_BUDGET = 20_000


class Search:
    """Information-set Monte Carlo tree search: a bot, whose method `hint` is an adviser.

    `budget` is the number of moves that it plays in imagined games for one decision.
    """

    def __init__(self, budget: int | None = None) -> None:
        budget = DEFAULT_BUDGET if budget is None else python_value(budget)
        if type(budget) is not int or budget < 1:
            raise UsageError(f"budget must be a whole number from 1, not {quoted(budget)}.")
        self.budget = budget

    def __call__(self, turn: Turn) -> str:
        return turn.legal[0] if len(turn.legal) == 1 else self.hint(turn).moves[0][0]

    def hint(self, turn: Turn) -> Hint:
        """The moves that it tried, best first, with what each is estimated to gain."""
        from gamehost.search.halving import rank_moves  # `import gamehost` should stay quick

        return rank_moves(turn, self.budget)


search_hint = Search().hint  # the adviser of a game that names none
