"""The games of one `gamehost play`: each is seated, recorded, played and put away."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from gamehost.bots.pool import BotPool
from gamehost.core.errors import BadRig, GamehostError, PluginError, UnknownGame, UsageError
from gamehost.core.game_loop import GameLoop, MoveLog, fault_warnings
from gamehost.core.parts import adviser_of
from gamehost.core.seeds import nth_seed
from gamehost.core.setup import Setup
from gamehost.core.table import is_endless
from gamehost.core.text import quoted
from gamehost.records.failures import keep_failure
from gamehost.records.format import MoveLine, Record
from gamehost.records.playback import open_playback
from gamehost.records.recorder import RecordTarget
from gamehost.records.saved_games import RecordFiles, is_home_copy, latest_unfinished
from gamehost.registry.catalog import find_game
from gamehost.registry.player_specs import parse_player
from gamehost.terminal.frontend import Frontend
from gamehost.terminal.model.game_link import GameLink, people_in
from gamehost.terminal.model.live_game import LiveGame
from gamehost.terminal.model.phrases import result_words, scores_words


class PlaySession:
    """Plays one game after another on a frontend, new or resumed."""

    def __init__(
        self, frontend: Frontend, pool: BotPool, target: RecordTarget | None, lost: list[Path]
    ) -> None:
        """Each record for `target` that could not be written whole is added to `lost`."""
        self._frontend = frontend
        self._pool = pool
        self._target = target
        self._lost = lost
        self.played = 0

    def begin(self, setup: Setup) -> None:
        """Play this game, and as many more like it as are wanted."""
        seed = setup.seed
        while True:
            with RecordFiles(self._frontend.warn) as copies:
                loop = GameLoop(setup)
                if not self._play(loop, copies, self._live_game(loop)):
                    return
            setup = replace(setup, seed=nth_seed(seed, self.played), rig=())

    def resume(self, arguments: Sequence[str]) -> None:
        """Go on with a file or a game's latest, and then any players to name again."""
        which, players = _what_to_resume(arguments)
        if not isinstance(which, Path):
            if (left := latest_unfinished(which, self._frontend.warn)) is None:
                of_game = f" of {which}" if which else ""
                raise GamehostError(f"There is no unfinished game{of_game} to go on with.")
            which = left.path
        self.resume_file(which, players)

    def resume_file(self, path: Path, players: Sequence[str] = ()) -> None:
        from gamehost.terminal.coach.entries import resume_daily  # a new game does without it

        if resume_daily(self._frontend, path):
            self.played += 1
            return
        with RecordFiles(self._frontend.warn) as copies:
            copies.add_existing(path)
            playback = open_playback(path, self._frontend.warn)
            game = self._live_game(playback.loop)
            game.link.on_message = lambda: game.collect(as_read=True)
            playback.run()
            game.link.on_message = lambda: None
            if playback.outcome:
                raise GamehostError(f"The game in {path} is over. `gamehost replay` shows it.")
            setup = playback.loop.setup = _with_commands(playback.setup, players, path)
            for player, fault in zip(setup.players, playback.loop.faults, strict=True):
                if fault:
                    self._frontend.warn(
                        f"{player.name} had a fault ({fault}), so its seat stays passive "
                        "for the rest of this game."
                    )
            again = self._play(playback.loop, copies, game, playback.record)
        if again:
            self.begin(replace(setup, seed=nth_seed(setup.seed, self.played), rig=()))

    def _play(
        self, loop: GameLoop, copies: RecordFiles, game: LiveGame, so_far: Record | None = None
    ) -> bool:
        frontend, setup = self._frontend, loop.setup
        players = self._pool.players(setup)
        copies.add_home_copy(setup.name, so_far)
        asked = None
        if self._target:
            copies.add(file := self._target.create(setup.name))
            asked = Path(file.name)
        recorder = copies.recorder(so_far)
        if not so_far:
            recorder.header(setup)
        loop.listen(recorder)
        loop.listen(log := MoveLog())
        loop.listen(fault_warnings(setup, frontend.warn))
        loop.seat(players)
        self.played += 1
        try:
            can_review = adviser_of(setup.game) and copies.paths
            return frontend.play(game, partial(self._review, copies) if can_review else None)
        except PluginError as error:
            earlier = (
                [line.move for _, line in so_far.lines() if isinstance(line, MoveLine)]
                if so_far
                else []
            )
            how = keep_failure(setup, [*earlier, *log.moves.since(0)], error)
            raise PluginError(f"{error}\n{how}") from error
        except BadRig:
            copies.discard_home_copy()
            raise
        finally:
            self._lost += [path for path in copies.lost if path == asked]
            self._take_leave(loop, game, copies.paths)

    def _review(self, copies: RecordFiles, seat: int) -> None:
        from gamehost.terminal.coach.entries import review_record

        if not copies.paths:
            raise GamehostError("This game could not be saved, so there is no record to review.")
        review_record(self._frontend, copies.paths[0], seat)

    def _live_game(self, loop: GameLoop) -> LiveGame:
        link = GameLink(loop, people_in(loop.setup))
        return LiveGame(link, self._frontend.is_plain, self._frontend.settings.now.talk)

    def _take_leave(self, loop: GameLoop, game: LiveGame, saved: list[Path]) -> None:
        frontend, feed = self._frontend, game.first_feed()
        if failure := next(filter(None, (f.failure for f in game.feeds.values())), ""):
            frontend.warn(failure)
        if loop.outcome:
            if not frontend.is_plain:
                frontend.say(result_words(feed, loop.outcome))
                if any(map(is_home_copy, saved)):
                    review = " [--review]" if adviser_of(loop.setup.game) else ""
                    frontend.say(f"To look back at your last game: gamehost replay{review}")
        elif loop.table.turn is not None:
            if is_endless(loop.table):
                frontend.say(f"Scores: {scores_words(feed, loop.table.scores())}.")
            if saved:
                frontend.say(f"Saved. To go on: {_resume_command(loop.setup, saved)}")


