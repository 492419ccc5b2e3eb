"""Adding and removing plugin packages, and telling what that changed."""

import json
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.text import quoted, suggestion
from gamehost.core.version import VERSION
from gamehost.packages.installer import required_name, run_installer
from gamehost.registry.entry_points import GROUP, EntryPoint, installed_entry_points, package_name
from gamehost.registry.listings import PluginInfo


def install_package(settled: str, editable: bool) -> list[PluginInfo]:
    """Install, and return the plugins that arrived, and any whose name they took."""
    before = _stamps()
    with TemporaryDirectory() as folder:
        # No plugin's requirements may replace gamehost with whatever an index has by that name.
        pin = Path(folder, "constraints.txt")
        pin.write_text(f"{GROUP}=={VERSION}\n")
        flags = ["--constraint", pin.as_uri(), *(["--editable"] if editable else [])]
        run_installer("install", *flags, settled)
    # An installer leaves alone what it has already, so that counts by name.
    named = Path(settled).name.partition("-")[0] if settled.endswith(".whl") else settled
    packages = {
        package
        for package, stamp in _stamps().items()
        if stamp != before.get(package) or package == required_name(named)
    }
    plugins = _load_plugins() if packages else []
    names = {plugin.name for plugin in plugins if plugin.package in packages}
    return [p for p in plugins if p.package in packages or (p.name in names and p.error)]


def _stamps() -> dict[str, tuple[str, int]]:
    """For each plugin package, something that changes whenever it is installed."""
    return {
        entry.package: (entry.metadata, Path(entry.metadata).stat().st_mtime_ns)
        for entry in installed_entry_points()
    }


def _load_plugins() -> list[PluginInfo]:
    """Only a new process sees a package that was installed as editable."""
    listing = [sys.executable, "-P", "-m", "gamehost", "plugins", "--json"]
    done = subprocess.run(listing, capture_output=True)
    try:
        return msgspec.json.decode(done.stdout, type=list[PluginInfo])
    except msgspec.DecodeError:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise GamehostError(f"It is installed, but gamehost no longer starts: {cause}") from None


def uninstall_package(name: str) -> list[EntryPoint]:
    """Remove the plugin package with this name, or this game or bot, and return what it had."""
    entries = _entries_of(name.strip().lower())
    package = entries[0].package
    run_installer("uninstall", package)
    if package in _stamps():
        raise GamehostError(f"{package} is still there: it is outside gamehost's own environment.")
    return entries


def _entries_of(name: str) -> list[EntryPoint]:
    entries = installed_entry_points()
    packages = {entry.package for entry in entries if entry.package == package_name(name)}
    packages = packages or {entry.package for entry in entries if entry.name == name}
    if packages == {GROUP}:
        raise UsageError(f"{quoted(name)} comes with gamehost itself, and cannot be uninstalled.")
    if len(packages) > 1:
        choices = " or ".join(sorted(packages - {GROUP}))
        raise UsageError(f"More than one package has {quoted(name)}. Name the package: {choices}.")
    if not packages:
        known = sorted({entry.package for entry in entries} - {GROUP})
        advice = suggestion(name, known, "plugin packages")
        raise UsageError(f"{quoted(name)} is not an installed plugin. {advice}")
    return [entry for entry in entries if entry.package in packages]


def keeping_advice() -> str | None:
    """`uv tool` and pipx rebuild an environment from their own list of what belongs in it."""
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return "`uv tool upgrade` removes it. To keep it, use `uv tool install --with`."
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return "`pipx reinstall` removes it. To keep it, use `pipx inject gamehost`."
    return None


def returning_advice(package: str) -> str | None:
    """If `uv tool` or pipx lists the package as part of this environment, it will bring it back."""
    with suppress(OSError, ValueError, LookupError):
        pipx = json.loads(Path(sys.prefix, "pipx_metadata.json").read_bytes())
        if package in map(package_name, pipx["injected_packages"]):
            return f"`pipx reinstall` brings it back. To stop it: pipx uninject gamehost {package}"
    with suppress(OSError, ValueError, LookupError):
        receipt = tomllib.loads(Path(sys.prefix, "uv-receipt.toml").read_text("utf-8"))
        if package in [package_name(each["name"]) for each in receipt["tool"]["requirements"]]:
            return (
                "`uv tool upgrade` brings it back. To stop it, run `uv tool install` for "
                "gamehost again, without its --with."
            )
    return None
