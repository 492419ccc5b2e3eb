"""The games of one `gamehost play`: each is seated, recorded, played and put away."""

from collections.abc import Callable, Sequence
from pathlib import Path

from gamehost.core.errors import GamehostError
from gamehost.core.parts import adviser_of
from gamehost.core.setup import Setup
from gamehost.core.table import is_endless
from gamehost.hosting.link import Link
from gamehost.hosting.series import wins_after
from gamehost.hosting.started_game import GameSupplies, StartedGame
from gamehost.records.record_files import is_home_copy
from gamehost.terminal.frontend import Frontend, known_game
from gamehost.terminal.model.known_game import KnownGame, OpenReview
from gamehost.terminal.model.phrases import result_words, scores_words


class PlaySession:
    """Plays one game after another on a frontend, new or resumed."""

    def __init__(
        self, frontend: Frontend, supplies: GameSupplies, with_guests: Callable[[StartedGame], int]
    ) -> None:
        """`with_guests` takes over a game that has any, and says how many games were played."""
        self._frontend = frontend
        self._supplies = supplies
        self._with_guests = with_guests
        self.played = 0

    def begin(self, start: Setup | Path, players: Sequence[str] = ()) -> None:
        """Play this game, and as many more like it as are wanted."""
        seed, wins = None, list[int]()
        while True:
            with StartedGame(start, self._supplies, players) as started:
                setup = started.loop.setup
                if any(player.is_guest for player in setup.players):
                    self.played += self._with_guests(started)
                    return
                if not (self._play(started, wins) and started.loop.outcome):
                    return
            seed, wins = seed or setup.seed, wins_after(wins, started.loop.outcome, setup.game)
            start = setup.rematch(seed, self.played)

    def resume_file(self, path: Path, players: Sequence[str] = ()) -> None:
        from gamehost.terminal.coach.entries import resume_daily  # a new game does without it

        if resume_daily(self._frontend, path):
            self.played += 1
        else:
            self.begin(path, players)

    def _play(self, started: StartedGame, wins: Sequence[int]) -> bool:
        frontend = self._frontend
        link = Link(started.loop, wins=wins)
        started.begin()
        game = known_game(frontend, link)
        self.played += 1
        try:
            with started.keeping_failures():
                return frontend.play(game, review_of(frontend, started))
        finally:
            take_leave(frontend, started, game)


def review_of(
    frontend: Frontend, started: StartedGame, is_guest: bool = False
) -> OpenReview | None:
    """None if the game can have no review."""

    def review(seat: int) -> None:
        from gamehost.terminal.coach.entries import review_record

        if not started.files.paths:
            raise GamehostError("This game could not be saved, so there is no record to review.")
        try:
            review_record(frontend, started.files.paths[0], seat, is_guest)
        except GamehostError as error:
            if not is_guest:
                raise
            started.supplies.warn(f"A guest's review failed: {error}")  # it may hold a path
            raise GamehostError("The review failed. The host is told why.") from None

    return review if adviser_of(started.loop.setup.game) and started.files.paths else None


def take_leave(frontend: Frontend, started: StartedGame, game: KnownGame) -> None:
    """Say how the game ended, or how to go on with it."""
    loop, feed = started.loop, game.first_feed()
    if failure := next(filter(None, (f.failure for f in game.feeds.values())), ""):
        frontend.warn(failure)
    if loop.outcome:
        if not frontend.is_plain:
            frontend.say(result_words(feed, loop.outcome))
            if any(map(is_home_copy, started.files.paths)):
                review = " [--review]" if adviser_of(loop.setup.game) else ""
                frontend.say(f"To look back at your last game: gamehost replay{review}")
    elif loop.table.turn is not None and is_endless(loop.table):
        frontend.say(f"Scores: {scores_words(feed, loop.table.scores())}.")
    if how := started.how_to_go_on():
        if frontend.is_live and game.has_played and game.link.has_hints and not game.link.say:
            frontend.say("To review your moves so far: gamehost review --browse")
        frontend.say(how)
