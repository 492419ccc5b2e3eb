"""The game of the sample folders. Never change it."""

from gamehost import Game


class Add(Game):
    """Each seat adds 0 or 1 to a roll of its own. Four play as two teams."""

    api_version = 2
    min_players, max_players, default_players = 1, 4, 2

    def setup(self):
        self.totals = list(self.luck.roll(self.seats, 6))

    def teams(self):
        return [[0, 2], [1, 3]] if self.seats == 4 else []

    def legal(self):
        return ["0", "1"]

    def play(self, move):
        self.totals[self.turn] += int(move)
        self.turn = self.turn + 1 if self.turn + 1 < self.seats else None

    def view(self, seat):
        return {"total": self.totals[seat]}

    def scores(self):
        if self.seats < 4:
            return self.totals
        return [sum(self.totals[seat % 2 :: 2]) for seat in range(4)]
