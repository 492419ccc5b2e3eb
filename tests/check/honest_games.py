"""Honest games that do what a careless secrecy or ending check would object to."""

from typing import Self

from faulty_games import Honest, NeverEnds, showing
from gamehost import DECK, Game, Options


class ShowsAllAtEnd(Honest):
    extra = showing(lambda game, seat: str(game.hands) if game.turn is None else None)


class RemembersShowdown(Honest):
    """The view goes on showing what an event has told."""

    shown = ""

    def deal(self):
        self.shown = str(getattr(self, "hands", ""))
        super().deal()

    extra = showing(lambda game, seat: game.shown)


class Partners(Honest):
    min_players = max_players = 4

    def deal(self):
        self.round += 1
        self.deck, self.turn = list(DECK), 0
        self.hands = [self.luck.draw(self.deck, 2, seen_by=(s, s ^ 2)) for s in range(4)]

    def swap(self):
        pass

    extra = showing(lambda game, seat: game.hands[seat ^ 2].copy())


class Tricks(Game):
    """Every card is dealt, so changing one hand changes another. There are no events."""

    max_players = 4

    def setup(self):
        deck = list(DECK[:12])
        self.hands = [self.luck.draw(deck, 12 // self.seats, seen_by=s) for s in range(self.seats)]
        self.pile = []

    def legal(self):
        return self.hands[self.turn]

    def play(self, move):
        self.hands[self.turn].remove(move)
        self.pile.append(move)
        self.turn = len(self.pile) % self.seats if len(self.pile) < 12 else None

    def view(self, seat):
        return {"hand": sorted(self.hands[seat]), "pile": self.pile.copy()}

    def scores(self):
        return [0] * self.seats


class ShuffledAtStart(Tricks):
    """The whole deck is drawn unseen, and each seat is then told its cards."""

    def setup(self):
        deck = self.luck.draw(list(DECK), 52, seen_by=())
        self.hands = [[deck.pop() for _ in range(12 // self.seats)] for _ in range(self.seats)]
        self.pile = []
        for seat, hand in enumerate(self.hands):
            self.announce({"type": "dealt", "cards": hand.copy()}, to=seat)


class Hangman(Game):
    """The word's length is announced at once. Where the letters lie is only in the view."""

    min_players = 1

    def setup(self):
        words = ["ox", "eel", "bee", "deer", "reed", "crane", "raven", "beetle", "lobster"]
        self.word, self.tried = self.luck.pick(words, seen_by=()), ""
        self.announce({"type": "word", "length": len(self.word)})

    def legal(self):
        return [letter for letter in "abcdelnorstvx" if letter not in self.tried]

    def play(self, move):
        self.tried += move
        self.turn = len(self.tried) % self.seats if len(self.tried) < 8 else None

    def view(self, seat):
        return {"word": "".join(letter if letter in self.tried else "_" for letter in self.word)}

    def scores(self):
        return [0] * self.seats


class Mastermind(Hangman):
    """The clues are small numbers, like the secret itself, and only in the view."""

    def setup(self):
        self.code, self.tried, self.clues = self.luck.roll(4, seen_by=()), "", []

    def legal(self):
        return ["1122", "3344", "5566", "1234", "6543"]

    def play(self, move):
        self.clues.append(sum(int(a) == b for a, b in zip(move, self.code, strict=True)))
        super().play("x")

    def view(self, seat):
        return {"clues": self.clues.copy()}


class Werewolves(Hangman):
    """The wolves are told of each other as the roles are drawn."""

    min_players, max_players = 5, 6

    def setup(self):
        pile = ["wolf"] * 2 + ["villager"] * (self.seats - 2)
        self.roles = [self.luck.draw(pile, 1, seen_by=seat)[0] for seat in range(self.seats)]
        self.tried = ""
        wolves = [seat for seat, role in enumerate(self.roles) if role == "wolf"]
        self.announce({"type": "pack", "wolves": wolves.copy()}, to=wolves)

    def view(self, seat):
        return {"role": self.roles[seat]}


class Token:
    """It has no __eq__, so no two games ever draw equal ones."""

    def __init__(self, number):
        self.number = number


class DrawsObjects(Hangman):
    def setup(self):
        bag = [Token(number) for number in range(9)]
        self.held = [self.luck.draw(bag, 1, seen_by=seat)[0] for seat in range(self.seats)]
        self.tried = ""

    def view(self, seat):
        return {"token": self.held[seat].number}


class Endless(NeverEnds):
    def endless(self):
        return True


class Long(NeverEnds):
    made = 0

    def play(self, move):
        self.made += 1
        self.turn = None if self.made == 4_000 else 1 - self.turn


class OverAtOnce(NeverEnds):
    def setup(self):
        self.turn = None


class Chatty(Honest):
    def play(self, move):
        print("thinking about", move)
        super().play(move)


class EvenTables(Honest):
    max_players = 4

    class Options(Options):
        def settle(self, seats) -> Self:
            if seats % 2:
                raise ValueError("It needs an even number of players.")
            return self
