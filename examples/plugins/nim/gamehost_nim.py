from gamehost import Game, View


class Nim(Game):
    """Take stones from one heap, and win by taking the last of all.

    The heaps a, b and c begin with 3, 4 and 5 stones. `take 2 b` takes two from heap b.
    """

    api_version = 3
    perfect_information = True

    def setup(self) -> None:
        self.heaps = {"a": 3, "b": 4, "c": 5}
        self.winner: int | None = None

    def legal(self) -> list[str]:
        return [f"take {n + 1} {heap}" for heap, size in self.heaps.items() for n in range(size)]

    def play(self, move: str) -> None:
        _, count, heap = move.split()
        self.heaps[heap] -= int(count)
        self.announce({"type": "take", "seat": self.turn, "stones": int(count), "heap": heap})
        if any(self.heaps.values()):
            self.turn = 1 - self.turn
        else:
            self.winner, self.turn = self.turn, None

    def view(self, seat: int) -> View:
        return {"heaps": dict(self.heaps)}

    def scores(self) -> list[int]:
        return [int(seat == self.winner) for seat in range(2)]
