"""pip installs gamehost into a new environment outside the checkout, and it plays."""

import shutil

import pytest

from support.client import Client
from support.commands import GAMES, ROOT, json_lines
from support.environments import build_wheel, fresh_environment, succeed

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of what the package is built from, committed here or not."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("src", "plugins"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        succeed("git", *identity, *arguments, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["path", "wheel", "git"])
def test_a_fresh_install_plays_a_full_game_of_each(source, repository, tmp_path, monkeypatch):
    if source == "wheel":
        spec = build_wheel(repository, tmp_path / "dist")
    else:
        spec = repository if source == "path" else f"git+{repository.as_uri()}"
    environment = fresh_environment(tmp_path / "venv")
    environment.pip("install", "--no-compile", spec)
    monkeypatch.chdir(tmp_path)

    for game in GAMES:
        table = [game, "expert", "--seed", 1, *([] if game == "yatz" else ["-o", "hands=2"])]
        with Client(*table, command=environment.command) as client:
            end = client.play_on()
        assert (end["reason"], set(end["faults"])) == ("finished", {None})

        moves = [message["legal"][0] for message in client.messages if message["type"] == "turn"]
        record = tmp_path / f"{game}.jsonl"
        played = environment.gamehost("play", *table, "--record", record, stdin="\n".join(moves))
        assert played.returncode == 0
        assert json_lines(record.read_text())[-1]["scores"] == end["scores"]