def _resume_command(setup: Setup, saved: list[Path]) -> str:
    commands = sum(player.kind == "command" for player in setup.players)
    elsewhere = [path for path in saved if not is_home_copy(path)]
    if not commands and not elsewhere:
        return "gamehost play --resume"
    file = str((elsewhere or saved)[0])
    return (
        f"""gamehost play --resume {f'"{file}"' if " " in file else file}{" PLAYER" * commands}"""
    )


def _with_commands(setup: Setup, given: Sequence[str], path: Path) -> Setup:
    """A command in a record is never run: its seat goes to a player that the person names."""
    wanted = [player for player in setup.players if player.kind == "command"]
    if len(given) != len(wanted):
        if not wanted:
            raise UsageError(f"The game in {path} takes no PLAYER: its own will play on.")
        named = ", ".join(quoted(player.source) for player in wanted)
        raise UsageError(
            f"This game was played with {named}, and a command in a record is never run. "
            f"Name {'it' if len(wanted) == 1 else 'them'} again: "
            f"{_resume_command(setup, [path])}"
        )
    named_again = [parse_player(text, setup.name, setup.game) for text in given]
    if not all(player.is_bot for player in named_again):
        raise UsageError("A bot's seat must go to a bot again.")
    fresh = iter(named_again)
    players = [
        replace(next(fresh), name=player.name, labelled=player.labelled)
        if player.kind == "command"
        else player
        for player in setup.players
    ]
    return replace(setup, players=tuple(players))


def _what_to_resume(arguments: Sequence[str]) -> tuple[Path | str | None, Sequence[str]]:
    """A file or a game's name, and the players. The first may read like a command instead."""
    if arguments:
        first = Path(arguments[0])
        if len(arguments[0].split()) < 2 or first.exists() or first.suffix.lower() == ".jsonl":
            return _game_named(first) or first, arguments[1:]
    return None, arguments


def _game_named(path: Path) -> str | None:
    try:
        return None if path.is_file() else find_game(str(path))[0]
    except (UnknownGame, OSError):
        return None
