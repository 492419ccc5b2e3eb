"""The check of imagine(): its games fit what the seat knows, and differ in what it does not."""

import pickle
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from gamehost.check.checks.counterfactuals import Draw, watch_draws
from gamehost.check.checks.dealt_items import dealt_items, leak_in_view, mentions
from gamehost.check.checks.list_sizes import ListSizes
from gamehost.check.checks.members import missing_round_event
from gamehost.check.report import Failure
from gamehost.check.trial import (
    Finding,
    Skip,
    Survey,
    Trial,
    brief,
    encoded,
    snapshot_difference,
    take_snapshot,
    view_difference,
)
from gamehost.core.errors import PluginError
from gamehost.core.game import Game
from gamehost.core.parts import api_of, traits_of
from gamehost.core.table import Table, game_of, with_new_luck
from gamehost.core.turns import SeatContext, Turn, imagine_table, next_turn

_POSITIONS = 16  # in a game
_GUESSES = 4  # imagined games at each
_PLAYOUT_MOVES = 12
_ROUND_MOVES = 100  # of one imagined game in each, since a card too few shows only at the end
_ENOUGH_POSITIONS = 8  # with something to guess, to say that the guess never changes
_BY_CHANCE = 1e-4  # the most that an honest imagine() may be blamed


class _Sighting(NamedTuple):
    """An item, such as a card, that an event showed to the seat and that its view now lacks."""

    is_held: bool  # in another seat's view, in the real game
    imagined_held: float  # in this share of the imagined games
    example: Failure


