"""Poker in words, for the log and plain mode."""

from collections.abc import Sequence

from rich.text import Text

from gamehost import Event
from gamehost.widgets import Screen, heading
from gamehost_poker.hands import hand_name, strength
from gamehost_poker.types import PokerView

INTRO = """\
Five-card draw for two
  You both ante and get five cards.
  You bet, throw any cards for new ones, and bet again.
  The better hand takes the pot.

Keys
  C    check, or call
  B    bet, or raise (digits or arrows set the amount)
  F    fold
  1-5  mark the cards to throw, then Enter
  K    the ranking of hands
  R    the rules

Win all the money, or be ahead when the hands run out.
"""
TIPS = {
    "check": "Checking is free. A bet makes your opponent pay to stay in, or fold.",
    "call": "Call to match the bet, raise to add to it, or fold and give up the pot.",
    "stand": "Mark any cards to throw, and you get as many new ones.",
    "accept": "A higher limit allows larger bets. Either of you may refuse it.",
}
_DEEDS = {
    "check": "checked",
    "fold": "folded",
    "accept": "accepted",
    "decline": "declined",
    "bet": "bet ${amount}",
    "raise": "raised ${amount}",
    "call": "called ${amount}",
}
_PHASES = {
    "first-bets": "first betting round",
    "draw": "the draw",
    "second-bets": "second betting round",
}


def deed(event: Event) -> str:
    """What a player did, if the event is a move."""
    if event["type"] == "draw":
        count = event["count"]
        return f"drew {count} card{'s' * (count > 1)}" if count else "stood pat"
    return _DEEDS.get(event["type"], "").format_map(event)


def pot_words(event: Event, names: Sequence[str]) -> str:
    if len(event["winners"]) > 1:
        return f"The pot of ${event['amount']:,} was split."
    return f"{names[event['winners'][0]]} won the pot of ${event['amount']:,}."


def describe(screen: Screen, event: Event) -> str | Text | None:
    names, spell = screen.names, screen.spell
    name = names[event.get("seat", 0)]
    if words := deed(event):
        return f"{name} {words}."
    match event["type"]:
        case "cut":
            cuts = zip(names, event["cards"], strict=True)
            return f"{', '.join(f'{who} cut {spell(card)}' for who, card in cuts)}."
        case "deal":
            dealt = f" {names[event['dealer']]} dealt." if screen.plain else ""
            return heading(f"Hand {event['hand_number']}. Ante ${event['ante']:,}.{dealt}")
        case "dealt" if screen.plain:
            return f"{name} got {spell(*event['hand'])}."
        case "replaced" if screen.plain:
            return f"{name} threw {spell(*event['thrown'])}, and held {spell(*event['hand'])}."
        case "showdown":
            shown = zip(names, event["hands"], event["names"], strict=True)
            return "\n".join(
                f"{who} showed {spell(*hand)}: {worth}." if screen.plain else f"{who} had {worth}."
                for who, hand, worth in shown
            )
        case "pot":
            return Text(pot_words(event, names), "bold")
        case "offer":
            return heading(f"A limit of ${event['limit']} is on offer.")
        case "limit":
            return f"The limit is now ${event['limit']}."
    return None


def summary(screen: Screen, view: PokerView) -> str:
    stacks = zip(screen.names, view["stacks"], strict=True)
    money = f"Stacks: {', '.join(f'{name} ${stack:,}' for name, stack in stacks)}."
    if view["phase"] == "over":
        return money
    if view["phase"] == "stakes":
        return f"{money}\nDouble the limit, from ${view['limit']} to ${2 * view['limit']}?"
    hand = ", ".join(f"{screen.spell(card)} ({card})" for card in view["hand"])
    return (
        f"Hand {view['hand_number']}, {_PHASES[view['phase']]}. Pot ${view['pot']:,}, "
        f"to call ${view['to_call']}, limit ${view['limit']}. {money}\n"
        f"Cards: {hand}: {hand_name(strength(view['hand']))}."
    )
