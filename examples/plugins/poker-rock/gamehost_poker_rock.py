"""A bot for somebody else's game. The entry point's name, `poker.rock`, says which."""

from collections import Counter

from gamehost import Turn


def rock(turn: Turn) -> str:
    """Draws to pairs, calls with one, and bets only two pair or better."""
    view = turn.view
    if view["phase"] == "stakes":
        return "decline"
    counts = Counter(card[0] for card in view["hand"])
    loose = [card for card in view["hand"] if counts[card[0]] == 1]
    if view["phase"] == "draw":
        return " ".join(["draw", *loose]) if loose else "stand"
    if len(loose) <= 2:
        return turn.legal[-1]  # the largest bet or raise, or else a call
    if len(loose) == 3 and "call" in turn.legal:
        return "call"
    return turn.legal[0]  # check or fold
