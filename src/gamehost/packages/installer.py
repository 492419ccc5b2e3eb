"""Running pip or uv on the environment that gamehost itself is in."""

import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.text import quoted
from gamehost.registry.entry_points import GROUP, package_name

_ARCHIVES = (".whl", ".tar.gz", ".zip")
_REQUIREMENT = re.compile(r"([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@])")


def run_installer(verb: Literal["install", "uninstall"], *arguments: str) -> None:
    """What the installer has to say, and to ask, goes to stderr."""
    command = _command(verb)
    if subprocess.run([*command, "--quiet", *arguments], stdout=sys.stderr).returncode:
        raise GamehostError(f"Could not {verb} {arguments[-1]}. The installer's reason is above.")


def _command(verb: str) -> list[str]:
    """pipx and `uv tool` may leave pip out of an environment, so one outside it may have to do."""
    pip = [verb, "--disable-pip-version-check", *(["--yes"] if verb == "uninstall" else [])]
    if find_spec("pip"):
        return [sys.executable, "-P", "-m", "pip", *pip]
    if uv := shutil.which("uv"):
        return [uv, "pip", verb, "--python", sys.executable]
    if outside_pip := shutil.which("pip") or shutil.which("pip3"):
        return [outside_pip, "--python", sys.executable, *pip]
    raise GamehostError(
        "There is no pip in gamehost's environment, and no uv or pip on the PATH. Install one, or "
        f"run: {sys.executable} -m ensurepip"
    )


def settle_spec(text: str) -> str:
    """SPEC as both installers read it. Where it could be a path or a name, it is the path."""
    text = text.strip()
    if not text or text.startswith("-") or not text.isprintable():
        raise UsageError(f"{quoted(text)} is not a path, a wheel, a git URL or a requirement.")
    if remote := re.fullmatch(r"(git@[\w.-]+):(.+)", text):
        return f"git+ssh://{remote[1]}/{remote[2].lstrip('/')}"
    if re.fullmatch(r"(https?|ssh|file)://.+\.git/?([@#].*)?", text):
        return f"git+{text}"
    if "://" in text:
        return text
    path = Path(text).expanduser()
    if _is_project(path) or (text.endswith(_ARCHIVES) and path.is_file()):
        return str(path.resolve())
    if text.endswith(_ARCHIVES) or not (name := required_name(text)):
        cause = "has no pyproject.toml in it" if path.is_dir() else "is no package's folder or file"
        raise UsageError(f"{quoted(text, 200)} {cause}.")
    if name == GROUP:
        raise UsageError("That is gamehost itself, not a plugin.")
    # A slip here would fetch a stranger's package of that name.
    if _is_project(scaffolded := Path(f"{GROUP}-{text}")):
        raise UsageError(
            f"Did you mean ./{scaffolded}? For the package {text} from the index, write '{text}>0'."
        )
    return text


def required_name(spec: str) -> str | None:
    """The package that a requirement such as `gamehost-go>=2` names."""
    match = _REQUIREMENT.match(spec)
    return package_name(match[1]) if match else None


def _is_project(path: Path) -> bool:
    return (path / "pyproject.toml").is_file() or (path / "setup.py").is_file()
