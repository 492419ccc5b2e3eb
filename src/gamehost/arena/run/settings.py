"""A plan as plain data, to be stored or sent to a worker, and how two runs differ."""

from typing import Any, Self

import msgspec

from gamehost.arena.plan import League, Plan, RankBy, StopEarly
from gamehost.arena.stored_paths import path_from_text
from gamehost.bots.limits import BotLimits, size_text
from gamehost.core.errors import GamehostError
from gamehost.core.jsonline import json_line
from gamehost.core.options import option_values, settle_options, upgraded_options
from gamehost.core.outcome import Teams
from gamehost.core.setup import PlayerSpec
from gamehost.core.text import quoted
from gamehost.registry.catalog import find_game


class RunSettings(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that decides the games. A game's class may not survive pickling, so this names it."""

    game: str
    rules_version: int
    seats: int
    players: tuple[PlayerSpec, ...]
    options: dict[str, Any]
    seed: str
    tables: tuple[tuple[int, ...], ...]
    games: int
    limits: BotLimits = msgspec.field(name="terms")
    working_folder: str | None = None  # where commands start, but for a league's entries
    teams: Teams = ()
    is_tournament: bool = False
    stop_early: StopEarly | None = None
    league: League | None = None
    candidates: int = 0
    luck_adjusted: bool = False
    low_wins: bool = False
    rank_by: RankBy | None = None
    entry_folders: dict[str, str] = {}  # by name, of entries that were given as a PLAYER

    @classmethod
    def of(cls, plan: Plan, limits: BotLimits, working_folder: str | None) -> Self:
        return cls(
            game=plan.name,
            rules_version=plan.game.rules_version,
            options=msgspec.json.decode(json_line(option_values(plan.options))),
            limits=limits,
            working_folder=working_folder,
            **_fields_in_common(plan),
        )

    def folder_of(self, player: str) -> str | None:
        """Where that player's command starts, if not in the current folder."""
        entries = self.league.folders if self.league else {}
        folder = entries.get(player) or self.entry_folders.get(player, self.working_folder)
        return folder and str(path_from_text(folder))

    def current_options(self) -> dict[str, Any]:
        """With the options that the game has gained since, where it says what they were then."""
        return upgraded_options(find_game(self.game)[1].Options, self.options)[0]

    def plan(self, to_play: bool = True) -> Plan:
        """Stored results can be read under other rules than they were played by."""
        name, game = find_game(self.game)
        if to_play and game.rules_version != self.rules_version:
            raise GamehostError(
                f"A worker has rules version {game.rules_version} of {name}, "
                f"not {self.rules_version}."
            )
        options = settle_options(game.Options, self.current_options(), self.seats)
        return Plan(name=name, game=game, options=options, **_fields_in_common(self))


def _fields_in_common(source: Plan | RunSettings) -> dict[str, Any]:
    """Those that a plan and its settings hold in the same form."""
    names = set(Plan.__struct_fields__) - {"name", "game", "options"}
    return {name: getattr(source, name) for name in names}


def first_difference(before: RunSettings, now: RunSettings) -> str | None:
    """In words, what keeps `now` from being the same run as `before`, or a longer one."""
    if before.game == now.game:
        before = msgspec.structs.replace(before, options=before.current_options())
    old, new = _by_name(before), _by_name(now)
    changes = [(name, old.get(name), new.get(name)) for name in old | new]
    changes = [(name, was, is_now) for name, was, is_now in changes if was != is_now]
    if not now.league and now.tables != before.tables:
        changes.append(("--tables", len(before.tables), len(now.tables)))
    if before.limits.is_confined and not now.limits.is_confined:
        changes.append(("the sandbox", before.limits.wrap or "--sandbox", None))
    sides = len(now.teams) or now.seats
    if -(-now.games // sides) < -(-before.games // sides):
        changes.append(("--games, which may only grow,", before.games, now.games))
    if not changes:
        return None
    name, *values = changes[0]
    was, is_now = ("none" if value is None else quoted(value, 300) for value in values)
    return f"{name} was {was} and is now {is_now}"


def _by_name(settings: RunSettings) -> dict[str, Any]:
    """The settings that must not change, each under the name that a user knows it by."""
    players = [
        player.source if player.name == player.source else f"{player.name}={player.source}"
        for player in settings.players
    ]
    league, stop_early = settings.league, settings.stop_early
    command = "tournament" if settings.is_tournament else "match"
    command += " --entries" if league else " --stop-early" if stop_early else ""
    command += " --luck-adjusted" if settings.luck_adjusted else ""
    if settings.candidates:
        players[settings.candidates] = f"--against {players[settings.candidates]}"
    limits = msgspec.structs.asdict(settings.limits)
    del limits["wrap"], limits["sandbox"], limits["hidden"]  # these decide no game
    if memory := settings.limits.memory_limit:
        limits["memory_limit"] = size_text(memory)
    return {
        "the command": command,
        "the game": settings.game,
        "the rules version": settings.rules_version,
        "low_wins": settings.low_wins,
        "the list of players": None if league else ", ".join(players),
        "--seats": settings.seats,
        **{f"the option {name}": value for name, value in settings.options.items()},
        "the list of teams": settings.teams or None,
        "--seed": settings.seed,
        "--within": stop_early and stop_early.within,
        "--tables": league and league.table_count,
        **{f"--{name.replace('_', '-')}": value for name, value in limits.items()},
    }
