"""Each check, proved on a game with just that fault, and on honest games with none."""

import pytest

import faulty_games
import gamehost
import honest_games
import test_api_2_checks
import test_named_causes
from gamehost.check.report import CHECKS
from gamehost.testing import CheckFailed, check
from in_process import report_on

# The game, the one check that it must fail, and words that must be in the message.
FAULTS = [
    ("RefusesListedMove", "rules", "Not now."),
    ("RefusesRareMove", "rules", "KeyError: 'wait 57' (in faulty_games.py, line"),
    ("FailsAtOneSize", "rules", "IndexError"),
    ("RepeatsMove", "rules", "'keep' more than once"),
    ("ListsNumbers", "rules", "one line of text"),
    ("ListsNothing", "rules", "no legal move"),
    ("MiscountsScores", "rules", "one finite score a seat"),
    ("HidesScores", "rules", "hides its scores() method"),
    ("DrawsFromTuple", "rules", "'pop' (in faulty_games.py, line"),
    ("EndsProcess", "rules", "status 7"),
    ("NeverEnds", "ending", "not over after 100,000"),
    ("ViewHoldsObject", "json", "not JSON"),
    ("ViewHoldsSet", "json", "view['extra'] is of type set"),
    ("ViewHasNumberKeys", "json", "has the key 0"),
    ("ViewHoldsNan", "json", "view['extra'][0] is nan"),
    ("EventHoldsBytes", "json", "'swap' event['mark'] is of type bytes"),
    ("EventHasNoType", "json", 'with a "type"'),
    ("ViewAliases", "aliasing", "view['extra']['log'] is the game's own"),
    ("ViewCopiesShallowly", "aliasing", "view['extra'][0] is the game's own"),
    ("EventAliases", "aliasing", "'hand' event['cards'] is the game's own"),
    ("ViewMisfits", "types", "$.hand[0]"),
    ("EventUndeclared", "types", "'type': 'show'"),
    ("UsesRandom", "luck", "self.luck"),
    ("SeedsRandom", "luck", "uses the random module"),
    ("UsesClock", "luck", "view['extra']"),
    ("LuckAtImport", "luck", "In another process"),
    ("StateOnClass", "luck", "never on the class"),
    ("MovesInSetOrder", "hash-order", "legal is"),
    ("DeckInSetOrder", "hash-order", "PYTHONHASHSEED"),
    ("RefusalCostsPoint", "refusals", "view['points']"),
    ("RefusalSpendsLuck", "refusals", "'nonsense' was typed in place of move"),
    ("InterpretRaises", "refusals", "ValueError"),
    ("CannotBeCopied", "copy", "generator"),
    ("CopyShares", "copy", "on a copy"),
    ("CanonicalMoveRefused", "record", "does not replay"),
    ("OptionsSettleTwice", "record", "scores"),
    ("ShowsHands", "secrets", "no event tells that seat"),
    ("ShowsNeighbourLate", "secrets", "view['extra']"),
    ("ShowsDeck", "secrets", "view['extra']"),
    ("ShowsWhoLeads", "secrets", "view['extra']"),
    ("MovesNameHiddenCard", "secrets", "legal is"),
    ("AnnouncesHands", "secrets", "announced every time"),
    ("AnnouncesSwapsToNeighbour", "secrets", "announced every time"),
    ("ImaginesWrongly", "imagine", "view['hand']"),
    ("ScreenRaisesLate", "screen", "IndexError"),
    ("ScreenRaisesWhenNarrow", "screen", "ZeroDivisionError"),
    ("KeyRaises", "screen", "KeyError: 'nothing'"),
    ("BotCheats", "bots", "'peek' is not a move now"),
    ("BotRaises", "bots", "KeyError: 'nothing'"),
    ("BotIsMissing", "bots", "no_such_module"),
    ("DefaultBotIsMissing", "bots", "no bot 'wizard'"),
    ("HintIsIllegal", "bots", "A hint offers 'peek'"),
]
HONEST = [
    game
    for game in vars(honest_games).values()
    if isinstance(game, type) and issubclass(game, gamehost.Game)
    if game.__module__ == "honest_games"
]


def failures(game, **arguments):
    with pytest.raises(CheckFailed) as failed:
        check(game, **{"games": 8, **arguments})
    return failed.value.report.failures


