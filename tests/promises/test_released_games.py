"""What a release stored and said, later releases still open and say.

The samples were written by version 0.1.0. Never rewrite one: add another beside it.
"""

from pathlib import Path

import pytest

from support.client import Client
from support.commands import GAMES, gamehost, json_lines

SAMPLES = Path(__file__).parent / "samples"
FREE_TO_CHANGE = {"version", "message"}


def assert_kept(old, new):
    """`new` may have gained fields and kinds of event, and nothing else."""
    if isinstance(old, dict):
        for name in old.keys() - FREE_TO_CHANGE:
            value = new[name]
            if name == "events":
                value = [e for e in value if e["type"] in {kept["type"] for kept in old[name]}]
            assert_kept(old[name], value)
    elif isinstance(old, list):
        for old_item, new_item in zip(old, new, strict=True):
            assert_kept(old_item, new_item)
    else:
        assert (new, type(new)) == (old, type(old))


@pytest.mark.parametrize("game", GAMES)
def test_a_released_record_still_verifies_and_replays(game):
    path = SAMPLES / f"{game}.record.jsonl"
    assert json_lines(path.read_text())[-1]["type"] == "result"
    assert gamehost("replay", path, "--verify").returncode == 0
    assert "Olé" in gamehost("replay", path).stdout


@pytest.mark.parametrize("game", GAMES)
def test_a_released_transcript_still_holds(game):
    first, *lines = json_lines((SAMPLES / f"{game}.transcript.jsonl").read_text())
    with Client(*first["arguments"]) as client:
        for line in lines:
            if "client" in line:
                client.send(line["client"])
        assert client.close() == 0
    assert_kept([line["host"] for line in lines if "host" in line], client.messages)
