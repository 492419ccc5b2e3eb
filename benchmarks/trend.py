"""How often `stats` names a trend to a player who looks after every game, with and without one."""

from random import Random

from gamehost.coach.trend import direction

PLAYERS = 2_000
RISES = [(0, 100), (1, 100), (2, 100), (2, 50), (3, 30)]  # in standard deviations, over games


def main() -> None:
    chance = Random(0)
    for rise, games in RISES:
        told = 0
        for _ in range(PLAYERS):
            scores = [chance.gauss(rise * game / games, 1) for game in range(games)]
            found = (direction(scores[:played]) for played in range(games, 0, -1))
            told += any(each == "rising" if rise else each for each in found)
        print(f"a rise of {rise} over {games} games: {told / PLAYERS:.1%} are told of a trend")


if __name__ == "__main__":
    main()
