"""Lists in a view, such as hands, that grow longer in imagined games than real ones allow."""

import json
from collections import defaultdict
from collections.abc import Iterator

from gamehost.check.report import Failure
from gamehost.check.trial import Trial
from gamehost.core.game import View
from gamehost.core.table import Table

_ENOUGH_SEATS = 6  # of real games, that agree on a list's greatest length
_ENOUGH_GAMES = 2  # in which an imagined game went past it


class ListSizes:
    """The greatest length of each of the view's lists, in real games and in imagined ones."""

    def __init__(self) -> None:
        # By the table's size and the field: for each seat of each game, and for each game.
        self._real: dict[tuple[int, str], list[int]] = defaultdict(list)
        self._imagined: dict[tuple[int, str], dict[Trial, tuple[int, int]]] = defaultdict(dict)

    def see_real(self, trial: Trial) -> None:
        for seat in range(trial.seats):
            longest: dict[str, int] = {}
            for snapshot in trial.snapshots:
                for field, size in _sizes(json.loads(snapshot.views[seat])):
                    longest[field] = max(size, longest.get(field, 0))
            for field, size in longest.items():
                self._real[trial.seats, field].append(size)

    def see_imagined(self, trial: Trial, step: int, table: Table) -> None:
        for seat in range(trial.seats):
            for field, size in _sizes(table.view(seat)):
                games = self._imagined[trial.seats, field]
                games[trial] = max((size, -step), games.get(trial, (0, 0)))

    def excess(self) -> Failure | None:
        for key, real in self._real.items():
            over = [game for game in self._imagined[key].items() if game[1][0] > real[0] > 0]
            if len(real) >= _ENOUGH_SEATS and len(set(real)) == 1 and len(over) >= _ENOUGH_GAMES:
                trial, (size, step) = over[0]
                message = (
                    f"In a game imagined here and played on, a seat's view[{key[1]!r}] has {size} "
                    f"items, and in real games at most {real[0]}. imagine() must also make up the "
                    "moves that others have made in secret."
                )
                return trial.failure("imagine", message, -step)
        return None


def _sizes(view: View) -> Iterator[tuple[str, int]]:
    return ((field, len(part)) for field, part in view.items() if isinstance(part, list | tuple))
