"""What API 3 adds, and that an older game may mean something else by the same names."""

import pytest

import gamehost
from gamehost import Game
from gamehost.core.game import rules_text
from gamehost.core.parts import member_of
from gamehost.core.table import estimate_of


class Golf(Game):
    """Each seat takes as many strokes as it says."""

    api_version = 3
    min_players = max_players = 4
    low_wins = True

    def setup(self):
        self.strokes = [0] * 4

    def legal(self):
        return ["1", "2", "3", "9"]

    def play(self, move):
        self.strokes[self.turn] = int(move)
        self.turn = self.turn + 1 if self.turn < 3 else None

    def view(self, seat):
        return {"strokes": self.strokes.copy()}

    def scores(self):
        return self.strokes

    def estimate(self):
        return [strokes or 3.75 for strokes in self.strokes]


def outcome_of(game):
    return gamehost.run(game, [lambda turn: "2193"[turn.seat]] * 4)


def test_the_lowest_score_wins_and_is_not_negated():
    class Pairs(Golf):
        def teams(self):
            return [[0, 3], [1, 2]]

    assert (outcome_of(Golf).scores, outcome_of(Golf).ranks) == ([2, 1, 9, 3], [2, 1, 4, 3])
    assert outcome_of(Pairs).ranks == [1, 3, 3, 1]


def test_a_game_of_api_2_keeps_its_own_meanings():
    class Old(Golf):
        api_version = 2

    assert (outcome_of(Old).ranks, member_of(Old, "estimate")) == ([3, 4, 1, 2], None)


@pytest.mark.parametrize("name", ["yatz", "poker", "commerce"])
def test_a_released_subclass_of_a_bundled_game_keeps_its_text_and_its_members(name):
    parent = gamehost.api.named_game(name)[1]

    class Released(parent):
        """A summary."""

        low_wins = estimate = playout_bot = "its own"

    class Variant(parent):
        """All of its rules."""

        api_version = 3
        low_wins = True

    assert (rules_text(Released), rules_text(Variant)) == (rules_text(parent), "All of its rules.")
    assert not any(member_of(Released, name) for name in ("low_wins", "estimate", "playout_bot"))
    assert member_of(Variant, "low_wins")


def test_an_estimate_has_a_finite_number_for_each_seat():
    class Vague(Golf):
        def estimate(self):
            return [float("nan")] * 4

    table = gamehost.new(Golf)
    table.play("9")
    assert estimate_of(table) == [9, 3.75, 3.75, 3.75]
    with pytest.raises(gamehost.GamehostError, match="one finite estimate a seat"):
        estimate_of(gamehost.new(Vague))


def test_a_seeds_deal_never_changes():
    """Records store only the seed."""
    luck = gamehost.Luck(b"seed", None)
    free, bound = (
        luck.deal("abcdefgh", [3, 5]),
        luck.deal("abcdef", [2] * 3, barred=["ab", "b", ""]),
    )
    assert ["".join(hand) for hand in (*free, *bound)] == ["gad", "fbhec", "fd", "ea", "bc"]
