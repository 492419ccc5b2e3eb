"""The menu of bare `gamehost play`: games, and all else that a player comes back for."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path

from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.game import summary, title_of
from gamehost.core.outcome import winners, winning_sides
from gamehost.core.parts import adviser_of
from gamehost.core.seeds import nth_seed, settle_seed
from gamehost.core.setup import PlayerSpec, own_seat
from gamehost.core.text import number
from gamehost.records import index
from gamehost.records.playback import Playback, open_playback
from gamehost.records.saved_games import as_left, latest_unfinished
from gamehost.registry.catalog import working_games
from gamehost.registry.setups import setup_from_arguments
from gamehost.terminal.coach import entries as coach
from gamehost.terminal.frontend import Frontend
from gamehost.terminal.model.game_form import GameForm
from gamehost.terminal.model.menu import Menu, MenuEntry
from gamehost.terminal.model.scenes import Scenes
from gamehost.terminal.play_session import PlaySession

_PAST_GAMES = 200
_FRESH_RESULTS = 20  # each takes a replay, unless the index has it already


class FrontDoor:
    """Offers the menu until the person leaves, or in plain mode until a game has been played."""

    def __init__(
        self, frontend: Frontend, session: PlaySession, seed: str | None, rig: str | None
    ) -> None:
        self._frontend = frontend
        self._session = session
        self._seed = settle_seed(seed)
        self._rig = rig
        self._games = working_games()
        if not self._games:
            raise GamehostError("No game is installed. See `gamehost plugins`.")

    def run(self) -> None:
        while not (self._session.played and self._frontend.is_plain):
            if (entry := self._frontend.choose(self._front_menu())) is None:
                return
            entry.action()

    def _front_menu(self) -> Menu:
        go_on = self._go_on()
        games = self._game_entries(self._set_up)
        stats = partial(coach.show_stats, self._frontend)
        others = [
            MenuEntry(
                "A friend on another computer", "Send them a link", self._invite, "friend", "f"
            ),
            MenuEntry("Daily game", "The same luck for everyone today", self._daily, "daily", "d"),
            MenuEntry("Drill", "Practise on your own past mistakes", self._drill, "drill", "l"),
            MenuEntry("Past games", "Replay or review one", self._past_games, "past", "p"),
            MenuEntry("Stats", "Your results and your accuracy", stats, "stats", "s"),
        ]
        last = [entry.word for entry in games].index(self._last_game())
        entries = [*go_on, *games, *others]
        return Menu("gamehost", "game", entries, 0 if go_on else last, 1 - len(go_on), True)

    def _go_on(self) -> list[MenuEntry]:
        """A game with a bot that is a command cannot go on until that is named again."""
        settings = self._frontend.settings
        left = latest_unfinished(dismissed=settings.now.dismissed)
        if not left or any(player.kind == "command" for player in left.playback.setup.players):
            return []
        resume = partial(self._session.resume_file, left.path)
        dismissed = [*settings.now.dismissed[-_PAST_GAMES:], as_left(left.path)]
        dismiss = partial(settings.change, dismissed=dismissed)
        return [MenuEntry("Go on", _where_left(left.playback), resume, key="c", dismiss=dismiss)]

    def _game_entries(self, action: Callable[[str], object]) -> list[MenuEntry]:
        return [
            MenuEntry(title_of(name, game), summary(game), partial(action, name), name, game=game)
            for name, game in self._games.items()
        ]

    def _last_game(self) -> str:
        last = self._frontend.settings.now.last_game
        return last if last in self._games else next(iter(self._games))

    def _set_up(self, name: str, with_guests: bool = False) -> None:
        """Piped answers must mean the same every time, so only a person's are remembered."""
        frontend, played = self._frontend, self._session.played
        settings = frontend.settings
        last = settings.now if frontend.is_live else None
        form = GameForm(name, self._games[name], last, with_guests)
        if not frontend.fill_in(form):
            return
        if frontend.is_live:
            settings.change(**form.to_remember())
        seed, rig = nth_seed(self._seed, played), None if played else self._rig
        setup = setup_from_arguments(
            name, form.players(), "human", seats=None, options=form.options(), seed=seed, rig=rig
        )
        self._session.begin(setup)

    def _invite(self) -> None:
        entries = self._game_entries(partial(self._set_up, with_guests=True))
        shared = [entry for entry in entries if entry.game and entry.game.max_players > 1]
        self._offer(Menu("With a friend", "game", shared), "Every installed game is for one.")

    def _daily(self) -> None:
        entries = self._game_entries(partial(coach.play_daily, self._frontend))
        marked = [e._replace(about=coach.daily_status(e.word) or e.about) for e in entries]
        self._offer(Menu("Daily game", "game", marked))

    def _drill(self) -> None:
        entries = self._game_entries(partial(coach.play_drill, self._frontend))
        advised = [entry for entry in entries if entry.game and adviser_of(entry.game)]
        self._offer(Menu("Drill", "game", advised), "No installed game gives hints to drill with.")

    def _past_games(self) -> None:
        with index.SavedGames() as saved:
            begun = (entry for entry in saved.newest_first() if entry.is_begun)
            entries = [
                MenuEntry(
                    f"{datetime.fromtimestamp(entry.file.modified_ns / 1e9):%Y-%m-%d %H:%M}",
                    _described(saved, entry, may_replay=place < _FRESH_RESULTS),
                    partial(self._past_game, entry.file.path, entry.has_result),
                )
                for place, entry in enumerate(islice(begun, _PAST_GAMES))
            ]
        self._offer(Menu("Past games", "game", entries), "No game has been played yet.")

    def _past_game(self, path: Path, has_result: bool) -> None:
        playback = open_playback(path, self._frontend.warn)
        seat = own_seat(playback.setup.players)
        replay = partial(self._frontend.replay, playback, seat, False)
        entries = [MenuEntry("Replay", "Step through it as you saw it", replay)]
        if coach.can_review(playback):
            review = partial(coach.review_record, self._frontend, path, seat)
            entries.append(MenuEntry("Review", "Learn from your mistakes", review))
        if not has_result:
            entries.append(
                MenuEntry("Go on", "Finish it", partial(self._session.resume_file, path))
            )
        if entry := self._frontend.choose(Menu(playback.setup.title, "one", entries)):
            entry.action()

    def _offer(self, menu: Menu, if_empty: str = "") -> None:
        """A mistake in what is chosen here is something to read, and the menu goes on."""
        try:
            if not menu.entries:
                raise UsageError(if_empty)
            if entry := self._frontend.choose(menu):
                entry.action()
        except GamehostError as error:
            self._frontend.read(menu.title, str(error))


