"""How many fewer games the loss needs than the score, to measure a bot in solitaire Yatz.

For an interval of the same width, the games needed go by the variance of what is measured.
"""

import sys
from io import BytesIO
from random import Random
from statistics import fmean, quantiles, stdev, variance

from gamehost.coach.review import Review, review_seat
from gamehost.core.game_loop import GameLoop
from gamehost.core.players import LocalBot
from gamehost.records.format import Record
from gamehost.records.playback import Playback
from gamehost.records.recorder import Recorder
from gamehost.registry.catalog import load_bot
from gamehost.registry.setups import setup_from_arguments

GAMES = 1_000
RESAMPLES = 400


def reviewed_game(bot: str, seed: str) -> Review:
    setup = setup_from_arguments("yatz", [bot], None, seats=1, options=None, seed=seed)
    file = BytesIO()
    recorder = Recorder(file, print)
    recorder.header(setup)
    GameLoop(setup, recorder).seat([LocalBot(load_bot("yatz", setup.game, bot))]).advance()
    return review_seat(Playback(Record(file.getvalue(), seed)), 0)


def saving(games: list[tuple[float, float]]) -> float:
    scores, losses = zip(*games, strict=True)
    return float(variance(scores) / variance(losses))


def main(bots: list[str]) -> None:
    for bot in bots:
        reviews = [reviewed_game(bot, f"review {number}") for number in range(GAMES)]
        games = [(float(review.result), review.loss) for review in reviews]
        chance = Random(0)
        resampled = [saving(chance.choices(games, k=GAMES)) for _ in range(RESAMPLES)]
        low, *_, high = quantiles(resampled, n=40)
        print(f"{bot}, {GAMES:,} games")
        for name, values in {
            "score": [score for score, _ in games],
            "loss": [loss for _, loss in games],
            "luck": [review.luck or 0 for review in reviews],
            "accuracy": [review.accuracy or 0 for review in reviews],
        }.items():
            print(f"  {name}: mean {fmean(values):.1f}, standard deviation {stdev(values):.1f}")
        print(f"  the loss needs {saving(games):.1f} times fewer ({low:.1f} to {high:.1f})")


if __name__ == "__main__":
    main(sys.argv[1:] or ["casual"])
