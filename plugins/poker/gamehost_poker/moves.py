"""The text of poker's moves. Listing them is most of a move's cost, so each is prepared once."""

from functools import lru_cache


@lru_cache(maxsize=2048)
def betting_moves(to_call: int, most: int) -> tuple[str, ...]:
    """The passive moves, and each bet or raise of up to `most`."""
    sizes = range(max(1, min(to_call, most)), most + 1)
    if to_call:
        return ("fold", "call", *(f"raise {size}" for size in sizes))
    return ("check", *(f"bet {size}" for size in sizes))


@lru_cache(maxsize=2048)
def read_wager(move: str) -> tuple[str, int]:
    """`bet` or `raise`, and the amount."""
    verb, size = move.split()
    return verb, int(size)


def draw_moves(hand: list[str]) -> list[str]:
    """`stand`, and a `draw` for each choice of cards to throw, named in the hand's order."""
    letters = bytes.maketrans(b"0123456789", "".join(hand).encode())
    return _DRAWS_OF_ANY_HAND.translate(letters).decode().split(",")


def _spell_draws(hand: list[str]) -> list[str]:
    moves = ["draw"]
    for card in hand:
        moves += [f"{move} {card}" for move in moves]
    return ["stand", *moves[1:]]


# Each digit stands for one of the ten letters of a hand.
_DRAWS_OF_ANY_HAND = ",".join(_spell_draws(["01", "23", "45", "67", "89"])).encode()
