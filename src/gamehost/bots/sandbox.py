"""--sandbox: the bubblewrap command that shows a program its own folder and the system's programs.

Only `--` and the program's words come from the bot, and they come last.
"""

# ruff: noqa: PTH100, PTH115, PTH118 - these keep links as they are, and never raise on a long name

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from gamehost.core.errors import UsageError
from gamehost.core.text import printable
from gamehost.registry.entry_points import installed_entry_points

BOT_FOLDER = "/bot"
MAX_SCRATCH_BYTES = 256 << 20  # for each of /tmp and /dev/shm, which are held in memory

_APART = "--unshare-all --unshare-user --die-with-parent --new-session --cap-drop ALL"
_SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64")
# Debian's java, cc and awk are links through /etc/alternatives, and Java reads its settings.
_SYSTEM_SETTINGS = ("etc/alternatives", "etc/ld.so.cache", "etc/java*", "etc/crypto-policies")
_PYTHON_PARTS = ("bin", "lib", "lib64", "pyvenv.cfg")


def sandbox_words(folder: str, hidden: Sequence[str], writable: bool = False) -> list[str]:
    """To go before a command. No path of `hidden` is shown, even one that is made later."""
    own, secrets = Path(folder).resolve(), [Path(path) for path in hidden]
    if own in secrets:
        raise UsageError(
            f"--sandbox cannot show a bot {own}, which holds games or entries. "
            "Start it from a folder of its own."
        )
    bot = ["--bind", str(own), BOT_FOLDER] if writable else _mounts(own, Path(BOT_FOLDER), secrets)
    return [*_system_only(secrets), *bot, "--remount-ro", "/", "--chdir", BOT_FOLDER, "--"]


def check_sandbox() -> None:
    """Raise UsageError, with the cause, if nothing can be run in it."""
    words = [*_system_only(secrets=()), "--", "true"]
    trial = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True)
    if trial.returncode:
        said = printable(trial.stderr.decode(errors="replace").strip()[-300:])
        raise UsageError(
            f"--sandbox cannot work here: {said or 'bwrap failed.'}\n"
            "bubblewrap needs user namespaces, which a container or AppArmor may forbid. "
            "For another sandbox, use --wrap."
        )


def is_shown(path: str) -> bool:
    """Whether every bot sees that absolute path."""
    return any(Path(os.path.normpath(path)).is_relative_to(place) for place in _places())


@cache
def search_path() -> str:
    """What is left of the host's PATH, and then the usual folders."""
    usual = ["/usr/local/bin", "/usr/bin", "/bin", os.path.join(sys.prefix, "bin")]
    return ":".join(dict.fromkeys(filter(is_shown, [*os.get_exec_path(), *usual])))


def python_path() -> str:
    """For gamehost's own Python, which has lost the variables that told it of its packages."""
    return ":".join(filter(os.path.isabs, sys.path))


def _system_only(secrets: Sequence[Path]) -> Iterator[str]:
    yield from _isolation()
    for place in _places():
        yield from _mounts(place.resolve(), place, secrets)


@cache
def _isolation() -> tuple[str, ...]:
    if sys.platform != "linux" or not (found := shutil.which("bwrap")):
        raise UsageError(
            "--sandbox needs bubblewrap (bwrap), which is for Linux and is not installed here. "
            "Install the package bubblewrap, or name another sandbox with --wrap."
        )
    bwrap = os.path.abspath(found)
    usage = subprocess.run([bwrap, "--help"], stdin=subprocess.DEVNULL, capture_output=True).stdout
    size = f"--size {MAX_SCRATCH_BYTES}" if b"--size" in usage else ""  # since bubblewrap 0.7
    scratch = (
        f"--proc /proc --dev /dev {size} --tmpfs /dev/shm --remount-ro /dev {size} --tmpfs /tmp"
    )
    # With only bubblewrap's --clearenv, /proc/1/environ would still hold the host's variables.
    variables = f"PATH={search_path()}", "HOME=/tmp", "LANG=C.UTF-8"
    return "/usr/bin/env", "-i", *variables, bwrap, *_APART.split(), *scratch.split()


@cache
def _places() -> list[Path]:
    """The system's programs, and gamehost's Python with its games. None is within another."""
    places = [path for pattern in (*_SYSTEM, *_SYSTEM_SETTINGS) for path in Path("/").glob(pattern)]
    prefixes = [Path(sys.prefix), Path(sys.base_prefix), Path(sys.base_prefix).resolve()]
    if Path(sys.executable).is_symlink():  # uv's leads through a link to a folder
        prefixes.append(Path(os.readlink(sys.executable)).parent.parent)
    places += [prefix / part for prefix in prefixes for part in _PYTHON_PARTS]
    places += [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    modules = {"gamehost"}
    for entry in installed_entry_points():
        places.append(Path(entry.metadata))
        modules.add(entry.target.replace(":", ".").partition(".")[0].strip())
    for module in modules:  # of an editable install, only the package is shown
        with suppress(ImportError, ValueError):
            if spec := find_spec(module):
                places += map(Path, spec.submodule_search_locations or [spec.origin or "-"])
    there = {path for path in places if path.is_absolute() and path.exists()}
    return sorted(path for path in there if there.isdisjoint(path.parents))


def _mounts(source: Path, target: Path, secrets: Sequence[Path]) -> Iterator[str]:
    """A folder that holds a secret is put together again from all else that is in it."""
    if source in secrets:
        return
    if source.is_symlink():
        yield from ("--symlink", os.readlink(source), str(target))
    elif any(source in secret.parents for secret in secrets) and source.is_dir():
        yield from ("--dir", str(target))
        for child in sorted(source.iterdir()):
            yield from _mounts(child, target / child.name, secrets)
    else:
        yield from ("--ro-bind-try", str(source), str(target))
