"""A co-operative game with too many moves to list: `forms` and `interpret` stand in for them."""

from functools import lru_cache

from gamehost import Game, IllegalMove, View, words

TURNS = 12
SECRETS = """
    acorn badge blimp brick chalk charm cloud crane daisy dwarf eight fable flint frost ghost glove
    grape honey ivory joker knife lemon lunch mango maple night ocean piano plumb quilt raven shelf
    snake storm tiger torch unity vault whale wrist yacht zebra
"""


class Jotto(Game):
    """Find a secret five-letter word together.

    The word has no letter twice. In turn, `guess` any five letters, as in `guess crane`, or
    `pass`. Everyone hears how many of the secret's letters are in the guess, and how many of those
    are in the right place. The table has 12 turns. Find the word on the first and all score 12, on
    the second 11, and so on; miss it and all score 0.
    """

    api_version = 3
    min_players = 1
    max_players = 4
    default_players = 2
    cooperative = True

    def setup(self) -> None:
        self.secret = self.luck.pick(SECRETS.split(), seen_by=())
        self.clues: list[dict[str, str | int]] = []
        self.turns_left = TURNS
        self.points = 0

    def legal(self) -> list[str]:
        # A few moves for bots that only pick from the list. They must not hint at the secret.
        return ["pass", *(f"guess {word}" for word in SECRETS.split()[:: self.turns_left])]

    def forms(self) -> list[str]:
        return ["guess <word>", "pass"]

    def interpret(self, text: str) -> str | None:
        match words(text):
            case ["guess", word] | [word]:
                if not (len(word) == 5 and word.isascii() and word.isalpha()):
                    raise IllegalMove("A guess has five letters, from a to z.")
                return f"guess {word}"
        return None

    def play(self, move: str) -> None:
        if move == "pass":
            self.announce({"type": "pass", "seat": self.turn})
        else:
            self._guess(move.split()[1])
        self.turns_left -= 1
        if self.points or not self.turns_left:
            self.announce({"type": "reveal", "word": self.secret})
            self.turn = None
        else:
            self.turn = (self.turn + 1) % self.seats

    def view(self, seat: int) -> View:
        return {"turns_left": self.turns_left, "clues": [dict(clue) for clue in self.clues]}

    def scores(self) -> list[int]:
        return [self.points] * self.seats

    def imagine(self, seat: int, view: View) -> None:
        self.turns_left, self.clues = view["turns_left"], [dict(clue) for clue in view["clues"]]
        secrets = SECRETS.split()
        for clue in view["clues"]:
            secrets = [secret for secret in secrets if clue_for(clue["word"], secret) == clue]
        self.secret = self.luck.pick(secrets, seen_by=())

    def _guess(self, word: str) -> None:
        self.clues.append(clue_for(word, self.secret).copy())
        self.announce({"type": "guess", "seat": self.turn, **self.clues[-1]})
        if word == self.secret:
            self.points = self.turns_left


@lru_cache(maxsize=4096)  # each imagined game asks again
def clue_for(word: str, secret: str) -> dict[str, str | int]:
    placed = sum(ours == theirs for ours, theirs in zip(word, secret, strict=True))
    return {"word": word, "shared": len(set(word) & set(secret)), "placed": placed}
