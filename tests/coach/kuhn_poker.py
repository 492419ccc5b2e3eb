"""Kuhn poker, whose equilibrium is known, with a bot that plays it."""

KUHN = '''
from gamehost import *

# Kuhn's equilibrium with alpha = 1/3: how often a card bets or calls after these moves.
PUTS_IN = {
    "": [1 / 3, 0, 1], "check": [1 / 3, 0, 1], "bet": [0, 1 / 3, 1], "check bet": [0, 2 / 3, 1]
}

def mix(turn):
    share = PUTS_IN[turn.view["moves"]][turn.view["card"]]
    return dict(zip(turn.legal, [1 - share, share]))

def solved(turn):
    return turn.random.choices(turn.legal, mix(turn).values())[0]

def honest(turn):
    return turn.legal[0] if turn.view["card"] == 0 else solved(turn)

class Kuhn(Game):
    """Three cards, one each."""

    api_version = 2
    min_players = max_players = 2
    bots = {"solved": solved, "honest": honest}

    def setup(self):
        deck = [0, 1, 2]
        self.cards = [self.luck.draw(deck, 1, seen_by=[seat])[0] for seat in range(2)]
        self.moves = []

    def legal(self):
        return ["fold", "call"] if "bet" in self.moves else ["check", "bet"]

    def play(self, move):
        self.moves.append(move)
        is_over = move in ("fold", "call") or self.moves == ["check", "check"]
        self.turn = None if is_over else len(self.moves) % 2

    def view(self, seat):
        return {"card": self.cards[seat], "moves": " ".join(self.moves)}

    def imagine(self, seat, view):
        other = self.luck.pick([c for c in range(3) if c != view["card"]])
        self.cards = [other, other]
        self.cards[seat], self.moves, self.turn = view["card"], view["moves"].split(), seat

    def scores(self):
        if self.turn is not None:
            return [0, 0]
        winner = len(self.moves) % 2 if "fold" in self.moves else self.cards.index(max(self.cards))
        stake = 2 if "call" in self.moves else 1
        return [stake if seat == winner else -stake for seat in range(2)]
'''
SEARCHED = "\nKuhn.adviser = Search(200).hint"
# The values do not matter: a bot that never bluffs loses nothing against the equilibrium.
MIXING = """
def advise(turn):
    habits = {"bluffing": ["bet"]} if turn.view["card"] == 0 and "bet" in turn.legal else {}
    return Hint([(move, 0) for move in turn.legal], "chips", mix=mix(turn), habits=habits)

Kuhn.adviser = advise
"""
