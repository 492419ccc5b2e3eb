"""The accuracy that reviews give the bundled bots, against each other.

A review can be trusted only if it puts `expert` first and `random` last, whoever they play.
"""

from io import BytesIO
from math import ceil

from gamehost import Bot, Search
from gamehost.api import prepare_game
from gamehost.coach.grading import accuracy
from gamehost.coach.review import review_seat
from gamehost.core.game_loop import GameLoop
from gamehost.core.players import LocalBot
from gamehost.records.format import Record
from gamehost.records.playback import Playback
from gamehost.records.recorder import Recorder

TARGET = 85  # for `expert`
# At its default budget, the search would take hours.
BOTS: dict[str, str | Bot] = {bot: bot for bot in ("expert", "casual", "random")}
BOTS["search"] = Search(budget=300)
PAIRINGS = [("expert", opponent) for opponent in BOTS] + [("casual", "random")]
# The game, its seats, the hands in a game, and the games for each pairing.
RUNS = [("poker", 2, 10, 30), ("poker", 2, 200, 1), ("commerce", 3, 10, 4), ("commerce", 3, 200, 1)]


def report(scale: float = 1.0) -> None:
    for game, seats, hands, games in RUNS:
        report_run(game, seats, hands, ceil(games * scale))


def report_run(game: str, seats: int, hands: int, games: int) -> None:
    print(f"{game}, {games} games of {hands} hands; target for expert: at least {TARGET}")
    for first, second in PAIRINGS:
        table = [BOTS[first], *[BOTS[second]] * (seats - 1)]
        records = [_played(game, table, hands, f"accuracy {number}") for number in range(games)]
        line = f"  {first} against {second}: {_accuracy(records, 0):.0f}"
        if second not in (first, "search"):
            line += f"; {second}: {_accuracy(records, 1):.0f}"
        print(line, flush=True)


def _played(game: str, table: list[str | Bot], hands: int, seed: str) -> Record:
    # With the usual bankroll, a long game of poker would end early.
    options = {"hands": hands} | ({"bankroll": 20 * hands} if game == "poker" else {})
    setup, bots = prepare_game(game, table, options, seed)
    file = BytesIO()
    recorder = Recorder(file, print)
    recorder.header(setup)
    GameLoop(setup, recorder).seat([LocalBot(bot) for bot in bots]).advance()
    return Record(file.getvalue(), seed)


def _accuracy(records: list[Record], seat: int) -> float:
    reviews = [review_seat(Playback(record), seat) for record in records]
    return accuracy(sum(r.sure_loss for r in reviews), sum(r.random_loss for r in reviews))
