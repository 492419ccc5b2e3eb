"""The installed `gamehost host`, and the real OpenSSH client, on loopback alone.

The benchmark of guests uses this too.
"""

import json
import os
import select
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from .pty_console import GAMEHOST, Console

PATIENCE = 60  # seconds; only a hung program takes this long

ANY_PORT = "--listen=127.0.0.1:0"


def ssh_command(folder: Path, port: int, code: str, *options: str) -> list[str]:
    """It reads none of the user's settings, keys or known hosts."""
    settings = [
        f"UserKnownHostsFile={folder / 'known_hosts'}",
        "GlobalKnownHostsFile=/dev/null",
        "StrictHostKeyChecking=accept-new",
        "HashKnownHosts=no",
        "IdentityAgent=none",
        "IdentityFile=none",
        "BatchMode=yes",
        "LogLevel=ERROR",
        "KexAlgorithms=curve25519-sha256",  # the default costs the client ten times the CPU
    ]
    own = ["-F", "/dev/null", *(f"-o{setting}" for setting in settings)]
    return ["ssh", *options, *own, "-p", str(port), f"{code}@127.0.0.1"]


class Piped:
    """A process that is spoken to in JSON lines. `raw` is every byte that has been read."""

    def __init__(self, command: list[str], env: Mapping[str, object] | None = None) -> None:
        pipe = subprocess.PIPE
        settings = {**os.environ, **{name: str(value) for name, value in (env or {}).items()}}
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, env=settings
        )
        self.raw = b""
        self.errors = ""
        self._taken = 0

    def line(self) -> str:
        stdout = self.process.stdout
        assert stdout
        while (end := self.raw.find(b"\n", self._taken)) < 0:
            assert select.select([stdout], [], [], PATIENCE)[0], self.raw[-500:]
            data = os.read(stdout.fileno(), 1 << 16)
            assert data, (self.finish(), self.errors, self.raw[-500:])
            self.raw += data
        line, self._taken = self.raw[self._taken : end], end + 1
        return line.decode()

    def read(self, *types: str) -> Any:
        """The next message, or the next of one of these types."""
        while True:
            message = json.loads(self.line())
            if not types or message["type"] in types:
                return message

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        while data:
            data = data[self.process.stdin.write(data) :]

    def send(self, **fields: object) -> None:
        self.write(json.dumps(fields).encode() + b"\n")

    def finish(self) -> int:
        """End its input, and wait for its exit status."""
        output, errors = self.process.communicate(timeout=PATIENCE)
        self.raw += output
        self.errors = errors.decode()
        assert "Traceback" not in self.errors, self.errors
        return self.process.returncode

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self.process:
            self.process.kill()


class Host(Piped):
    """`gamehost host --json`. Its guests are ended with it."""

    def __init__(
        self, folder: Path, *arguments: object, env: Mapping[str, object] | None = None
    ) -> None:
        is_placed = any(str(word).startswith(("--resume", "--listen")) for word in arguments)
        listen = [] if is_placed else [ANY_PORT]
        super().__init__([GAMEHOST, "host", *map(str, arguments), "--json", *listen], env)
        self._folder = folder
        self._guests: list[Piped | Console] = []
        self.invitations = self.read()
        self.port = self.invitations["port"]
        self.codes = {guest["name"]: guest["code"] for guest in self.invitations["guests"]}

    def ssh(self, name: str, *options: str) -> list[str]:
        """A `name` that is no guest's is given as the code."""
        return ssh_command(self._folder, self.port, self.codes.get(name, name), *options)

    def client(self, name: str, *options: str) -> Piped:
        self._guests.append(client := Piped(self.ssh(name, "-T", *options)))
        return client

    def terminal(self, name: str, term: str = "xterm-256color", columns: int = 80) -> Console:
        console = Console(program=self.ssh(name), columns=columns, env={"TERM": term})
        self._guests.append(console)
        return console

    def __exit__(self, *exception: object) -> None:
        for guest in self._guests:
            guest.__exit__()
        super().__exit__()
