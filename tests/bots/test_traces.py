"""A bot's trace, and `gamehost trace`."""

import json

import pytest
from started import Played, write_bot

from gamehost.bots import trace
from gamehost.core.errors import RecordError
from support.commands import gamehost, json_lines

CHATTY = """
    print("about to answer", turn["id"], file=sys.stderr)
    if turn["id"] == 2 and turn["events"]:
        write({"move": "pass", "note": "refused"})
        continue
    time.sleep(0.05 * (turn["id"] == 3))
    assert turn["id"] != 17, "boom \\x1b[2J"
    move(turn, note={"depth": 3} if turn["id"] == 4 else f"note {turn['id']}")
"""


@pytest.fixture(scope="module")
def traced(tmp_path_factory):
    """Two games. The bot crashes on the fourth turn of the second."""
    folder = tmp_path_factory.mktemp("run")
    bot = write_bot(folder / "bot.py", CHATTY)
    played = Played(f"ann={bot}", games=2, trace=True, retries=1)
    (folder / "traces").mkdir()
    paths = [trace.trace_path(folder / f"records/{name}.jsonl", 0) for name in "ab"]
    for path, saved in zip(paths, played.traces, strict=True):
        path.write_bytes(saved)
    return bot, played, paths


def test_everything_is_in_its_place(traced):
    _, _, (first, second) = traced
    header, *entries = json_lines(first.read_text())
    assert header == {
        "type": "trace",
        "format": 1,
        "game": "yatz",
        "seat": 0,
        "player": "ann",
        "earlier_games": 0,
    }
    kinds = [entry["type"] for entry in entries]
    kinds = [
        kind
        for kind, last in zip(kinds, ["", *kinds], strict=False)
        if not kind == last == "stderr"
    ]
    turn = ["sent", "stderr", "received", "answer"]
    assert kinds == ["sent", "sent", *turn, *turn, "refused", "sent", *turn * 12, "sent"]
    assert json_lines(second.read_text())[-1]["fault"] == "crash"


def test_each_played_move_has_its_time_and_note(traced):
    _, played, (first, _) = traced
    answers, absent = trace.traced_answers(first.parent.parent / "records/a.jsonl", 2)
    assert [answer.move for answer in answers] == played.moves[:13]
    assert [a.note for a in answers[:4]] == ["note 1", "note 2", "note 3", '{"depth":3}']
    assert answers[2].took_ms >= 50
    assert absent == []


def test_a_note_reaches_no_seat(traced):
    _, played, paths = traced
    assert b"note" not in b"".join(trace.read_trace(path).bot_input() for path in paths)
    assert played.talk == []


def test_it_is_shown_as_text(traced):
    shown = gamehost("trace", traced[2][1]).stdout
    assert shown.startswith("ann in seat 0 of yatz.\nIts process had played 1 game before.")
    assert "  note      note 14\n" in shown
    assert "stderr    AssertionError: boom \\x1b[2J" in shown and "\x1b" not in shown


def test_a_line_of_stderr_is_shown_whole_however_it_was_read(traced, tmp_path):
    header = traced[2][0].read_text().splitlines()[0]
    pieces = enumerate(["Error", ": boom\n", "next\n"])
    entries = [json.dumps({"type": "stderr", "ms": ms, "text": text}) for ms, text in pieces]
    (path := tmp_path / "a.ndjson").write_text("\n".join([header, *entries, ""]))
    assert gamehost("trace", path).stdout.endswith(
        "0.0  stderr    Error: boom\n      2.0  stderr    next\n"
    )


def test_the_same_input_repeats_the_fault(traced, tmp_path):
    bot, played, (_, second) = traced
    heard = json_lines(gamehost("trace", second, "--input").stdout)
    assert [message["type"] for message in heard] == ["hello", "start", *["turn"] * 4]
    quiet = bot.replace(
        " -S ", " -S -c 'import sys; sys.tracebacklimit = 0; exec(open(sys.argv[1]).read())' "
    )
    done = gamehost("trace", second, "--feed", quiet)
    assert [reply["move"] for reply in json_lines(done.stdout)] == played.moves[13:16]
    assert done.returncode == 1 and "AssertionError: boom" in done.stderr


def test_a_flood_is_capped_and_the_fault_still_kept(tmp_path, monkeypatch):
    on_turn = (
        "sys.stderr.write('\\0' * 10**6); move(turn, note='n' * 10**5 * (turn['id'] < 13) or 1 / 0)"
    )
    bot = write_bot(tmp_path / "bot.py", on_turn)
    (saved,) = Played(bot, trace=True).traces
    entries = json_lines(saved.decode())
    assert len(saved) < 1 << 20
    assert [entry["what"] for entry in entries if entry["type"] == "cut"] == ["stderr"]
    assert sum(entry["type"] == "sent" for entry in entries) == 15
    monkeypatch.setattr(trace, "MAX_TRACE_BYTES", 1000)
    (saved,) = Played(bot, trace=True).traces
    assert [entry["type"] for entry in json_lines(saved.decode())[-2:]] == ["cut", "fault"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_trace_that_was_saved_again_reads_the_same(traced, tmp_path, encoding):
    original = traced[2][0]
    (tmp_path / "copy").write_bytes(original.read_text().replace("\n", "\r\n\r\n").encode(encoding))
    assert trace.read_trace(tmp_path / "copy") == trace.read_trace(original)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: "", "is not a trace"),
        (lambda text: json.dumps({"format": 1, "game": "yatz"}), "is not a trace"),
        (lambda text: text.replace('"format":1', '"format":2'), "format 2"),
        (lambda text: text.replace('"sent"', '"lost"'), "line 2 is damaged"),
    ],
)
def test_a_bad_file_is_named(traced, tmp_path, change, words):
    (tmp_path / "bad").write_text(change(traced[2][0].read_text()))
    with pytest.raises(RecordError, match=words):
        trace.read_trace(tmp_path / "bad")
