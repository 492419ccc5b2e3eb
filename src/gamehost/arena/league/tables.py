"""A league's tables, which keep their deals and their games when the field changes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from hashlib import blake2b

from msgspec.structs import replace

from gamehost.arena.pairings import Pairing
from gamehost.arena.plan import Plan, shuffled
from gamehost.core.jsonline import json_line


def keep_tables(plan: Plan, earlier: Iterable[list[str]]) -> Plan:
    """With --tables: the `earlier` ones whose players are all still here, and more for the rest.

    A newcomer gets as many tables as the others have on average, with those who have fewest.
    """
    number = {player.name: index for index, player in enumerate(plan.players)}
    tables = [
        tuple(sorted(number[name] for name in names))
        for names in earlier
        if all(name in number for name in names)
    ]
    if not tables:
        return plan
    played = Counter(player for table in tables for player in table)
    share = round(played.total() / len(played))
    order = shuffled(range(len(plan.players)), plan.seed, "late tables")
    for newcomer in [player for player in order if not played[player]]:
        met: Counter[int] = Counter()
        while played[newcomer] < share:
            others = [player for player in order if player != newcomer]
            others.sort(key=lambda player: (met[player], played[player]))
            table = tuple(sorted([newcomer, *others[: plan.sides - 1]]))
            tables.append(table)
            played.update(table)
            met.update(table)
    return replace(plan, tables=tuple(tables))


def keyed_tables(
    plan: Plan, versions: Mapping[str, int]
) -> tuple[tuple[Pairing, ...], tuple[str, ...]]:
    """The tables, and for each a key that depends only on who sits there, in which version."""
    identities = [(p.name, versions.get(p.name, p.source)) for p in plan.players]
    tables: list[Pairing] = []
    keys = []
    repeats: Counter[Pairing] = Counter()
    for unordered in plan.tables:
        table = tuple(sorted(unordered, key=lambda player: plan.players[player].name))
        repeats[table] += 1
        seated = json_line([repeats[table], [identities[player] for player in table]])
        tables.append(table)
        keys.append(blake2b(seated, digest_size=6).hexdigest())
    return tuple(tables), tuple(keys)
