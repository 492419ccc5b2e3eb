"""Who meets whom in a match or a tournament."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations
from math import comb
from typing import Any

from msgspec.structs import replace

from gamehost.arena.plan import Plan, RankBy, StopEarly, shuffled
from gamehost.core.errors import UsageError
from gamehost.core.game import Game, default_seats
from gamehost.core.limits import MAX_ENTRANTS, MAX_TABLES
from gamehost.core.options import parse_assignments
from gamehost.core.outcome import Teams
from gamehost.core.parts import default_bot_of, traits_of
from gamehost.core.setup import PlayerSpec, Setup, check_seats, settle_setup
from gamehost.registry.player_specs import (
    parse_player,
    refuse_other_people,
    seat_players,
    with_unique_names,
)

Pairing = tuple[int, ...]

MAX_CANDIDATES = 64  # every two of them are compared, deal by deal
_CONSIDERED = 32  # looked at for each seat, so that a large field is seated quickly


def match_plan(
    name: str,
    game: type[Game],
    named: Sequence[PlayerSpec],
    *,
    against: Sequence[PlayerSpec] = (),
    seats: int | None = None,
    options: Mapping[str, Any] | None,
    seed: str | int | None,
    games: int,
    stop_early: StopEarly | None = None,
    luck_adjusted: bool = False,
) -> Plan:
    """The default bot fills the table. Each player fills a team, if no more are `named`.

    With opponents to play `against`, each of the `named` has a table of its own with them.
    """
    refuse_other_people(named, None)
    if against and not 1 <= len(named) <= MAX_CANDIDATES:
        raise UsageError(f"--against compares 1 to {MAX_CANDIDATES} players, not {len(named):,}.")
    at_table = [named[0], *against] if against else named
    setup = settle_setup(name, game, seat_players(name, game, at_table, None, seats), options, seed)
    players, seats, teams = setup.players, len(setup.players), _rival_teams(setup)
    if len(at_table) <= len(teams):
        players = players[: len(teams)]
    elif len(set(map(len, teams))) > 1:
        raise UsageError(
            f"The teams of {name} differ in size, so they cannot swap seats. "
            f"Give one player for each of the {len(teams)} teams."
        )
    has_rivals = seats > 1 and not game.cooperative and len(setup.teams or ()) != 1
    if stop_early and not (len(named) > 1 if against else has_rivals):
        lack = "--against has only one before it" if against else "this table has none"
        raise UsageError(f"--stop-early compares two rivals, and {lack}.")
    tables = [tuple(range(len(players)))]
    if against:
        fillers = [replace(filler, name=filler.source) for filler in players[len(at_table) :]]
        players = with_unique_names([*named, *against, *fillers])
        tables = [(n, *range(len(named), len(players))) for n in range(len(named))]
    plan = _plan(setup, players, tables, games, luck_adjusted)
    return replace(plan, stop_early=stop_early, candidates=len(named) if against else 0)


def tournament_plan(
    name: str,
    game: type[Game],
    entrants: Sequence[PlayerSpec],
    *,
    seats: int | None,
    options: Sequence[str],
    seed: str,
    tables: int | None,
    games: int,
    luck_adjusted: bool = False,
    rank_by: RankBy | None = None,
) -> Plan:
    refuse_other_people(entrants, None)
    if not 1 <= len(entrants) <= MAX_ENTRANTS:
        raise UsageError(
            f"A tournament takes 1 to {MAX_ENTRANTS:,} players, as arguments or in a --roster, "
            f"not {len(entrants):,}."
        )
    if seats is None:
        seats = max(default_seats(game), min(2, game.max_players))
    check_seats(name, game, seats)
    filler = parse_player(default_bot_of(game), name, game)
    first = settle_setup(
        name, game, [filler] * seats, parse_assignments(game.Options, options), seed
    )
    sides = len(_rival_teams(first)) or seats
    players = with_unique_names([*entrants, *[filler] * (sides - len(entrants))])
    chosen = choose_tables(len(players), sides, tables, seed)
    if seats == 1:  # they all play the same deals, so a second table would only repeat the first
        chosen = sorted(set(chosen))
    plan = replace(_plan(first, players, chosen, games, luck_adjusted), is_tournament=True)
    return ranked_by(plan, rank_by)


def ranked_by(plan: Plan, rank_by: RankBy | None) -> Plan:
    if rank_by == "rating" and (plan.game.cooperative or not plan.is_tournament):
        kind = "A co-operative game" if plan.is_tournament else "A match"
        raise UsageError(f"{kind} has no ratings to rank by. It is ranked by mean score.")
    return replace(plan, rank_by=rank_by or plan.rank_by)


def _plan(
    setup: Setup,
    players: tuple[PlayerSpec, ...],
    tables: Sequence[Pairing],
    games: int,
    luck_adjusted: bool,
) -> Plan:
    if luck_adjusted and not traits_of(setup.game).has_estimate:
        raise UsageError(
            f"{setup.name} has no estimate() of the final scores, so its luck cannot be measured. "
            "Its author can add one, with plugin API 3."
        )
    settled = setup.name, setup.game, players, setup.options, setup.seed, len(setup.players)
    plan = Plan(*settled, tuple(tables), games, _rival_teams(setup))
    return replace(plan, luck_adjusted=luck_adjusted, low_wins=setup.low_wins)


def _rival_teams(setup: Setup) -> Teams:
    """A single team has nobody to swap with, so its seats rotate as in a game with no teams."""
    teams = setup.teams or ()
    return teams if len(teams) > 1 else ()


def choose_tables(players: int, seats: int, count: int | None, seed: str) -> list[Pairing]:
    """`count` tables, or all. None is repeated until all have been used."""
    possible = comb(players, seats)
    count = possible if count is None else count
    if count > MAX_TABLES:
        raise UsageError(
            f"That makes {count:,} tables, and a tournament has at most {MAX_TABLES:,}. "
            "Play fewer with --tables."
        )
    whole_sets, rest = divmod(count, possible)
    order = shuffled(range(players), seed, "tables")
    some = _even_out(_pick_greedily(players, seats, rest), players)
    return [table for _ in range(whole_sets) for table in combinations(range(players), seats)] + [
        tuple(sorted(order[player] for player in table)) for table in some
    ]


def _pick_greedily(players: int, seats: int, count: int) -> list[Pairing]:
    """Seat who has played least. Of those, prefer who links the field up, and then a stranger."""
    played = [0] * players
    circle = list(range(players))  # players linked by a chain of meetings share a number
    met: Counter[tuple[int, ...]] = Counter()
    chosen: dict[Pairing, None] = {}
    spares = combinations(range(players), seats)
    queue = list(range(players))

    def claim(player: int) -> tuple[int, bool, int]:
        linked = any(circle[player] == circle[other] for other in seated)
        return played[player], linked, sum(met[player, other] for other in seated)

    while len(chosen) < count:
        seated: list[int] = []
        while len(seated) < seats:
            seated.append(min(queue[:_CONSIDERED], key=claim))
            queue.remove(seated[-1])
        table = tuple(sorted(seated))
        while table in chosen:
            table = next(spares)
        chosen[table] = None
        met.update(permutations(table, 2))
        for player in table:
            played[player] += 1
        if len(joined := {circle[player] for player in table}) > 1:
            circle = [circle[table[0]] if number in joined else number for number in circle]
        queue = sorted(queue + seated, key=played.__getitem__)
    return list(chosen)


def _even_out(tables: list[Pairing], players: int) -> list[Pairing]:
    """Hand seats from the busiest player to the idlest, until they differ by one at most.

    The busiest has more tables without the idlest than the reverse, so one swap is always new.
    """
    played = Counter(player for table in tables for player in table)
    taken = set(tables)
    while True:
        idle, busy = (pick(range(players), key=played.__getitem__) for pick in (min, max))
        if played[busy] - played[idle] <= 1:
            return tables
        for index, table in enumerate(tables):
            if busy in table and idle not in table:
                swapped = tuple(sorted({*table, idle} - {busy}))
                if swapped not in taken:
                    tables[index] = swapped
                    taken ^= {table, swapped}
                    played.update({idle: 1, busy: -1})
                    break
