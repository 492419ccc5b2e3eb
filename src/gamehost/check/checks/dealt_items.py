"""Following secret items, such as cards, by their names in views and events."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from gamehost.check.checks.counterfactuals import Draw
from gamehost.check.trial import Trial


def dealt_items(trial: Trial, draws: Sequence[Draw]) -> set[str]:
    """The secret outcomes that are text which only one thing is called."""
    return {
        draw.outcome
        for draw in draws
        if len(draw.knowers) < trial.seats
        and isinstance(draw.outcome, str)
        and draw.items.count(draw.outcome) == 1
    }


def mentions(events: bytes, items: set[str]) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each of `items` in the events, with the type and the field that it is in."""
    for event in json.loads(events) if items else ():
        for field, value in event.items():
            yield from ((text, (event["type"], field)) for text in _texts(value) if text in items)


def named_in(data: bytes, items: set[str]) -> set[str]:
    return items.intersection(_texts(json.loads(data)))


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield from data.split()
    elif isinstance(data, list | dict):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _texts(part)


def told_then_hidden(trial: Trial, draws: Sequence[Draw]) -> str | None:
    """A note on an item that is never face up, yet is named to all on its way to another hand."""
    items = dealt_items(trial, draws)
    told: dict[str, str] = {}  # to all, by an event of this type
    face_up: set[str] = set()
    before = [set[str]()] * trial.seats
    for step, snapshot in enumerate(trial.snapshots[:-1] if items else ()):
        views = [named_in(view, items) for view in snapshot.views]
        heard = set.intersection(*[set(mentions(events, items)) for events in snapshot.events])
        told |= {item: kind for item, (kind, _) in sorted(heard)}
        for item in items.intersection(str(draw.outcome) for draw in draws if draw.step == step):
            told.pop(item, None)
            face_up.discard(item)
        face_up |= set.intersection(*views)
        for seat, view in enumerate(views):
            for item in sorted((view - before[seat] - face_up) & told.keys()):
                return (
                    f"A {told[item]!r} event tells every seat of {item!r}, which then lies in seat "
                    f"{seat}'s hidden hand. Unless the rules show it, give announce() a `to`."
                )
        before = views
    return None


def leak_in_view(trial: Trial, draws: Sequence[Draw], step: int, imagined: bytes) -> str | None:
    """Why the seat to move has no way to imagine its view, if that shows another's secret."""
    items, seat = dealt_items(trial, draws), trial.snapshots[step].turn or 0
    if not any(named_in(snapshot.events[seat], items) for snapshot in trial.snapshots):
        return None  # this game shows things without events
    view = trial.snapshots[step].views[seat]
    last_draws = {str(draw.outcome): draw for draw in draws if draw.step <= step}
    for item in sorted((named_in(view, items) - named_in(imagined, items)) & last_draws.keys()):
        draw = last_draws[item]
        since = trial.snapshots[draw.step : step + 1]
        is_told = any(named_in(snapshot.events[seat], {item}) for snapshot in since)
        if draw.knowers and seat not in draw.knowers and not is_told:
            field = next(k for k, part in json.loads(view).items() if item in _texts(part))
            return (
                f"Seat {seat}'s view[{field!r}] shows {item!r}, which was drawn for seat "
                f"{min(draw.knowers)} to see, though no event tells seat {seat}. That is a leak: "
                "leave it out. If the rules show it, announce it, and keep it in imagine()."
            )
    return None
