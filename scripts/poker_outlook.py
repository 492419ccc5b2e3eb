"""Make the table behind poker's `estimate`: `python -m scripts.poker_outlook`, in about a minute.

The players are the equilibrium and `casual`, in every pairing, on deals that nothing else uses.
"""

from itertools import product

import numpy as np

import gamehost
from benchmarks.strength.poker.styles import Base
from gamehost import Bot, Turn
from gamehost_poker.casual import casual
from gamehost_poker.expert import outlook
from gamehost_poker.expert.buckets import TIER_OF_GRADE, Tier, grade

HANDS, GAMES = 5_000, 6  # for each pairing
LIMIT = 10
# A pair of tiers that is seldom seen leans toward this many hands of the pair beside it.
NEIGHBOUR_WEIGHT = 10

# Both hands, the draws, what each had paid, and what seat 0 then won.
Sample = tuple[list[list[str]], list[int | None], int, int]


def samples(players: tuple[Bot, ...], seed: str) -> dict[str, list[Sample]]:
    """Each hand as it stood when each of its betting rounds began."""
    hands: dict[tuple[int, str], list[list[str]]] = {}
    paid: dict[tuple[int, str], int] = {}
    before: dict[int, int] = {}  # seat 0's money, by hand

    def watched(bot: Bot) -> Bot:
        play = bot() if isinstance(bot, type) else bot

        def watching(turn: Turn) -> str | gamehost.Reply:
            view = turn.view
            key = view["hand_number"], view["phase"]
            hands.setdefault(key, [[], []])[turn.seat] = view["hand"]
            paid.setdefault(key, view["pot"] // 2)
            before.setdefault(key[0], view["stacks"][0] + view["pot"] // 2)
            return play(turn)

        return watching

    options = {"hands": HANDS + 1, "bankroll": 10**8, "offer_every": 0, "limit": LIMIT}
    gamehost.run("poker", list(map(watched, players)), options=options, seed=seed)
    found: dict[str, list[Sample]] = {"first-bets": [], "second-bets": []}
    for (number, phase), cards in hands.items():
        if phase in found and number <= HANDS:
            drew: list[int | None] = [None if phase == "first-bets" else 0] * 2
            won = before[number + 1] - before[number]
            found[phase].append((cards, drew, paid[number, phase], won))
    return found


def unexplained(phase: str, played: list[Sample]) -> np.ndarray:
    """By tiers: the better hand's mean winnings, in limits, beyond the table as it stands."""
    sums, counts = np.zeros((2, len(Tier), len(Tier)))
    for hands, drew, paid, won in played:
        mine, theirs = map(grade, hands)
        if mine != theirs:
            worse, better = sorted((TIER_OF_GRADE[mine], TIER_OF_GRADE[theirs]))
            rest = won - outlook.outlook(phase, hands, drew, paid, LIMIT)
            sums[better, worse] += np.sign(mine - theirs) * rest / LIMIT
            counts[better, worse] += 1
    means = np.zeros_like(sums)
    for row in range(len(Tier)):
        for column in range(row + 1):
            total = sums[row, column] + NEIGHBOUR_WEIGHT * means[row, column - 1]
            means[row, column] = total / (counts[row, column] + NEIGHBOUR_WEIGHT)
    return means


def save(table: np.ndarray) -> None:
    np.savetxt(outlook.TABLE, np.concatenate(table), fmt="%5.2f")
    outlook._winnings.cache_clear()


def main() -> None:
    bots: list[Bot] = [Base, casual]
    pairings = enumerate([*product(bots, repeat=2)] * GAMES)
    games = [samples(players, f"outlook {number}") for number, players in pairings]
    table = np.zeros((2, len(Tier), len(Tier)))
    save(table)
    for row, phase in ((1, "second-bets"), (0, "first-bets")):  # the first builds on the second
        table[row] = unexplained(phase, [sample for game in games for sample in game[phase]])
        save(table)


if __name__ == "__main__":
    main()
