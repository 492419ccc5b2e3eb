"""What a move plays for, and what it keeps from the others, in terms of the cards on the table."""

from itertools import combinations

from gamehost import DECK, Turn, View
from gamehost_commerce.hands import SEQUENCE, THREE_CARD_POINT, TRICON, strength

_RANKS = "twos threes fours fives sixes sevens eights nines tens jacks queens kings aces"
_RANK_NAMES = dict(zip("23456789TJQKA", _RANKS.split(), strict=True))
_SUIT_NAMES = {"c": "club", "d": "diamond", "h": "heart", "s": "spade"}
_PLACES = ("the next player", "the second player after you", "the third player after you")


def after(view: View, move: str) -> tuple[list[str], list[str]]:
    """The hand and the widow that a move leaves."""
    hand, widow = view["hand"], view["widow"]
    if move == "take-widow":
        return widow, hand
    cards = move.split()[1:]
    swap = dict(zip(cards, reversed(cards), strict=True))
    return [swap.get(card, card) for card in hand], [swap.get(card, card) for card in widow]


def plan(turn: Turn, move: str, aim: int, using: str | None = None) -> str | None:
    """How the hand that a move leaves could become a better one, of the category `aim`."""
    hand, widow = after(turn.view, move)
    held, ways = strength(hand), []
    for pair in combinations(hand, 2) if aim >= THREE_CARD_POINT else ():
        made = {card: strength([*pair, card]) for card in DECK if card not in hand}
        outs = [card for card, value in made.items() if value // 100 == aim and value > held]
        if outs and using in (None, *pair):
            near = [card for card in outs if card in widow]
            ways.append((bool(near), max(made[card] for card in outs), pair, outs, near))
    if not ways:
        return None
    _, _, (first, second), outs, near = max(ways)
    if aim == TRICON:
        words = f"you then hold a pair of {_RANK_NAMES[first[0]]}"
        if near:
            return f"{words}, and the third, {near[0]}, is in the widow"
        words += f", and {' or '.join(outs)} would make a tricon"
    elif aim == SEQUENCE:
        words = f"you then hold {first} {second}, which need {' or '.join(outs)} for a sequence"
    else:
        third = f"{'higher' if aim == held // 100 else 'third'} {_SUIT_NAMES[first[1]]}"
        words = f"you then hold {first} {second}, which need a {third}"
    if near:
        return f"{words}, and the widow has {' and '.join(near)}"
    taken = [card for cards in turn.view["known"] for card in cards if card in outs]
    if taken and aim > THREE_CARD_POINT:
        return f"{words} (a rival took {' and '.join(taken)}, but may let go)"
    return words


def kept_together(view: View, best: str, other: str) -> str | None:
    """Two cards of a rank or a suit that the best move keeps, and the other swap parts."""
    for a, b in combinations(after(view, best)[0], 2):
        if other.startswith((f"swap {a}", f"swap {b}")) and {a, b} <= {*view["hand"]}:
            if a[0] == b[0]:
                return f"your pair of {_RANK_NAMES[a[0]]}"
            if a[1] == b[1]:
                return f"your two {_SUIT_NAMES[a[1]]}s, {a} {b}"
    return None


def denial(turn: Turn, best: str, other: str) -> str:
    """What the best move keeps from the other players, and `other` gives them."""
    view, seats = turn.view, len(turn.players)
    if best == "knock":
        when = "at once" if view["knocked"] else "sooner"
        return f"it ends the hand {when}, before the others improve"
    denied = [card for card in after(view, other)[1] if card not in after(view, best)[1]]
    wants = []
    for place in range(seats - 1):
        seat = (turn.seat + 1 + place) % seats
        for card in denied if seat not in view["knocked"] else ():
            for side in (0, 1):  # of one rank, or of one suit
                if fits := [held for held in view["known"][seat] if held[side] == card[side]]:
                    wants.append((len(fits), -place, -side, card, fits))
    if not wants:
        return f"it keeps {' and '.join(denied)} out of the others' reach"
    _, place, _, card, fits = max(wants)
    player = "the player before you" if -place == seats - 2 else _PLACES[-place]
    return f"it keeps {card} from {player}, who took {' '.join(fits)}"