@pytest.mark.slow
@pytest.mark.parametrize(("name", "expected", "words"), FAULTS, ids=[f[0] for f in FAULTS])
def test_a_fault_fails_its_own_check_and_no_other(name, expected, words):
    game, games = getattr(faulty_games, name), 1 if name == "NeverEnds" else 8
    needs_processes = name == "EndsProcess" or expected in ("luck", "hash-order")
    [failure] = failures(game) if needs_processes else report_on(game, games=games).failures
    assert failure.check == expected
    assert words in failure.message


def test_every_check_has_a_faulty_game():
    proved = {
        expected
        for _, expected, _ in [*FAULTS, *test_api_2_checks.FAULTS, *test_named_causes.FAULTS]
    }
    assert set(CHECKS) - proved == {"old-records", "encoding", "engine"}  # tested elsewhere


@pytest.mark.slow
def test_a_view_that_changes_the_game_spoils_the_record():
    assert "record" in [failure.check for failure in failures(faulty_games.ViewChangesGame)]


@pytest.mark.slow
@pytest.mark.parametrize("game", [faulty_games.Hangs, faulty_games.HangsInC])
def test_a_call_that_hangs_is_reported_with_its_move(game):
    [failure] = failures(game, move_time=5)
    assert "had not returned after 5 seconds" in failure.message
    assert failure.moves[-1] == "swap"
    assert "swap" not in failure.moves[:-1]


@pytest.mark.slow
@pytest.mark.parametrize("game", HONEST)
def test_an_honest_game_passes(game):
    report = report_on(game, games=1 if issubclass(game, faulty_games.NeverEnds) else 20)
    assert report.failures == []
    assert {"rules", "luck", "record"} <= set(report.passed)
    assert ("secrets" in report.passed) != issubclass(game, faulty_games.NeverEnds)


@pytest.mark.slow
def test_an_honest_game_passes_in_other_processes_without_a_note():
    report = check(faulty_games.Honest)
    assert {"hash-order", "secrets"} <= set(report.passed)
    assert report.notes == []


def test_a_secret_that_is_mostly_announced_as_it_is_drawn_is_a_note():
    [note] = report_on(faulty_games.ShowsTheNextHands, games=20).notes
    assert "mostly announced" in note


def test_a_secret_that_the_next_move_announces_is_a_note_unless_that_is_the_showdown():
    [note] = report_on(faulty_games.MovesAnnounceHands, games=20).notes
    assert "first moves after it is drawn" in note


def test_a_clue_that_no_event_gives_is_a_note():
    _never_solved, note = report_on(honest_games.Mastermind, games=5).notes
    assert "view['clues']" in note


@pytest.mark.slow
@pytest.mark.parametrize("name", ["RefusesListedMove", "RefusesRareMove", "InterpretRaises"])
def test_the_printed_recipe_comes_to_the_fault(name):
    game = getattr(faulty_games, name)
    with pytest.raises(CheckFailed) as failed:
        check(game, games=8)
    recipe = [line[4:] for line in str(failed.value).splitlines() if line.startswith("    ")]
    with pytest.raises(gamehost.GamehostError) as raised:
        exec("\n".join(recipe), {"gamehost": gamehost, name: game})
    assert str(raised.value) == failed.value.report.failures[0].message


@pytest.mark.slow
def test_a_screen_failure_has_only_the_moves_that_lead_to_it():
    [failure] = failures(faulty_games.ScreenRaisesLate, seats=2)
    assert len(failure.moves) == 4  # two rounds


@pytest.mark.slow
def test_a_leak_is_where_its_seed_and_moves_say():
    [failure] = failures(faulty_games.ShowsNeighbourLate)
    table = gamehost.new(faulty_games.ShowsNeighbourLate, seats=failure.seats, seed=failure.seed)
    for move in failure.moves:
        table.play(move)
    card = failure.message.split("'")[1]
    assert any(card in table.view(seat)["extra"] for seat in range(table.seats))


def test_every_table_size_is_played_that_the_game_takes():
    report = report_on(honest_games.EvenTables, games=3)
    assert (report.seats, report.games) == ([2, 4], 6)
    assert report.notes == ["The game refuses a table of 3: It needs an even number of players."]


def test_a_class_that_cannot_be_imported_is_checked_in_this_process():
    class Local(faulty_games.ViewAliases):
        pass

    with pytest.raises(CheckFailed) as failed:
        check(Local, games=1)
    assert [failure.check for failure in failed.value.report.failures] == ["aliasing"]
    assert "cannot import" in failed.value.report.skipped["hash-order"]
