"""What API 2 adds, and that a game of API 1 may mean something else by the same names."""

import pickle
import random

import msgspec
import pytest

import gamehost
from gamehost import Game
from gamehost.core.outcome import judge, winners, winning_sides
from gamehost.core.parts import default_bot_of
from gamehost.registry.catalog import bot_names
from support.commands import gamehost as command


class Dice(Game):
    """Each of four seats rolls twice, from a stream that the game holds."""

    api_version = 2
    min_players = max_players = 4
    perfect_information = True

    def setup(self):
        self.cup, self.points, self.rolls = self.luck.stream("cup"), [0] * 4, 0

    def legal(self):
        return ["roll"]

    def play(self, move):
        self.points[self.turn] += self.cup.roll(1, sides=10**6)[0]
        self.rolls += 1
        self.turn = self.rolls % 4 if self.rolls < 8 else None

    def view(self, seat):
        return {"points": self.points.copy()}

    def scores(self):
        return self.points

    def teams(self):
        return [[0, 2], [1, 3]]


class OwnTeams:
    def teams(self):
        return "red and blue"


class OldDice(Game, OwnTeams):
    min_players = max_players = 4
    perfect_information = True
    setup, legal, play, view, scores = Dice.setup, Dice.legal, Dice.play, Dice.view, Dice.scores


def turns_of(game, seed, seats=4):
    turns = []

    def keeper(turn):
        turns.append(turn)
        return turn.legal[0]

    return turns, gamehost.run(game, [keeper] * seats, seed=seed)


def test_partners_share_their_sides_rank():
    outcome = judge([9, 5, 0, 5], [None] * 4, "finished", ((0, 2), (1, 3)))
    assert (outcome.ranks, winners(outcome), winning_sides(outcome)) == ([3, 1, 3, 1], [1, 3], 1)
    assert winning_sides(judge([9, 5, 1, 5], [None] * 4, "finished", ((0, 2), (1, 3)))) == 2


def test_bots_and_the_outcome_know_the_teams():
    turns, outcome = turns_of(Dice, 1)
    assert turns[0].teams == outcome.teams == ((0, 2), (1, 3))
    a, b, c, d = outcome.scores
    assert outcome.ranks == ([1, 3, 1, 3] if a + c > b + d else [3, 1, 3, 1])


def test_a_game_of_api_1_keeps_its_own_meanings():
    turns, outcome = turns_of(OldDice, 1)
    assert (turns[0].teams, sorted(outcome.ranks)) == (None, [1, 2, 3, 4])
    assert OldDice.teams(None) == "red and blue"
    assert (bot_names("old", OldDice), default_bot_of(OldDice)) == (["random"], "random")


def test_search_is_the_default_opponent_unless_another_is_named():
    class Easy(Dice):
        default_bot = "random"

    assert (default_bot_of(Dice), default_bot_of(Easy)) == ("search", "random")


def test_an_open_game_is_imagined_as_it_was_with_new_luck_and_no_seed():
    turns, _ = turns_of(Dice, "the real seed")
    real_roll = turns[3].view["points"][2]
    rolls = set()
    for _ in range(5):
        table = turns[2].imagine()
        assert (table.turn, table.view(2)) == (2, turns[2].view)
        assert b"the real seed" not in pickle.dumps(table)
        table.play("roll")
        rolls.add(table.scores()[2])
    assert len(rolls - {real_roll}) == 5


def test_imagine_is_given_the_events_since_the_round_began_even_on_a_kept_turn():
    given = []

    class Rounds(Dice):
        perfect_information = False
        round_event = "round"

        def play(self, move):
            super().play(move)
            self.announce({"type": "round" if self.rolls == 3 else "roll", "number": self.rolls})
            self.announce({"type": "secret"}, to=3)

        def imagine(self, seat, view, events):
            given.append([event["number"] for event in events])

    turns, _ = turns_of(Rounds, 1)
    for turn in turns[2], turns[6], turns[2]:
        turn.imagine()
    assert given == [[1, 2], [3, 4, 5, 6], [1, 2]]


def test_a_step_loop_is_told_what_a_client_would_be():
    table = gamehost.new("yatz", seed=1, rig=[6, 6, 6, 6, 6])
    table.events(0)
    assert table.hint().moves[0][0] == table.ask("expert") == "score yatz"
    twin = table.copy()
    twin.play("score chance")
    assert twin.ask("casual") in twin.legal
    assert table.ask("EXPERT") == "score yatz"
    with pytest.raises(gamehost.GamehostError, match="has no bot 'wizard'"):
        table.ask("wizard")


def test_a_step_loops_advice_does_not_depend_on_the_other_hand():
    def advice(other_hand):
        rig = ["Ah", "Kh", "9h", "4h", "2c"]
        dealt = [*rig, *other_hand.split()]
        table = gamehost.new("poker", seed=1, rig=dealt, options={"dealer": 1})
        assert sorted(table.view(0)["hand"]) == sorted(rig)
        return table.hint(), table.ask("expert")

    assert advice("As Ad Ac Ks Kd") == advice("2d 3s 5c 7d 8s")


def test_a_record_gives_each_turn_as_its_player_had_it(tmp_path):
    chance, table, expected = random.Random(1), gamehost.new("yatz", seed=7), []
    while table.turn is not None:
        seen = table.view(0), table.events(0), table.legal
        expected.append((*seen, table.play(chance.choice(table.legal))))
    path = tmp_path / "game.jsonl"
    moves = "".join(f'{{"move":"{each[-1]}"}}\n' for each in expected)
    assert command("serve", "yatz", "--seed=7", "--record", path, stdin=moves).returncode == 0
    record = gamehost.open_record(path)
    assert (record.game, record.players) == ("yatz", ("client",))
    assert [(t.view, t.events, t.legal, move) for t, move in record.turns()] == expected


def test_a_turn_can_be_given_other_events():
    turns, _ = turns_of("yatz", 1, seats=1)
    assert turns[0].events
    assert msgspec.structs.replace(turns[0], events=[]).events == []
