"""The stored settings."""

import json
from pathlib import Path

import pytest

from gamehost.terminal.model.settings import Choices, Settings

SAMPLE = Path(__file__).with_name("settings-format-1.json").read_text()


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_reads_however_it_was_saved(encoding, file):
    file.write_text(SAMPLE, encoding, newline="\r\n")
    assert Settings(pytest.fail).now == Choices(sound=False, talk=False, introduced=["poker"])


def test_changes_from_two_games_are_both_kept(file):
    first, second = Settings(pytest.fail), Settings(pytest.fail)
    first.change(sound=False, introduced=["poker"])
    second.change(talk=False)
    assert file.read_text() == SAMPLE


def test_a_newer_format_is_left_as_it_is(file):
    file.write_text(newer := '{"format": 2, "sound": "soft"}')
    warnings = []
    settings = Settings(warnings.append)
    settings.change(sound=False)
    assert not settings.now.sound and file.read_text() == newer
    assert len(warnings) == 1 and "format 2" in warnings[0]


@pytest.mark.parametrize("damaged", [b"", b"[]", b'{"sound": 3}', b'{"\xff":1}', b"[" * 9999])
def test_a_damaged_file_gives_the_defaults_and_a_warning(damaged, file):
    file.write_bytes(damaged)
    warnings = []
    settings = Settings(warnings.append)
    assert settings.now == Choices() and "damaged" in warnings[0]
    settings.change(talk=False)
    assert json.loads(file.read_text())["talk"] is False
