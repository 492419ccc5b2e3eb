"""The review on the table: on a real terminal, and in plain mode."""

import pytest
from coach_games import bots_record, prizes, prizes_record, save

from gamehost import Hint
from gamehost.coach.review import review_seat
from gamehost.records.playback import open_playback
from gamehost.terminal.coach.chart import chart_lines
from gamehost.terminal.coach.view import Chart
from gamehost.terminal.model.advice import hint_words
from gamehost.widgets.pieces import symbols
from support.commands import gamehost
from support.pty_console import CTRL_C, DOWN, ENTER, ESCAPE, LEFT, TAB, Console
from support.pty_games import moves_in, only_record


@pytest.mark.parametrize("columns", [80, 40])
def test_a_yatz_mistake_is_shown_whole_and_can_be_tried_again(home, columns):
    path = save(home / "games", "a", bots_record("yatz", ["casual"], "3"))
    worst, second, *_ = sorted(review_seat(open_playback(path), 0).errors(), key=lambda m: -m.loss)
    with Console("review", "--browse", columns=columns) as console:
        console.wait("Accuracy")
        assert all(words in console.text for words in ("248.7", "Your luck", "█", "Esc leave"))
        shown = console.press(DOWN, f"move {worst.number}")
        beside = " ".join(
            " ".join(row[51 if columns == 80 else 0 :] for row in shown.split("\n")).split()
        )
        assert worst.played_words in beside and worst.why in beside and "Chance" in shown
        assert console.press(TAB, "mark best").split("\n")[:15] != shown.split("\n")[:15]
        console.press(ENTER, f"move {second.number}")
        console.press(LEFT, f"move {worst.number}")
        assert worst.why[:12] not in console.press("a", "Find a")
        console.press(f":{worst.best}{ENTER}", "The best move!")
        assert "I hint" in console.press("p", "Esc end practice")
        console.press(ESCAPE, "The best move!")
        console.press(ESCAPE, "Accuracy")
        assert console.finish(ESCAPE) == 0 and console.is_restored
    assert only_record(home) == path


def test_cards_are_spelled_as_on_the_table_and_a_question_hides_no_log(home):
    bots = ["random", "casual", "casual"]
    path = save(home / "games", "a", bots_record("commerce", bots, "again", {"hands": 1}))
    swaps = [m for m in review_seat(open_playback(path), 0).errors() if m.played.startswith("swap")]
    worst = max(swaps, key=lambda move: move.loss)
    with Console("review", "--browse", columns=40) as console:
        console.wait("Accuracy")
        shown = console.press(DOWN, "lost")
        while f"move {worst.number}\n" not in shown:
            shown = console.press(ENTER, "lost")
        assert all(
            symbols(card) in shown.partition(" lost")[0][-30:] for card in worst.played.split()[1:]
        )
        asked = console.press("a", "Find a").split("\n")
        newest = console.press("l", "Enter go on").partition("Enter go on")[0].split()[-1]
        question = next(row for row, text in enumerate(asked) if "You played" in text)
        assert asked[question - 1].endswith(newest)


@pytest.mark.parametrize(
    ("best", "reason", "words"),
    [
        ("swap Kh Jd", "Swap Kh for Jd. It wins.", "Hint: Swap Kh for Jd. It wins."),
        ("bet 1", "Bet $10: it wins.", "Hint: bet 1. Bet $10: it wins."),
    ],
)
def test_a_hint_does_not_say_its_move_twice(best, reason, words):
    assert hint_words(Hint([(best, 1)], "worth", reason)) == words


def test_the_course_is_in_percent_where_the_losses_are(tmp_path):
    record = bots_record("commerce", ["random", "casual", "casual"], "again", {"hands": 1})
    shown = gamehost("review", save(tmp_path, "a", record), "--browse").stdout
    course = shown.partition("in chance of winning the hand: ")[2].splitlines()[0]
    assert all(value.endswith("%") for value in course.removesuffix(".").split(", "))


def test_a_loss_that_is_no_mistake_is_explained(tmp_path):
    path, env = save(tmp_path, "a", prizes_record("gold silver gold")), prizes(tmp_path)
    for flags in ([], ["--browse"]):
        shown = " ".join(gamehost("review", path, *flags, env=env).stdout.split())
        assert "That loss is no mistake" in shown


@pytest.mark.parametrize(("key", "status"), [(ESCAPE, 0), (CTRL_C, 130)])
def test_a_drill_that_is_stopped_gives_its_tally(key, status):
    with Console("play", "yatz", "--drill", columns=40) as console:
        console.wait("What is best?")
        console.press(TAB, "The answer")
        console.press(ENTER, "Question 2")
        console.wait("Tab answer")
        if "Esc dice" in console.key_bar:
            console.press(ESCAPE, "Esc stop")
        assert console.finish(key) == status and b"Drill: 0 right of 1." in console.raw


def test_a_long_review_shows_progress_and_can_be_stopped(tmp_path):
    slow = "\nimport time\nplain = advise\nPrizes.adviser = lambda t: time.sleep(1) or plain(t)"
    path = save(tmp_path, "a", prizes_record("tin tin tin"))
    with Console("review", path, "--browse", env=prizes(tmp_path, slow)) as console:
        console.wait("Reviewing…")
        assert console.finish(ESCAPE) == 0 and b"Accuracy" not in console.raw


def test_plain_mode_has_all_of_it_and_runs_no_command_of_the_record(tmp_path, home):
    record = prizes_record("iron gold tin gold gold gold", ("human", "smith"))
    command = record.replace(b'"kind":"bot","source":"smith"', b'"kind":"command","source":"a b"')
    assert command != record
    path = save(home / "games", "a", command)
    typed = "worst\nnext\ntry\nsilver\nplay\ngold\ngold\ngold\nsummary\ntry\nanswer\nquit\n"
    shown = gamehost("review", "--browse", stdin=typed, env=prizes(tmp_path)).stdout
    in_order = [
        "2 blunders\nLost in play: 14 coins\nYour score: 16",
        "1 of 2, move 3.",
        "Blunder: lost 10 coins\nYou played: tin\nBetter: gold\nTake the gold.",
        "2 of 2, move 1.",
        "A good move!\nYou chose: silver",
        "You won. Scores: You 30, smith 18.",
        "You played: iron. Find a better move.",
        "Blunder: lost 4 coins",
    ]
    for words in in_order:
        assert words in shown
        shown = shown.partition(words)[2]
    assert moves_in(only_record(home)) == moves_in(path) and path.read_bytes() == command


@pytest.mark.parametrize("count", [2, 39, 3000])
@pytest.mark.parametrize("width", [12, 38, 78])
def test_the_chart_fits_and_marks_the_worst_grade(count, width):
    grades = ["blunder", *["good"] * (count - 1)]
    lines = chart_lines(Chart("total", range(count), grades), width, 7)
    assert len(lines) == 7 and max(line.cell_len for line in lines) <= width
    top, *_, bottom, marks = (line.plain for line in lines[1:])
    assert top.split()[0] == f"{count - 1:,}" and top.endswith("█") and bottom.split()[0] == "0"
    assert marks.strip() == "!"
