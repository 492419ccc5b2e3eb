"""Where a `guest` may sit."""

import pytest

from gamehost.core.errors import UsageError
from gamehost.registry.catalog import find_game
from gamehost.registry.player_specs import parse_player, seat_players


def seated(person, *players):
    name, game = find_game("poker")
    named = [parse_player(text, name, game) for text in players]
    return [(p.name, p.kind, p.source) for p in seat_players(name, game, named, person)]


def test_a_guest_joins_a_human_or_takes_seat_0_of_a_hosted_table():
    assert seated("human", "Bo=Guest") == [("human",) * 3, ("Bo", "human", "guest")]
    assert seated("guest", "casual") == [("guest", "human", "guest"), ("casual", "bot", "casual")]
    assert seated("guest", "casual", "guest")[1] == ("guest", "human", "guest")


@pytest.mark.parametrize(
    ("person", "player", "words"),
    [
        ("guest", "human", "only in `gamehost play`. Use 'guest' here"),
        ("client", "guest", "only in `gamehost play` or `gamehost host`. Use 'client' here"),
        (None, "guest", "Only bots"),
    ],
)
def test_others_are_told_where_they_can_play(person, player, words):
    with pytest.raises(UsageError, match=words):
        seated(person, player)


def test_a_games_own_bot_of_that_name_keeps_it():
    class Inn(find_game("poker")[1]):
        bots = {"Guest": lambda turn: turn.legal[0]}

    assert parse_player("guest", "inn", Inn).kind == "bot"
