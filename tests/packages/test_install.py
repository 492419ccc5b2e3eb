"""`install` and `uninstall`, with real installers in real environments."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from gamehost import GamehostError
from gamehost.packages.installer import settle_spec
from support.commands import GAMES, ROOT
from support.environments import UV, Environment, build_wheel, fresh_environment, succeed
from support.pages import code_blocks
from support.sites import COUNTDOWN, add_package

pytestmark = pytest.mark.slow

NIM = ROOT / "examples" / "plugins" / "nim"
WITH_UV = {"PATH": f"{Path(UV).parent}{os.pathsep}{os.environ['PATH']}"}


@pytest.fixture(scope="module")
def host_wheel(tmp_path_factory):
    return build_wheel(ROOT, tmp_path_factory.mktemp("host"))


@pytest.fixture(scope="module")
def nim_wheel(tmp_path_factory):
    return build_wheel(NIM, tmp_path_factory.mktemp("nim"))


@pytest.fixture(scope="module")
def venv(tmp_path_factory, host_wheel):
    """Each test leaves it with no plugin in it."""
    return fresh_environment(tmp_path_factory.mktemp("venv"), host_wheel)


def added_games(environment):
    games = json.loads(environment.gamehost("games", "--json").stdout)
    return [game["name"] for game in games if game["name"] not in GAMES]


def small_wheel(folder, name, source="", more="", version="1"):
    module = name.replace("-", "_")
    project = folder / module
    project.mkdir()
    (project / f"{module}.py").write_text(source)
    head = (NIM / "pyproject.toml").read_text().partition("[project]")[0]
    (project / "pyproject.toml").write_text(
        f'{head}[project]\nname = "{name}"\nversion = "{version}"\n{more}'
    )
    return build_wheel(project, project / "dist")


def test_scaffold_install_check_and_play_need_no_edit(venv, tmp_path):
    def run(*arguments, stdin=""):
        done = venv.gamehost(*arguments, stdin=stdin, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("scaffold", "pig")
    assert "the game pig" in run("install", "--editable", "gamehost-pig")
    assert "pig passes" in run("check", "pig")
    record = tmp_path / "pig.jsonl"
    run("play", "pig", "-o", "target=6", "--rig", "6", "--record", record, stdin="roll\nhold\n")
    assert json.loads(record.read_text().splitlines()[-1])["scores"] == [6, 0]

    rules = tmp_path / "gamehost-pig" / "gamehost_pig.py"
    rules.write_text(rules.read_text().replace("Roll a die", "Throw the die"))
    assert run("rules", "pig").startswith("Throw the die")
    assert "gamehost-pig" in run("uninstall", "PIG")
    assert added_games(venv) == []
    assert rules.exists()


def test_the_tutorials_files_and_commands_work_as_printed(venv, tmp_path):
    for text in code_blocks("plugins.md", "python", "toml"):
        if named := re.match(r"# (gamehost-nim/\S+)\n", text):
            (tmp_path / named[1]).parent.mkdir(exist_ok=True)
            (tmp_path / named[1]).write_text(text)
    for line in "".join(code_blocks("plugins.md", "sh")).splitlines():
        done = venv.gamehost(*line.removeprefix("gamehost ").split(), cwd=tmp_path)
        assert done.returncode == 0, (line, done.stderr)
    assert added_games(venv) == ["nim"]
    venv.pip("uninstall", "--yes", "gamehost-nim")


@pytest.mark.parametrize("source", ["path", "wheel", "git", "requirement"])
def test_each_kind_of_spec_installs(venv, nim_wheel, tmp_path, source):
    spec = {"path": NIM, "wheel": nim_wheel, "requirement": "Gamehost_Nim>=1"}.get(source)
    if source == "git":
        repository = shutil.copytree(NIM, tmp_path / "nim.git")
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
        for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Nim"]):
            succeed("git", *identity, *arguments, cwd=repository)
        spec = repository.as_uri()
    index = {"PIP_NO_INDEX": 1, "PIP_FIND_LINKS": nim_wheel.parent}
    is_built = source in ("path", "git")
    for _ in range(1 if is_built else 2):  # the second time, pip has nothing to do
        done = venv.gamehost("install", spec, env={} if is_built else index)
        assert done.returncode == 0, done.stderr
        assert done.stdout.startswith("Installed gamehost-nim 1.0.0: the game nim.")
    assert added_games(venv) == ["nim"]
    assert venv.gamehost("uninstall", "gamehost_nim").returncode == 0
    assert added_games(venv) == []


def test_plain_pip_does_as_well(venv, nim_wheel):
    venv.pip("install", nim_wheel)
    assert added_games(venv) == ["nim"]
    venv.pip("uninstall", "--yes", "gamehost-nim")


@pytest.mark.parametrize("tool", ["uv tool", "pipx with pip", "pipx with uv"])
def test_tool_environments(host_wheel, nim_wheel, tmp_path, tool):
    if tool == "uv tool":
        folders = {"UV_TOOL_DIR": tmp_path / "venvs", "UV_TOOL_BIN_DIR": tmp_path / "bin"}
        succeed(UV, "tool", "install", host_wheel, env=folders)
    else:
        pipx = fresh_environment(tmp_path / "pipx", "pipx").python, "-m", "pipx"
        folders = {"PIPX_HOME": tmp_path, "PIPX_BIN_DIR": tmp_path / "bin", **WITH_UV}
        folders |= {"PIPX_MAN_DIR": tmp_path / "man", "PIP_NO_COMPILE": 0}
        succeed(*pipx, "install", "--backend", tool.split()[-1], host_wheel, env=folders)
    environment = Environment(tmp_path / "venvs" / "gamehost")
    done = environment.gamehost("install", "--editable", NIM, env=WITH_UV)
    assert "the game nim" in done.stdout, done.stderr
    assert f"`{tool.split()[0]} " in done.stderr  # how to keep it through an upgrade
    assert added_games(environment) == ["nim"]
    done = environment.gamehost("uninstall", "nim", env=WITH_UV)
    assert (done.returncode, added_games(environment)) == (0, [])
    assert "brings it back" not in done.stderr

    if tool == "uv tool":
        succeed(UV, "tool", "install", host_wheel, "--with", nim_wheel, env=folders)
    else:
        succeed(*pipx, "inject", "gamehost", nim_wheel, env=folders)
    assert "brings it back" in environment.gamehost("uninstall", "nim", env=WITH_UV).stderr


def test_without_pip_or_uv_a_pip_on_the_path_serves(venv, host_wheel, nim_wheel, tmp_path):
    succeed(UV, "venv", "--python", venv.python, tmp_path)
    bare = Environment(tmp_path)
    bare.add(host_wheel)
    done = bare.gamehost("install", nim_wheel, env={"PATH": tmp_path})
    assert done.returncode == 1
    assert "no uv or pip on the PATH" in done.stderr
    assert bare.gamehost("install", nim_wheel, env={"PATH": venv.python.parent}).returncode == 0
    assert (added_games(bare), added_games(venv)) == (["nim"], [])


def test_a_package_with_no_game_gets_a_warning_and_is_not_ours_to_remove(venv, tmp_path):
    done = venv.gamehost("install", small_wheel(tmp_path, "plain-library"))
    assert (done.returncode, done.stdout) == (0, "")
    assert "no game or bot arrived" in done.stderr
    assert venv.gamehost("uninstall", "plain-library").returncode == 2
    succeed(venv.python, "-c", "import plain_library")


def test_a_broken_plugin_is_named_and_can_be_removed(venv, tmp_path):
    entry = '[project.entry-points.gamehost]\ndoom = "doomed:Game"'
    done = venv.gamehost(
        "install", small_wheel(tmp_path, "doomed", "import os; os._exit(9)", entry)
    )
    assert done.returncode == 1
    assert "status 9" in done.stderr
    assert venv.gamehost("uninstall", "doom").returncode == 0


def test_a_plugin_cannot_replace_gamehost_through_its_requirements(venv, tmp_path):
    impostor = small_wheel(tmp_path, "gamehost", version="99")
    plugin = small_wheel(tmp_path, "needy", more='dependencies = ["gamehost>=99"]')
    index = {"PIP_NO_INDEX": 1, "PIP_FIND_LINKS": impostor.parent}
    done = venv.gamehost("install", plugin, env=index)
    assert done.returncode == 1
    assert "Could not install" in done.stderr
    assert added_games(venv) == []


@pytest.mark.parametrize("name", ["gamehost", "poker", "msgspec", "pip", "nothing", "-r"])
def test_uninstall_removes_only_plugins(venv, name):
    assert venv.gamehost("uninstall", "--", name).returncode == 2
    succeed(venv.python, "-c", "import gamehost_poker, msgspec, pip")


def test_uninstall_asks_which_package_of_two(venv, tmp_path):
    add_package(tmp_path, "first", COUNTDOWN, {"twin": "Countdown"})
    env = add_package(tmp_path, "second", COUNTDOWN, {"twin": "Countdown"})
    done = venv.gamehost("uninstall", "twin", env=env)
    assert done.returncode == 2
    assert "first or second" in done.stderr


@pytest.mark.parametrize(
    ("typed", "settled"),
    [
        ("git@example.com:ann/go.git", "git+ssh://git@example.com/ann/go.git"),
        ("https://example.com/ann/go.git@v1", "git+https://example.com/ann/go.git@v1"),
        ("git+https://example.com/ann/go", "git+https://example.com/ann/go"),
        ("https://example.com/go.whl", "https://example.com/go.whl"),
        (" gamehost-go[fast] >= 2 ", "gamehost-go[fast] >= 2"),
    ],
)
def test_specs_are_spelled_for_the_installer(typed, settled):
    assert settle_spec(typed) == settled


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("./missing", "no package's folder"),
        ("missing.whl", "no package's folder"),
        (".", "no pyproject.toml"),
        ("--index-url=x", "is not a path"),
        ("", "is not a path"),
        ("gamehost>=1", "gamehost itself"),
        ("pig", "Did you mean ./gamehost-pig"),
    ],
)
def test_a_slip_never_reaches_the_installer(tmp_path, monkeypatch, typed, words):
    (tmp_path / "gamehost-pig").mkdir()
    (tmp_path / "gamehost-pig" / "pyproject.toml").touch()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(GamehostError, match=words):
        settle_spec(typed)
