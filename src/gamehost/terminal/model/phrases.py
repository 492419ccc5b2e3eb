"""Results in words, the same on a screen and in plain mode."""

import re
from collections.abc import Sequence

from gamehost.core.cards import DECK
from gamehost.core.outcome import Outcome, winners, winning_sides
from gamehost.core.parts import traits_of
from gamehost.core.text import number
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.widgets.pieces import symbols

TOO_EARLY = "What you typed before this choice came up was not played."

_TWO_LETTERS = re.compile(r"\b\w\w\b")


def scores_words(feed: SeatFeed, scores: Sequence[float]) -> str:
    """Partners who have the same score are named together."""
    groups: list[Sequence[int]] = []
    for side in feed.info.teams or [[seat] for seat in range(len(scores))]:
        groups += [side] if len({scores[seat] for seat in side}) == 1 else [[s] for s in side]
    groups.sort(key=lambda seats: scores[seats[0]], reverse=not traits_of(feed.info.game).low_wins)
    return ", ".join(f"{_listed(feed, seats)} {number(scores[seats[0]])}" for seats in groups)


def _listed(feed: SeatFeed, seats: Sequence[int]) -> str:
    *others, last = [feed.name(seat) for seat in seats] or ["Nobody"]
    return f"{', '.join(others)} and {last}" if others else last


def result_words(feed: SeatFeed, outcome: Outcome) -> str:
    faults = [
        f" {feed.name(seat)} had a fault: {fault}."
        for seat, fault in enumerate(outcome.faults)
        if fault
    ]
    return _verdict(feed, outcome) + "".join(faults)


def _verdict(feed: SeatFeed, outcome: Outcome) -> str:
    over = "Game over" if outcome.reason == "finished" else "Stopped at the move limit"
    if len(outcome.scores) == 1:
        return f"{over}. {feed.name(0)} scored {number(outcome.scores[0])}."
    scores = scores_words(feed, outcome.scores)
    if feed.info.game.cooperative:
        if len(set(outcome.scores)) == 1:
            return f"{over}. The team scored {number(outcome.scores[0])}."
        return f"{over}. The team scored: {scores}."
    first = winners(outcome)
    if winning_sides(outcome) < 2:
        verdict = f"{_listed(feed, first)} won"
    elif len(first) == len(outcome.scores):
        verdict = "It is a draw"
    else:
        verdict = f"{_listed(feed, first)} shared first place"
    order = " (lowest wins)" * traits_of(feed.info.game).low_wins
    return f"{over}. {verdict}. Scores{order}: {scores}."


def with_card_symbols(text: str, feed: SeatFeed) -> str:
    """`Kh` as `K♥`, if the seat has cards of several suits in sight.

    One that may be a word, as `As` or `6s` may, must itself be in sight.
    """
    seen = set(_TWO_LETTERS.findall(f"{feed.screen.legal} {feed.screen.view}")).intersection(DECK)
    if len({card[1] for card in seen}) < 2:
        return text
    cards = seen | {card for card in DECK if card[0] != "A" and card[1] != "s"}
    return _TWO_LETTERS.sub(lambda word: symbols(word[0]) if word[0] in cards else word[0], text)


def talk_opening(legal: Sequence[str]) -> str:
    """What a typed line begins with to be table talk. A game's own verb `say` comes first."""
    return '"' if any(move.lower().startswith("say ") for move in legal) else "say "


def talk_in(text: str, legal: Sequence[str]) -> str:
    """The table talk that a typed line is, if any."""
    opening = '"' if text.startswith('"') else talk_opening(legal)
    return text[len(opening) :].strip('" ') if text.lower().startswith(opening) else ""
