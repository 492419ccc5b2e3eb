"""The reasons for refusing a Commerce move. The host reads every loose spelling that it allows."""

from typing import NoReturn

from gamehost import DECK, IllegalMove, words
from gamehost_commerce.types import CommerceView


def interpret(text: str, view: CommerceView) -> NoReturn:
    raise IllegalMove(_reason(words(text), view))


def _reason(typed: list[str], view: CommerceView) -> str:
    hand, widow = view["hand"], view["widow"]
    if view["phase"] == "dealer":
        return "As dealer you choose first: keep-hand, or take-widow to exchange all three cards."
    how = f"name your card and then the widow's, as in 'swap {hand[0]} {widow[0]}'"
    if typed[:1] in (["keep"], ["take"]):
        return f"Only the dealer may do that, before the trading. Knock, or {how}."
    if typed[:1] != ["swap"] or len(typed) != 3:
        return f"You can knock, or swap one card: {how}."
    _, gave, took = typed
    for card in (gave, took):
        if card not in DECK:
            return f"{card[:20]!r} is not a card. To swap, {how}."
    if gave in widow and took in hand:
        return f"You don't hold {gave}. Name your own card first: 'swap {took} {gave}'."
    return f"You don't hold {gave}." if gave not in hand else f"{took} is not in the widow."
