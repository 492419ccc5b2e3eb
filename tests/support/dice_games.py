"""Small games whose luck is known exactly."""

from gamehost import Game


class Throws(Game):
    """Each seat starts with a die, and then twice takes a sure `three` or a `roll`."""

    api_version = 3
    min_players, max_players, default_players = 1, 3, 2
    bots = {
        "safe": lambda turn: "three",
        "bold": lambda turn: "roll",
    }
    default_bot = "safe"

    def setup(self):
        self.totals = self.luck.roll(self.seats)
        self.left = [2] * self.seats

    def legal(self):
        return ["three", "roll"]

    def play(self, move):
        seat = self.turn
        self.totals[seat] += self.luck.roll(1)[0] if move == "roll" else 3
        self.left[seat] -= 1
        self.turn = (seat + 1) % self.seats if any(self.left) else None

    def view(self, seat):
        return {"totals": self.totals.copy()}

    def scores(self):
        return self.totals

    def estimate(self):
        return [total + 3.5 * left for total, left in zip(self.totals, self.left, strict=True)]


class Penalties(Throws):
    """The same, and the lowest total wins."""

    api_version = 3
    low_wins = True


class Misjudged(Throws):
    """The same, with an estimate that is far off until the end."""

    api_version = 3

    def estimate(self):
        return [total**2 / 5 if any(self.left) else total for total in self.totals]


class Wager(Throws):
    """The same for two, and each wins its lead from the other. A round is a move by each."""

    api_version = 3
    min_players = max_players = 2
    round_event = "round"

    def play(self, move):
        if self.turn == 0:
            self.announce({"type": "round"})
        super().play(move)

    def scores(self):
        return [self.totals[0] - self.totals[1], self.totals[1] - self.totals[0]]
