import sys
import tomllib

import pytest

from support.commands import gamehost
from support.environments import succeed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "name"),
    [("pig", "pig"), ("Big_Two", "big-two"), ("2048", "2048"), ("gamehost-class", "class")],
)
def test_the_package_passes_its_own_tests(tmp_path, typed, name):
    assert gamehost("scaffold", typed, cwd=tmp_path).returncode == 0
    folder = tmp_path / f"gamehost-{name}"
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    assert list(project["entry-points"]["gamehost"]) == [name]
    assert "dependencies" not in project
    assert "2 passed" in succeed(sys.executable, "-P", "-m", "pytest", cwd=folder)


def test_it_never_overwrites(tmp_path):
    mine = tmp_path / "gamehost-pig" / "README.md"
    mine.parent.mkdir()
    mine.write_text("mine")
    done = gamehost("scaffold", "pig", cwd=tmp_path)
    assert done.returncode == 2
    assert "exists already" in done.stderr
    assert list(mine.parent.iterdir()) == [mine]
    assert mine.read_text() == "mine"


@pytest.mark.parametrize("name", ["", "../up", "a.b", "a*", "go-", "é", "x" * 41, "Poker"])
def test_a_name_that_could_not_work_is_refused(tmp_path, name):
    assert gamehost("scaffold", name, cwd=tmp_path).returncode == 2
    assert not list(tmp_path.glob("gamehost*"))
