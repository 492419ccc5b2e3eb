"""Writing a new plugin package from the files in template/."""

import re
from pathlib import Path
from string import Template

from gamehost.core.errors import UsageError
from gamehost.core.limits import MAX_SCAFFOLD_NAME_CHARS
from gamehost.core.text import quoted
from gamehost.registry.catalog import plugins_by_name

_TEMPLATES = Path(__file__).with_name("template")
_FILES = {
    "pyproject.toml.in": "pyproject.toml",
    "README.md.in": "README.md",
    "game.py.in": "$module.py",
    "test.py.in": "tests/test_$module.py",
}


def game_name(text: str) -> str:
    """The name in the form that an entry point, a package and a command line all take."""
    name = re.sub(r"[\s_-]+", "-", text.strip().lower()).removeprefix("gamehost-")
    if len(name) > MAX_SCAFFOLD_NAME_CHARS or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        raise UsageError(
            f"A game's name is up to {MAX_SCAFFOLD_NAME_CHARS} letters from a to z, digits and "
            f"hyphens, as in connect-four. {quoted(text)} is not."
        )
    return name


def write_package(name: str, parent: Path) -> Path:
    """Write `gamehost-NAME` inside `parent`, and return it."""
    folder = parent / f"gamehost-{name}"
    if folder.exists() or folder.is_symlink():
        raise UsageError(f"{folder} exists already, and scaffold never overwrites.")
    if owner := plugins_by_name().get(name):
        raise UsageError(f"The name {name} is taken by the package {owner.entry.package}.")
    title = name.title().replace("-", "")
    fields = {
        "name": name,
        "module": f"gamehost_{name.replace('-', '_')}",
        "game": f"Game{title}" if name[0].isdigit() else f"{title}Game",
    }
    (folder / "tests").mkdir(parents=True)
    for source, target in _FILES.items():
        text = Template((_TEMPLATES / source).read_text(encoding="utf-8")).substitute(fields)
        (folder / Template(target).substitute(fields)).write_text(text, encoding="utf-8")
    return folder