def _where_left(playback: Playback) -> str:
    """Such as "poker with Ace, at move 9". The others have the names that the table gives them."""
    setup = playback.setup
    feed = Scenes(setup, [], own_seat(setup.players)).feed
    others = [feed.name(seat) for seat, p in enumerate(setup.players) if p.is_bot or p.is_guest]
    company = f" with {', '.join(others)}" if others else ""
    return f"{setup.name}{company}, at move {playback.loop.move_count + 1}"


def _described(saved: index.SavedGames, entry: index.SavedGame, may_replay: bool) -> str:
    """Such as "poker, won with 120 (casual)"."""
    seat = own_seat(entry.seats)
    result = "finished" if entry.has_result else "unfinished"
    with suppress(GamehostError):
        if entry.has_result and (may_replay or entry.verdict) and (outcome := saved.outcome(entry)):
            game = saved.installed(entry)
            is_contest = len(entry.seats) > 1 and not (game and game.cooperative)
            first = "won" if winning_sides(outcome) == 1 else "drew"
            verb = f"{first if seat in winners(outcome) else 'lost'} with"
            result = f"{verb if is_contest else 'scored'} {number(outcome.scores[seat])}"
    kinds = Counter(_kind(player) for place, player in enumerate(entry.seats) if place != seat)
    others = [f"{count} {kind}" if count > 1 else kind for kind, count in kinds.items()]
    name = f"{entry.game} daily" if entry.file.name.startswith("daily-") else entry.game
    return f"{name}, {result}" + (f" ({', '.join(others)})" if others else "")


def _kind(player: PlayerSpec) -> str:
    """Its name, without the number that tells like bots apart."""
    return player.name if player.labelled else player.name.partition("#")[0]
