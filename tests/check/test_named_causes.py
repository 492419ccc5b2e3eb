"""Mistakes planted in Hearts, and in the members of API 3: each is blamed on its cause."""

import time

import pytest

import gamehost
from api_2_games import Race
from gamehost.check.checks.suspicions import declaration_notes
from gamehost.check.checks.variants import variant_notes
from gamehost_hearts import Hearts
from gamehost_yatz import Yatz
from in_process import report_on


class OneHand(Hearts):
    bots, playout_bot = {}, None

    class Options(Hearts.Options):
        target: int = 1


class TwoHands(OneHand):
    class Options(Hearts.Options):
        target: int = 27


class AnnouncesPasses(OneHand):
    def announce(self, event, to=None):
        super().announce(event, None if event["type"] == "pass" else to)

    def imagine(self, seat, view, events):
        own = [event for event in events if event["type"] != "pass" or event["seat"] == seat]
        super().imagine(seat, view, own)


class ForgetsSealedPasses(OneHand):
    def imagine(self, seat, view, events):
        super().imagine(seat, view, events)
        for hand, passed in zip(self.hands, self.passed, strict=False):
            hand += passed
            passed.clear()


class LosesSealedPasses(OneHand):
    def imagine(self, seat, view, events):
        super().imagine(seat, view, events)
        if len(self.passed) == 3:
            self.passed[0].clear()


class AnnouncesPassesAtOnce(OneHand):
    """The last pass is told to all in the very move in which one seat is told that it has it."""

    imagine = gamehost.Game.imagine

    def announce(self, event, to=None):
        if event["type"] == "pass" and event["seat"] == 3:
            super().announce({"type": "shout", "cards": list(event["cards"])})
        super().announce(event, to)


class CrashesOnTheMoon(OneHand):
    imagine = gamehost.Game.imagine

    def announce(self, event, to=None):
        assert event["type"] != "shoot_the_moon", "the moon"


class ShowsPasses(OneHand):
    def view(self, seat):
        return {**super().view(seat), "passed": [cards.copy() for cards in self.passed]}


class MisspellsRoundEvent(TwoHands):
    round_event = "dael"


class ForgetsAFlag(OneHand):
    def imagine(self, seat, view, events):
        super().imagine(seat, view, events)
        self.hearts_broken = False


class Estimated(Race):
    api_version = 3
    low_wins = False
    bots = {"runner": lambda turn: "run"}
    playout_bot = "runner"

    def estimate(self):
        return [place + 1.75 * (12 - self.moves) for place in self.places]


def estimated(**members):
    return type("Variant", (Estimated,), members)


def costly_estimate(self):
    self.places[0] += self.turn == 1 and self.places[0] < 9
    return [0, 0]


HEARTS_FAULTS = [
    (ForgetsSealedPasses, "imagine", "view['hand'] has 16 items, and in real games at most 13"),
    (LosesSealedPasses, "imagine", "fail when played on, and real ones do not"),
    (ShowsPasses, "secrets", "view['passed'] shows"),
    (MisspellsRoundEvent, "members", "no event has that type. Did you mean 'deal'?"),
    (ForgetsAFlag, "imagine", "and in the real game it is ('play "),
]
FAULTS = [
    (estimated(low_wins="yes"), "members", "True or False"),
    (estimated(playout_bot="sprinter"), "members", "must name a quick bot"),
    (estimated(estimate=lambda self: [0]), "estimate", "one finite estimate a seat"),
    (estimated(estimate=lambda self: [1, 1]), "estimate", "At the end estimate() is [1, 1]"),
    (estimated(estimate=lambda self: self.luck.stream("e").roll(2)), "estimate", "draws luck"),
    (estimated(estimate=costly_estimate), "estimate", "must change nothing"),
    (estimated(die=lambda self: self.luck.stream("d").roll(1)[0]), "estimate", "opened twice"),
]


@pytest.mark.parametrize(
    ("game", "expected", "words"),
    [*FAULTS, *(pytest.param(*fault, marks=pytest.mark.slow) for fault in HEARTS_FAULTS)],
)
def test_a_fault_fails_its_own_check_and_no_other(game, expected, words):
    [failure] = report_on(game, games=5 if game is ForgetsAFlag else 2).failures
    assert failure.check == expected
    assert words in failure.message


def test_a_fault_that_needs_no_move_lists_none():
    [failure] = report_on(estimated(playout_bot="sprinter"), games=1).failures
    assert failure.moves == []


def test_a_playout_bot_must_be_able_to_join_a_game_that_has_begun():
    class Counter:
        def __call__(self, turn):
            self.started = getattr(self, "started", 0 in turn.view["all"])
            return "run" if self.started else "fly"

    report = report_on(estimated(bots={"runner": Counter}), games=2)
    assert [failure.check for failure in report.failures] == ["members"]
    assert "playout_bot, runner, failed: 'fly' is not a move" in report.failures[0].message


@pytest.mark.slow
def test_more_games_find_a_rare_crash():
    assert report_on(CrashesOnTheMoon, games=2).failures == []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gamehost.check.suite.MOVES", 1)
        [failure] = report_on(CrashesOnTheMoon, games=None).failures
    assert (failure.check, len(failure.moves)) == ("rules", 56)
    table = gamehost.new(CrashesOnTheMoon, seed=failure.seed)
    with pytest.raises(gamehost.GamehostError, match="the moon"):
        [table.play(move) for move in failure.moves]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "words"),
    [
        (AnnouncesPasses, "A 'pass' event tells every seat of"),
        (AnnouncesPassesAtOnce, "A 'shout' event tells every seat of"),
        (estimated(round_event="lap"), "no event has that type"),
        (estimated(perfect_information=False), "playout_bot is never used"),
        (estimated(bots={"runner": lambda turn: time.sleep(0.002) or "run"}), "ms a move"),
        (estimated(api_version=2), "ignores `low_wins` and `playout_bot` and `estimate` unless"),
    ],
)
def test_an_oddity_is_a_note(game, words):
    report = report_on(game, games=1)
    assert report.failures == []
    assert [note for note in report.notes if words in note] == report.notes != []


def test_penalties_that_are_negated_as_well_get_a_note():
    game = estimated(low_wins=True, estimate=None, scores=lambda self: [-p for p in self.places])
    assert "No score is above 0" in report_on(game, games=2).notes[-1]


@pytest.mark.parametrize(
    ("game", "passed"),
    [pytest.param(OneHand, "imagine", marks=pytest.mark.slow), (Estimated, "estimate")],
)
def test_an_honest_game_passes_without_a_note(game, passed):
    report = report_on(game, games=2)
    assert (report.failures, report.notes) == ([], [])
    assert {passed, "members"} <= set(report.passed)


def test_a_variant_is_told_what_it_inherits():
    class Forced(Yatz):
        """Fill the slots in order."""

        def legal(self):
            return super().legal()[:1]

    class Renamed(Yatz):
        title = "Dice"

    class Finished(Forced):
        """Fill the slots in order."""

        api_version = 3
        bots, adviser, encoding, estimate = {"casual": Yatz.bots["casual"]}, None, None, None

    [note] = variant_notes(Forced)
    for part in ("`legal`", "`casual`", "`expert`", "adviser", "encoding", "text of the rules"):
        assert part in note
    assert [*variant_notes(Renamed), *declaration_notes(Renamed)] == []
    assert "Yatz's rules: the bot `casual`. " in next(variant_notes(Finished))
