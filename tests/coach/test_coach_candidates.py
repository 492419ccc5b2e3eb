"""The table of candidates, a hint on one's own move, every move, and fair questions."""

import pytest
from coach_games import bots_record, prizes, prizes_record, save

from gamehost import Hint
from gamehost.coach.candidates import candidates
from gamehost.coach.drills import Drill
from gamehost.coach.generated import is_clear
from gamehost.coach.grading import rate
from gamehost.registry.catalog import find_game
from gamehost.terminal.coach.verdicts import move_notes
from gamehost.terminal.model.advice import candidate_lines, hint_words
from gamehost.testing import ScreenDriver
from support.commands import gamehost, json_lines

SIZES = {f"bet {size}": 5 - abs(size - 5) / 100 for size in range(1, 11)}
BETTING = Hint(
    sorted({**SIZES, "bet 11": 1, "check": 3}.items(), key=lambda pair: -pair[1]),
    "profit",
    "Bet $5.",
    noise=0.1,
    unit="dollars",
    mix={"bet 5": 0.5, "bet 10": 0.25, "check": 0.25},
    words={f"bet {size}": f"bet ${size}" for size in range(1, 12)},
)


def test_sizes_of_one_worth_are_one_row_with_their_mix():
    assert candidate_lines(BETTING, "check")[:3] == [
        "bet $1 to $10: value $5, loss $0, played 75%.",
        "check (yours): value $3, loss $2, played 25%.",
        "bet $11: value $1, loss $4, played 0%.",
    ]
    assert "bet $1 (yours): value $4.96, loss $0.04" in candidate_lines(BETTING, "bet 1")[1]
    assert hint_words(BETTING) == "Hint: Bet $5. About as good: bet $1 to $10."


def test_places_are_no_sizes_and_moves_with_the_same_words_are_one():
    moves = [(move, 1) for move in ("reroll 1", "reroll 2", "reroll 3", "reroll 1 2")]
    hint = Hint(moves, "points", words={"reroll 1": "keep 5", "reroll 3": "keep 5"})
    assert [row.words for row in candidates(hint)] == ["keep 5", "reroll 2", "reroll 1 2"]


def test_ones_own_move_is_listed_however_bad():
    hint = Hint([(letter, -place) for place, letter in enumerate("abcdefghij")], "points")
    rows = candidate_lines(hint, "i", plain=False)
    assert [row.split()[2] for row in rows[1:8]] == list("abcdefi") and rows[8] == ""


def test_sizes_do_not_crowd_out_a_call_or_a_fold():
    moves = [(f"raise {size}", size) for size in range(10, 0, -1)] + [("call", 0), ("fold", -5)]
    listed = [line.partition(":")[0] for line in candidate_lines(Hint(moves, "profit"), None)]
    assert listed[5:] == ["raise 5", "call", "fold", "Value"]


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("bet 5", "Yours is the best."),
        ("bet 2", "Yours, bet $2, is about as good as the best."),
        ("check", "Yours, check, is $2 worse."),
    ],
)
def test_a_hint_judges_the_marked_move(marked, words):
    assert hint_words(BETTING, marked) == f"Hint: Bet $5. {words}"


def test_a_choice_of_no_consequence_and_a_chance_are_said_as_such():
    assert hint_words(Hint([("yes", 0), ("no", 0)], "profit")) == "Hint: it makes no difference."
    hint = Hint([("a", 0.3), ("b", 0.29)], "chance of winning the hand", unit="hands")
    notes = move_notes(rate(hint, 1, "b"), "mistake", "You played")
    assert notes.lines[0].plain == "Mistake: gave 1% less chance of winning the hand"


def test_the_move_under_the_cursor_is_judged_and_listed():
    with ScreenDriver("yatz", rig=[5, 5, 3, 2, 2] * 3) as screen:
        screen.type(":reroll 1 2 3 4 5\n" * 2)
        while "▸ 5 Fives" not in screen.text:
            screen.press("down")
        assert "fives" in screen.press("i").partition("Hint:")[2].lower()
        (own,) = [row for row in screen.press("i").splitlines() if "(yours)" in row]
        assert "fives" in own
        screen.press("enter", "enter")
        assert screen.moves[-1] == "score twos"


def test_plain_mode_judges_a_move_and_lists_candidates(tmp_path):
    typed = "hint iron\nCandidates TIN\nhint lead\n"
    shown = gamehost("play", "prizes", stdin=typed, env=prizes(tmp_path)).stdout
    assert "Take the gold. Yours, iron, is 4 coins worse." in shown
    assert "tin (yours): value 0, loss 10." in shown and "'lead' is no move" in shown


def test_a_review_steps_through_all_moves_with_their_candidates(tmp_path):
    path, env = save(tmp_path, "a", prizes_record("gold silver gold")), prizes(tmp_path)
    shown = gamehost("review", path, "--browse", stdin="all\n\ncandidates\n\n", env=env).stdout
    first, second, _ = shown.split("Prizes, review. ")[2:]
    assert "The best move!" in first and "silver (yours): value 9, loss 1." in second
    assert second.count("A good move!") == second.count("Round: 2") == 1


def test_each_move_is_a_json_line_and_the_costliest_show_their_position(tmp_path):
    picky = "\nPrizes.adviser = lambda turn: None if turn.view['round'] == 3 else advise(turn)"
    path = save(tmp_path, "a", prizes_record("gold gold gold tin gold iron", ("Bo", "Ann")))
    env = prizes(tmp_path, picky)
    lines = json_lines(gamehost("review", path, "--player", "Ann", "--moves", env=env).stdout)
    assert lines[1] == {
        **{"record": str(path), "move_number": 4, "seat": 1, "view": {"round": 2, "last": "gold"}},
        **{"played": "tin", "best": "gold", "loss": 10, "grade": "blunder", "theme": "junk"},
    }
    assert [line["grade"] for line in lines] == ["best", "blunder", None]
    assert "Round: 2. Last: gold" in gamehost("review", path, "--player", "Ann", env=env).stdout


@pytest.mark.parametrize(("second", "is_fair"), [(0.145, False), (0.13, False), (0.1, True)])
def test_a_close_question_is_not_asked(second, is_fair):
    hint = Hint([("a", 0.15), ("b", second), ("c", 0)], "chance", noise=0.012)
    assert is_clear(hint, scale=0.1) == is_fair


@pytest.mark.parametrize(("second", "is_fair"), [(108.4, False), (107.1, True)])
def test_an_exact_advisers_near_tie_is_not_asked_either(second, is_fair):
    hint = Hint([("a", 108.6), ("b", second), ("c", 89.4)], "total")
    assert is_clear(hint, scale=7) == is_fair


def test_a_miss_is_followed_by_its_theme_in_another_position(home):
    save(home / "games", "a", bots_record("yatz", ["random"], "s"))
    gamehost("review")
    drill, asked = Drill(*find_game("yatz")), []
    for _ in range(6):
        asked.append(drill.next_question())
        drill.answer(asked[-1], is_right=False)
    assert len({each.source for each in asked}) == 6
    assert len({each.hint.theme for each in asked}) == 1
    assert Drill(*find_game("yatz")).next_question().source == asked[0].source
