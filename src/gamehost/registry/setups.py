"""From a command's arguments to a game's setup."""

from collections.abc import Sequence

from gamehost.core.options import parse_assignments
from gamehost.core.setup import Setup, settle_setup
from gamehost.core.text import valid_text
from gamehost.registry.catalog import find_game
from gamehost.registry.player_specs import Person, parse_player, seat_players


def setup_from_arguments(
    game_name: str,
    players: Sequence[str] | None,
    person: Person | None,
    *,
    seats: int | None,
    options: Sequence[str] | None,
    seed: str | None,
    rig: str | None = None,
) -> Setup:
    name, game = find_game(game_name)
    named = [parse_player(text, name, game) for text in players or ()]
    seated = seat_players(name, game, named, person, seats)
    values = parse_assignments(game.Options, options or ())
    return settle_setup(name, game, seated, values, seed, parse_rig(rig))


def parse_rig(text: str | None) -> tuple[str | int, ...]:
    return tuple(valid_text(text or "").replace(",", " ").split())
