"""A reply counts only for the turn that it answers. Each bot says which turn that was."""

import pytest
from started import Played, write_bot

THINK = "time.sleep(0.01); move(turn, say=str(turn['id']))"
THINK_WITH_ID = "time.sleep(0.01); move(turn, say=str(turn['id']), id=turn['id'])"


def assert_in_step(played):
    assert played.faults == []
    assert played.talk == [str(number) for number in range(1, len(played.moves) + 1)]


@pytest.mark.parametrize("think", [THINK, THINK_WITH_ID])
@pytest.mark.parametrize(
    ("before", "stray"),
    [
        ("write('Bot 1.0')", "pass"),
        ("sys.stdout = open(1, 'w'); print('Bot 1.0, not flushed')", "pass"),
        ("write({'move': 'score chance'})", "pass"),
        ("", "if turn['id'] == 3 and turn['events']: write('thinking')"),
        ("", "if turn['id'] == 3 and turn['events']: write({'depth': 1})"),
        ("", "if turn['id'] == 3 and turn['events']: write({'move': 'x', 'id': 99})"),
        ("", "if turn['id'] == 13 and turn['events']: write('the last turn of a game')"),
    ],
)
def test_a_stray_line_costs_a_retry_and_shifts_no_answer(tmp_path, before, stray, think):
    bot = write_bot(tmp_path / "bot.py", f"{stray}\n{think}", before)
    assert_in_step(Played(bot, games=2, retries=1))


def test_a_move_written_before_any_turn_is_a_fault(tmp_path):
    bot = write_bot(tmp_path / "bot.py", THINK, "write({'move': 'score chance', 'say': 'early'})")
    played = Played(bot)
    assert "No turn was waiting" in played.faults[0]
    assert played.talk == []


def test_a_second_answer_that_comes_after_the_next_turn_was_sent_is_a_fault(tmp_path):
    on_turn = "move(turn); time.sleep(0.1); move(turn, say='again'); time.sleep(600)"
    played = Played(write_bot(tmp_path / "bot.py", on_turn))
    assert played.faults[0].startswith("illegal") and played.talk == []


def test_a_spare_answer_that_comes_after_the_wait_is_a_fault(tmp_path):
    """The spare answer is held back until turn 2 has come, and goes out with that turn's own."""
    on_turn = """
        if turn["id"] == 1 and not copies:
            write("thinking")
            move(turn)
        elif turn["id"] == 2:
            write("\\n".join([json.dumps({"move": turn["legal"][0]})] * 2))
        copies += 1
    """
    bot = write_bot(tmp_path / "bot.py", on_turn, "copies = 0")
    (fault,) = Played(bot, retries=5).faults
    assert "out of step" in fault and "`id`" in fault


@pytest.mark.parametrize("think", [THINK, THINK_WITH_ID])
@pytest.mark.parametrize("when", ["start", "turn"])
def test_a_bot_may_ask_for_the_rules_with_no_retries(tmp_path, when, think):
    before = f"""
        def lines(source=sys.stdin, asked=False):
            for line in source:
                message = json.loads(line)
                if message["type"] == "rules":
                    print(message["game"], message["text"], file=sys.stderr)
                if message["type"] == {when!r} and not asked:
                    asked = write({{"op": "rules"}}) or True
                else:
                    yield line
        sys.stdin = lines()
    """
    played = Played(write_bot(tmp_path / "bot.py", think, before))
    assert_in_step(played)
    assert played.stderr.startswith(b"yatz ") and b"\nOptions\n" in played.stderr


def test_it_may_ask_only_once_a_turn_and_about_this_game(tmp_path):
    asks = write_bot(tmp_path / "asks.py", "write({'op': 'rules'})")
    assert "once a turn" in Played(asks).faults[0]
    other = write_bot(tmp_path / "other.py", "write({'op': 'rules', 'game': 'poker'})")
    assert "its game's rules" in Played(other).faults[0]
