"""The code in the tutorial and the reference runs, and the reference leaves nothing out."""

import inspect
import re
import sys

import pytest

import gamehost
import gamehost.testing
from gamehost.check.report import CHECKS
from support.commands import ROOT
from support.environments import succeed
from support.pages import code_blocks, page

NIM = ROOT / "examples" / "plugins" / "nim"
PUBLIC = {
    name: getattr(module, name)
    for module in (gamehost, gamehost.testing)
    for name in module.__all__
}
FUNCTIONS = [name for name, value in PUBLIC.items() if inspect.isfunction(value)]


def code_in_reference():
    """What is between backticks outside the code blocks, with no line breaks."""
    prose = re.sub(r"```.*?```", "", page("api.md"), flags=re.DOTALL)
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose)]


def test_the_tutorial_opens_with_the_nim_example():
    rules, project, *_ = code_blocks("plugins.md", "python", "toml")
    assert rules.partition("\n")[2] == (NIM / "gamehost_nim.py").read_text()
    assert project.partition("\n")[2] == (NIM / "pyproject.toml").read_text()


@pytest.mark.slow
def test_the_tutorials_tests_pass(tmp_path):
    (tmp_path / "test_dare.py").write_text("\n".join(code_blocks("plugins.md", "python")))
    assert "3 passed" in succeed(sys.executable, "-m", "pytest", cwd=tmp_path)


def test_the_references_code_runs(tmp_path):
    script = tmp_path / "reference.py"
    script.write_text("\n".join(code_blocks("api.md", "python")), encoding="utf-8")
    assert succeed(sys.executable, script, env={"PYTHONPATH": NIM}).startswith("caller ")


def test_the_reference_has_every_public_name_and_member():
    names = set(PUBLIC)
    for value in PUBLIC.values():
        if inspect.isclass(value) and value.__module__.startswith("gamehost"):
            names.update(name for name in vars(value) if not name.startswith("_"))
    documented = {span.partition("(")[0] for span in code_in_reference()}
    assert names - documented == set()


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_reference_has_each_functions_signature(name):
    signature = inspect.signature(PUBLIC[name])
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    written = str(signature.replace(parameters=bare, return_annotation=signature.empty))
    assert name + written.replace("'", '"') in code_in_reference()


def test_every_check_is_explained():
    assert re.findall(r"^\| `([a-z][a-z-]*)` \|", page("check.md"), re.MULTILINE) == list(CHECKS)
