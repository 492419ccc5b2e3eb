"""Loosely typed poker moves, and the reasons for refusing the rest."""

from collections.abc import Sequence

from gamehost import DECK, IllegalMove, words
from gamehost_poker.types import PokerView


def interpret(text: str, view: PokerView, legal: Sequence[str], capped: bool) -> str:
    """`capped` says that the round has had all the wagers that it allows."""
    verb, *rest = words(text) or [""]
    if view["phase"] == "stakes":
        raise IllegalMove(f"A limit of ${2 * view['limit']} is on offer: accept or decline.")
    if view["phase"] == "draw":
        return _draw(verb, rest, view["hand"])
    to_call = view["to_call"]
    sizes = [int(move.split()[1]) for move in legal if " " in move]
    choices = "check or bet"
    if to_call:
        choices = "fold, call or raise" if sizes else "fold or call"
    if verb == ("raise" if to_call else "bet"):
        if not sizes:
            cause = "A round allows a bet and three raises" if capped else "A call is all-in"
            raise IllegalMove(f"{cause}, so you can't raise: {choices}.")
        return f"{verb} {_amount(verb, rest, sizes)}"
    if verb in legal:
        raise IllegalMove(f"Type just '{verb}', with nothing after it.")
    price = f"It is ${to_call} to call" if to_call else "There is nothing to call"
    early = " The draw comes after the betting." if view["phase"] == "first-bets" else ""
    raise IllegalMove(f"{price}: {choices}.{early if verb in ('draw', 'stand') else ''}")


def _amount(verb: str, rest: list[str], sizes: list[int]) -> int:
    least, most = sizes[0], sizes[-1]
    if len(rest) != 1 or not rest[0].removeprefix("-").isdecimal():
        span = f"${least} to ${most}" if least < most else f"${most}"
        raise IllegalMove(f"Say how much, in whole dollars ({span}), as in '{verb} {most}'.")
    amount = int(rest[0])
    if amount > most:
        raise IllegalMove(f"The most you can {verb} is ${most}.")
    if amount < least:
        raise IllegalMove(f"The least you can {verb} is ${least}.")
    return amount


def _draw(verb: str, cards: list[str], hand: list[str]) -> str:
    if verb != "draw" or not cards:
        raise IllegalMove(
            f"It is the draw: stand, or name the cards to throw, as in 'draw {hand[0]} {hand[1]}'."
        )
    for card in cards:
        if card not in DECK:
            raise IllegalMove(f"{card[:20]!r} is not a card. You hold {' '.join(hand)}.")
        if card not in hand:
            raise IllegalMove(f"You don't hold {card}.")
        if cards.count(card) > 1:
            raise IllegalMove(f"You named {card} twice.")
    return " ".join(["draw", *(card for card in hand if card in cards)])
