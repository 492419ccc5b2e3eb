"""Run gamehost's main jobs on Windows' own Python, under Wine: `python scripts/under_wine.py DIR`.

It needs Debian's `wine`, `wine64` and `binutils-mingw-w64-x86-64`, `ssh`, `micromamba`, and the
`test` extra. DIR gets about 1.6 GB, and is reused. Wine cannot show whether escape sequences are
drawn properly.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import ProxyHandler, build_opener

import pexpect
import pexpect.popen_spawn

ROOT = Path(__file__).resolve().parents[1]
PYTHON_VERSION = "3.11"
PATIENCE = 300  # seconds for one job
# pip judges markers by this system, and so omits colorama. Newer builds need calls that Wine lacks.
FOR_WINE = ["colorama", "numpy<2.5", "pydantic==2.5.3"]


class Windows:
    """A Wine prefix with Python and this checkout's gamehost, and a scratch folder to work in."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.scratch = scratch
        self.python = str(folder / "python" / "python.exe")
        self._folder = folder
        self._env = {
            **os.environ,
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b",
            "WINEPATH": f"Z:{folder / 'python'};Z:{folder / 'python' / 'Scripts'}",
            "GAMEHOST_HOME": f"Z:{scratch / 'home'}",
        }

    def install(self) -> None:
        python = self._folder / "python"
        if not python.exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            quiet = subprocess.DEVNULL  # Wine's services would hold a pipe open
            subprocess.run(["wineboot"], env=self._env, stdout=quiet, stderr=quiet, check=True)
            create = ["micromamba", "create", "-qy", "--platform=win-64", "-c", "conda-forge"]
            subprocess.run([*create, "-p", python, f"python={PYTHON_VERSION}"], check=True)
            (python / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # it hangs under Wine
        # cryptography needs this call, which Wine 8 has only under an older name.
        exports = self.scratch / "random.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        link = ["x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o"]
        subprocess.run([*link, python / "bcryptprimitives.dll", exports], check=True)
        pip = [sys.executable, "-m", "pip", "--quiet"]
        subprocess.run([*pip, "wheel", "--no-deps", "-w", self.scratch, ROOT], check=True)
        target = ["--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--upgrade"]
        target += ["--only-binary=:all:", f"--target={python / 'Lib' / 'site-packages'}"]
        [wheel] = self.scratch.glob("*.whl")
        subprocess.run([*pip, "install", *target, wheel, *FOR_WINE], check=True)
        self.run("-m", "ensurepip")  # only a pip on Windows makes gamehost.exe
        self.run("-m", "pip", "install", "--no-index", "--no-deps", "--force-reinstall", wheel.name)
        shutil.copytree(ROOT / "examples", self.scratch / "examples")

    def run(self, *arguments: str, stdin: str = "") -> str:
        """Python's output, on pipes."""
        done = subprocess.run(
            ["wine", self.python, *arguments],
            input=stdin.encode(),
            capture_output=True,
            cwd=self.scratch,
            env=self._env,
            timeout=PATIENCE,
        )
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode(errors="replace")

    def gamehost(self, *arguments: str, stdin: str = "") -> str:
        return self.run("-m", "gamehost", *arguments, stdin=stdin)

    def start(self, *arguments: str) -> subprocess.Popen[bytes]:
        command = ["wine", self.python, "-m", "gamehost", *arguments]
        streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(command, cwd=self.scratch, env=self._env, **streams)

    def console(self, line: str, *dialogue: tuple[str, str]) -> str:
        """Run `gamehost LINE` in cmd.exe, in a console. Wait for each text, and type its keys."""
        (self.scratch / "job.bat").write_text(f"@gamehost {line}\r\n")
        child = pexpect.spawn(
            "wine", ["cmd", "/c", "job.bat"], PATIENCE, cwd=str(self.scratch), env=self._env
        )
        for text, keys in dialogue:
            child.expect_exact(text)
            child.send(keys)
        shown: str = child.read().decode(errors="replace")
        child.close()
        assert child.exitstatus == 0 and "Traceback" not in shown, shown
        return shown


def listings(windows: Windows) -> None:
    for command in ("games", "plugins"):
        assert "yatz" in windows.console(command)
        windows.console(f"{command} >NUL")


def play_in_a_console(windows: Windows) -> None:
    for redirection in ("", "2>err.log"):
        windows.console(f"play yatz --seed 1 {redirection}", ("hance", "\x03"))


def play_with_no_input(windows: Windows) -> None:
    assert "Saved" in windows.console("play yatz <NUL")


def play_from_a_pipe_and_look_back(windows: Windows) -> None:
    windows.gamehost("play", "yatz", "--rig", "6 6 6 6 6", stdin="hint\r\nscore yatz\r\n")
    windows.gamehost("play", "--resume", stdin="score chance\r\n")
    assert "2 moves of yatz" in windows.gamehost("replay", "--verify")
    assert "Review" in windows.gamehost("replay", "--review")


def arguments_are_not_expanded(windows: Windows) -> None:
    seed = "*.whl"
    result = windows.gamehost("match", "yatz", "random", "--games=2", "--seed", seed, "--json")
    assert json.loads(result)["seed"] == seed


def match_and_go_on_with_its_settings_open(windows: Windows) -> None:
    match = ["match", "poker", "python examples/bots/bot.py", "casual", "-o", "hands=3"]
    match += ["--seed=1", "--jobs=2", "--out=run", "--json"]
    windows.gamehost(*match, "--games=4")
    holding = "import subprocess, sys; held = open('run/settings.json'); "
    holding += "sys.exit(subprocess.call([sys.executable, '-m', 'gamehost', *sys.argv[1:]]))"
    result = json.loads(windows.run("-c", holding, *match, "--games=8"))
    assert result["games"] == 8
    assert not any(any(player["faults"].values()) for player in result["players"])


def serve_a_connected_bot(windows: Windows) -> None:
    assert "scores" in windows.run(r"examples\connect.py", r"python examples\bots\bot.py", "yatz")


def check_a_game(windows: Windows) -> None:
    assert "passes" in windows.gamehost("check", "yatz", "--seats=1", "--games=1")


def host_a_guest(windows: Windows) -> None:
    table = ["poker", "guest", "casual", "-o", "hands=1", "-o", "dealer=1", "--json"]
    host = windows.start("host", *table, "--listen=127.0.0.1:0", "--web", "--web-port=0")
    try:
        assert host.stdout
        invitations = json.loads(host.stdout.readline())
        [guest] = invitations["guests"]
        assert b"Join" in build_opener(ProxyHandler({})).open(guest["url"], None, PATIENCE).read()
        known = f"-oUserKnownHostsFile={windows.scratch / 'known_hosts'}"
        ssh = ["ssh", "-T", "-F", os.devnull, known, "-oStrictHostKeyChecking=accept-new"]
        ssh += ["-p", str(invitations["port"]), f"{guest['code']}@127.0.0.1"]
        client = pexpect.popen_spawn.PopenSpawn(ssh, PATIENCE)
        while client.expect([r'"legal":\["(.*?)"', '"type":"end"']) == 0:
            client.sendline(b'{"move":"%s"}' % client.match[1])
        assert "scores" in json.loads(host.stdout.readline())
        assert host.wait(PATIENCE) == 0
    finally:
        host.kill()


def review_a_match(windows: Windows) -> None:
    windows.gamehost("match", "yatz", "casual", "--games=2", "--jobs=1", "--out=solo")
    assert json.loads(windows.gamehost("review", "solo", "--jobs=2", "--json"))["games"] == 2


def run_a_league(windows: Windows) -> None:
    entries = windows.scratch / "entries"
    for folder in (entries / "Zoë", windows.scratch / "bob"):
        folder.mkdir(parents=True)
        shutil.copy(ROOT / "examples/bots/bot.py", folder / "first.py")
        (folder / "build.txt").write_bytes(b"copy first.py bot.py\r\n")
        (folder / "command.txt").write_bytes(b"python bot.py\r\n")
    shutil.make_archive(str(entries / "bob"), "zip", windows.scratch, "bob")
    league = ["tournament", "poker", "--entries=entries", "-o", "hands=2", "--games=2", "--json"]
    result = json.loads(windows.gamehost(*league, "--jobs=1", "--out=league"))
    assert {player["name"] for player in result["players"]} == {"Zoë", "bob"}, result
    windows.gamehost("report", "league", "--html=site")
    windows.gamehost("report", "league", "--feedback=letters")
    assert len(list(windows.scratch.glob("letters/*/feedback.md"))) == 2


JOBS: list[Callable[[Windows], None]] = [
    listings,
    play_in_a_console,
    play_with_no_input,
    play_from_a_pipe_and_look_back,
    arguments_are_not_expanded,
    match_and_go_on_with_its_settings_open,
    serve_a_connected_bot,
    check_a_game,
    host_a_guest,
    review_a_match,
    run_a_league,
]


def main(folder: str, *names: str) -> int:
    failures = 0
    with TemporaryDirectory() as scratch:
        windows = Windows(Path(folder).resolve(), Path(scratch))
        windows.install()
        for job in [job for job in JOBS if job.__name__ in names] or JOBS:
            try:
                job(windows)
                print(f"ok      {job.__name__}", flush=True)
            except (AssertionError, pexpect.ExceptionPexpect, subprocess.TimeoutExpired) as error:
                failures += 1
                print(f"FAILED  {job.__name__}: {error}", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
