"""`play --drill`."""

import pytest
from coach_games import bots_record, prizes, prizes_class, prizes_record, save

from gamehost.coach.drills import Drill, OwnMistake
from gamehost.coach.store import stored_review
from gamehost.records.playback import open_playback
from gamehost.registry.catalog import find_game
from support.commands import gamehost
from support.pty_games import countdown, records

CLEAR = "\nWORTH['silver'] = 7"  # or the best two would be too close to ask about


def ask(drill, is_right):
    question = drill.next_question()
    drill.answer(question, is_right)
    return question


def test_a_wrong_answer_returns_sooner_than_a_right_one_even_in_a_later_run():
    game = prizes_class(CLEAR)
    known, missed = (ask(Drill("prizes", game), is_right).source for is_right in (True, False))
    asked = [ask(Drill("prizes", game), True).source for _ in range(20)]
    assert [place for place, source in enumerate(asked) if source == missed] == [3, 16]
    assert known not in asked


def test_own_mistakes_come_first_and_are_forgotten_with_their_record(home):
    path = save(home / "games", "a", bots_record("yatz", ["random"], "s"))
    drill = Drill(*find_game("yatz"))
    assert drill.unreviewed() == [(path, 0)]
    worst = max(stored_review(open_playback(path), 0).moves, key=lambda move: move.loss)
    question = ask(drill, False)
    assert (question.position.number, question.played) == (worst.number, worst.played)
    path.unlink()
    drill = Drill(*find_game("yatz"))
    assert not any(isinstance(ask(drill, True).source, OwnMistake) for _ in range(4))


@pytest.mark.parametrize("game", ["commerce", "poker", "yatz"])
def test_a_generated_position_can_be_got_wrong(game):
    hint = Drill(*find_game(game)).next_question().hint
    (_, best), *_, (worst_move, worst) = hint.moves
    assert best - worst > hint.noise and worst_move not in hint.sound


def test_a_drill_in_plain_mode_counts_in_no_statistic(tmp_path, home):
    env = prizes(tmp_path, CLEAR)
    played = save(home / "games", "a", prizes_record("gold gold tin", game=prizes_class(CLEAR)))
    (home / "drills.ndjson").write_bytes(b'{"format":1,"game":"pri')  # as a kill may leave it
    answers = "lead\niron\nanswer\ngold\ngold\ngold\nstop\n"
    done = gamehost("play", "prizes", "--drill", stdin=answers, env=env)
    questions = done.stdout.split("Prizes, drill. Question ")[1:]
    assert "From one of your games" in questions[0] and "'lead' is not a move" in questions[0]
    assert "Blunder: lost 4 coins" in questions[0] and "In the game: tin" in questions[0]
    assert "The answer: gold" in questions[1] and "The best move!" in questions[2]
    assert "Once more" not in done.stdout
    assert done.stdout.endswith("Drill: 3 right of 5.\n") and records(home) == [played]
    later = gamehost("play", "prizes", "--drill", env=env).stdout
    assert "Once more" in later and "Round: 3" in later


def test_a_game_without_hints_has_no_drills(tmp_path):
    done = gamehost("play", "countdown", "--drill", env=countdown(tmp_path))
    assert done.returncode == 1 and "countdown has no hints" in done.stderr
