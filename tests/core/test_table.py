"""Properties that hold for every bundled game, under seeded random play."""

import random

import pytest

import gamehost
from support.commands import GAMES
from support.tables import refusal, snapshot

SHORT = {"commerce": {"hands": 3}, "poker": {"hands": 6, "offer_every": 2, "bankroll": 60}}


def random_positions(game, seed):
    chance = random.Random(seed)
    table = gamehost.new(game, seed=seed, options=SHORT.get(game))
    while table.turn is not None:
        yield table
        table.play(chance.choice(table.legal))


@pytest.mark.parametrize("game", GAMES)
def test_every_listed_move_is_accepted_and_every_other_refused(game):
    elsewhere = {
        move for seed in range(9) for t in random_positions(game, seed) for move in t.legal
    }
    others = sorted(elsewhere)
    chance = random.Random(0)
    for table in random_positions(game, 0):
        before = snapshot(table)
        assert len(set(table.legal)) == len(table.legal)
        for move in table.legal:
            assert table.copy().play(move) == move
        allowed = {frozenset(move.split()) for move in table.legal if move.startswith("draw")}
        for move in [*chance.sample(others, 40), "", "\0", "x" * 5000]:
            if move not in table.legal and frozenset(move.split()) not in allowed:
                assert refusal(table, move)
        assert snapshot(table) == before
    assert refusal(table, others[0]) == "The game is over."


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_has_the_same_luck_to_come(game):
    table = gamehost.new(game, seed=3, options=SHORT.get(game))
    table.play(table.legal[-1])
    twin = table.copy()
    for each in (table, twin):
        while each.turn is not None:
            each.play(each.legal[-1])
    assert (snapshot(twin), twin.events(0)) == (snapshot(table), table.events(0))


@pytest.mark.parametrize(
    ("game", "opening"), [("commerce", "dealt"), ("poker", "dealt"), ("yatz", "roll")]
)
def test_the_deals_do_not_depend_on_the_play(game, opening):
    def deals(bot):
        heard = []

        def listener(turn):
            heard.extend(event for event in turn.events if event["type"] == opening)
            return bot(turn)

        options = {"bankroll": 10**6, "hands": 8} if game == "poker" else None
        gamehost.run(
            game,
            [listener] + ["random"] * (2 if game == "commerce" else 1),
            seed=5,
            options=options,
        )
        return heard[:5]

    passive = deals(lambda turn: turn.legal[0])
    assert len(passive) == 5
    assert deals(lambda turn: turn.legal[-1]) == passive


@pytest.mark.parametrize("game", GAMES)
def test_casual_beats_random(game):
    players = ["casual"] + ["random"] * (2 if game == "commerce" else 1)
    ranks = [gamehost.run(game, players, seed=seed).ranks[0] for seed in range(20)]
    assert ranks.count(1) >= 17


def test_a_bots_own_exception_reaches_a_python_caller():
    with pytest.raises(ZeroDivisionError):
        gamehost.run("yatz", [lambda turn: 1 / 0])
    with pytest.raises(gamehost.IllegalMove, match="A move is text, not NoneType"):
        gamehost.run("yatz", [lambda turn: None])


def test_a_game_among_bots_stops_at_the_move_limit():
    moves = []

    def never_knocks(turn):
        moves.append(turn.legal[-1])
        return moves[-1]

    outcome = gamehost.run("commerce", [never_knocks] * 3, options={"max_swaps": 0})
    assert (outcome.reason, outcome.ranks, len(moves)) == ("move_limit", [1, 1, 1], 100_000)
