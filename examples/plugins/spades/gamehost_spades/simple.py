"""A rule bot, quick enough to play the search's imagined games."""

from gamehost import DECK, Turn

# A trump beats every other card.
POWER = {card: number // 4 + 13 * (card[1] == "s") for number, card in enumerate(DECK)}
TRICKS = {"A": 1.0, "K": 0.7, "Q": 0.3}  # what such a card takes, on average


def likely_tricks(hand: list[str]) -> float:
    trumps = sum(card[1] == "s" for card in hand)
    return sum(TRICKS.get(card[0], 0) for card in hand) + max(0, trumps - 2) * 0.75


def simple(turn: Turn) -> str:
    """Bids its high cards and long trumps, and takes tricks cheaply. It ducks to avoid bags."""
    view, seat = turn.view, turn.seat
    if None in view["bid"]:
        return turn.legal[min(max(round(likely_tricks(view["hand"])), 1), len(turn.legal) - 1) - 1]
    cards = sorted((move[-2:] for move in turn.legal), key=POWER.__getitem__)
    trick, bids, taken = view["trick"], view["bid"], view["tricks"]
    is_made = bids[seat - 2] and taken[seat] + taken[seat - 2] >= bids[seat] + bids[seat - 2]
    ducks = is_made or bids[seat] == 0
    rivals = ((seat + 1) % 4, (seat + 3) % 4)
    nil_rivals = [rival for rival in rivals if bids[rival] == taken[rival] == 0]
    if all(trick) or not any(trick):
        aces = [card for card in cards if card[0] == "A" and not (ducks or nil_rivals)]
        return f"play {(aces or cards)[0]}"
    led = next(trick[seat - back][1] for back in (3, 2, 1) if trick[seat - back])
    top = max((card for card in trick if card and card[1] in (led, "s")), key=POWER.__getitem__)
    winners = [card for card in cards if card[1] in (led, "s") and POWER[card] > POWER[top]]
    if ducks or any(trick[rival] in (None, top) for rival in nil_rivals):
        return f"play {([card for card in cards if card not in winners] or cards[:1])[-1]}"
    if not winners or (top == trick[seat - 2] and bids[seat - 2]):
        return f"play {cards[0]}"
    is_safe = trick.count(None) == 1 or winners[0][1] != led
    return f"play {winners[0 if is_safe else -1]}"
