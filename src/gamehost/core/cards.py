"""Playing cards, written as rank then suit: `Ah`, `Td`, `2c`."""

DECK = tuple(rank + suit for rank in "23456789TJQKA" for suit in "cdhs")

_BY_LOWER_CASE = {card.lower(): card for card in DECK}
# Emoji keyboards put a variation selector after a suit.
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")


def parse_card(text: str) -> str | None:
    """The card that `text` names (`th`, `10h` and `T♥` are all `Th`), or None."""
    return _BY_LOWER_CASE.get(text.lower().translate(_SUIT_LETTERS).replace("10", "t"))