class Imagining(Survey):
    """Imagines games at sampled turns, and sets them beside the real ones."""

    def __init__(self) -> None:
        self._unvaried: dict[str, list[Failure]] = defaultdict(list)
        self._varied: set[str] = set()
        # By the event's type and field. One item in one deal counts once.
        self._sightings: dict[tuple[str, str], dict[object, _Sighting]] = defaultdict(dict)
        self._sizes = ListSizes()
        self._late_crashes: list[Failure | None] = []  # for each game
        self._api = 1

    def __call__(self, trial: Trial) -> None:
        if trial.game.imagine is Game.imagine:
            raise Skip("the game has no imagine()")
        self._api = api_of(trial.game)
        self._sizes.see_real(trial)
        try:
            self._follow(trial)
        except (Finding, PluginError) as fault:
            if traits_of(trial.game).imagines_from_events and (typo := missing_round_event(trial)):
                result = f"So imagine() is given the events of earlier rounds too. {fault}"
                raise Finding(f"{typo} {result}", "members") from fault
            raise

    def _follow(self, trial: Trial) -> None:
        draws = watch_draws(trial)
        secret = [draw for draw in draws if len(draw.knowers) < trial.seats]
        items = dealt_items(trial, draws)
        deals = {now.step for was, now in pairwise(secret) if len(now.items) > len(was.items)}
        contexts = [SeatContext.of(trial.setup, seat) for seat in range(trial.seats)]
        shown: list[dict[str, tuple[str, str]]] = [{} for _ in contexts]
        # Sealed moves mostly open a game, and are too few to be met by chance.
        sampled, deal = trial.sample(_POSITIONS) | {1, trial.seats - 1}, 0
        for step, table in trial.positions():
            deal = step if step in deals else deal
            for seat, told in enumerate(shown):
                if step in deals:  # this move's events may be of either deal
                    told.clear()
                else:
                    told.update(mentions(trial.snapshots[step].events[seat], items))
            if table.turn is None:
                return
            turn = next_turn(table, contexts[table.turn])
            if step in sampled:
                views = self._imagine(trial, step, turn, [d for d in secret if d.step <= step])
                self._sight(trial, step, deal, shown[turn.seat], views)

    def conclusions(self) -> Iterator[Failure | str]:
        for what, failures in self._unvaried.items():
            if what not in self._varied and len(failures) >= _ENOUGH_POSITIONS:
                yield failures[0]
                return
        if fault := self._sizes.excess() or self._usual_late_crash():
            yield fault if self._api >= 3 else fault.message  # an earlier release passed it
        for sightings in self._sightings.values():
            if example := _contradiction(list(sightings.values())):
                advice = "Read the events, which are imagine()'s third parameter"
                if self._api >= 2:
                    yield replace(example, message=f"{example.message} {advice}.")
                else:
                    yield f"{example.message} {advice} with api_version = 2."
                return

    def _imagine(
        self, trial: Trial, step: int, turn: Turn, secrets: list[Draw]
    ) -> list[list[bytes]]:
        """Test some imagined games, and return each seat's view of each."""
        tables = [imagine_table(turn, f"{trial.setup.seed} {step} {n}") for n in range(_GUESSES)]
        states = {_state(table) for table in tables}
        snapshots = [take_snapshot(table) for table in tables]
        real, seat = trial.snapshots[step], turn.seat
        for snapshot in snapshots:
            if snapshot.views[seat] != real.views[seat]:
                if leak := leak_in_view(trial, secrets, step, snapshot.views[seat]):
                    raise Finding(leak, "secrets")
                where = view_difference(seat, real.views[seat], snapshot.views[seat])
                raise Finding(f"After imagine(), {where}.")
            if snapshot.turn != seat:
                raise Finding(f"After imagine(), turn is {snapshot.turn}, not {seat}.")
            if odd := sorted(set(snapshot.legal) ^ set(real.legal)):
                raise Finding(
                    f"After imagine(), legal is {brief(snapshot.legal)}, and in the real game it "
                    f"is {brief(real.legal)}. They differ in {brief(odd)}: restore all that "
                    "legal() reads."
                )
        self._play_on(trial, step, tables[0])
        if step == trial.seats - 1:
            self._late_crashes.append(_late_crash(trial, step, tables[1]))
        again = take_snapshot(imagine_table(turn, tables[0].seed))
        if again != snapshots[0]:
            raise Finding(
                f"Imagined again with the same luck, {snapshot_difference(snapshots[0], again)}. "
                "Take all luck from self.luck, and copy whatever you keep of the events."
            )
        views = [snapshot.views for snapshot in snapshots]
        if secrets:
            if any(guess != views[0] for guess in views):
                self._varied.add("views")
            elif views[0] != real.views:
                self._note_unvaried(trial, step, "views")
            if len(states) > 1:
                self._varied.add("state")
            else:
                self._note_unvaried(trial, step, "state")
        return views

    def _play_on(self, trial: Trial, step: int, table: Table) -> None:
        played: list[str] = []
        try:
            while table.turn is not None and len(played) < _PLAYOUT_MOVES:
                played.append(trial.random.choice(table.legal))
                table.play(played[-1])
                self._sizes.see_imagined(trial, step, table)
            take_snapshot(table)
        except PluginError as error:
            raise Finding(f"In an imagined game, after {brief(played)}: {error}") from error

    def _usual_late_crash(self) -> Failure | None:
        """A rare one may be the fault of the rules, which the further games look for."""
        crashes = list(filter(None, self._late_crashes))
        return crashes[0] if len(crashes) > max(1, len(self._late_crashes) // 2) else None

    def _note_unvaried(self, trial: Trial, step: int, what: str) -> None:
        message = (
            "imagine() makes the same guess every time, so a search would trust that guess. "
            "Draw what is hidden from self.luck."
        )
        self._unvaried[what].append(trial.failure("imagine", message, step))

    def _sight(
        self,
        trial: Trial,
        step: int,
        deal: int,
        shown: dict[str, tuple[str, str]],
        guesses: Sequence[list[bytes]],
    ) -> None:
        real = trial.snapshots[step]
        for item, (kind, field) in shown.items():
            spelling = encoded(item, "item")
            if spelling in real.views[real.turn or 0]:
                continue
            is_held, *guessed = (spelling in b"".join(views) for views in (real.views, *guesses))
            message = (
                f"A {kind!r} event has shown {item!r} to seat {real.turn}. In real games it is "
                f"then {'always' if is_held else 'never'} in another seat's view, but not so in "
                "imagined games."
            )
            sighting = _Sighting(
                is_held, sum(guessed) / len(guessed), trial.failure("imagine", message, step)
            )
            self._sightings[kind, field].setdefault((trial.setup.seed, deal, item), sighting)


def _late_crash(trial: Trial, step: int, table: Table) -> Failure | None:
    random = Random(table.seed)
    try:
        for _ in range(_ROUND_MOVES):
            if table.legal:
                table.play(random.choice(table.legal))
    except PluginError as error:
        message = (
            f"Games imagined here fail when played on, and real ones do not: {error} "
            "imagine() must restore all of the state, with the moves that others made in secret."
        )
        return trial.failure("imagine", message, step)
    return None


def _contradiction(sightings: Sequence[_Sighting]) -> Failure | None:
    """An example, if the real games agree on something that the imagined ones leave to chance."""
    if len({sighting.is_held for sighting in sightings}) > 1:
        return None
    misses = [abs(sighting.is_held - sighting.imagined_held) for sighting in sightings]
    if (1 - sum(misses) / (len(misses) + 1)) ** len(misses) > _BY_CHANCE:
        return None
    return sightings[misses.index(max(misses))].example


def _state(table: Table) -> object:
    """Equal only for equal games. The luck to come is no part of it."""
    with suppress(Exception):
        return pickle.dumps(game_of(with_new_luck(table, "")))
    return object()
