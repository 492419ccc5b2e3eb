"""A guest gets a seat and nothing else, and a bad one costs only that guest."""

import fcntl
import os
import select
import socket
import struct
import subprocess
import termios
import time
from contextlib import ExitStack, suppress

import psutil

from support.commands import gamehost
from support.pty_games import countdown
from support.ssh_guests import PATIENCE


def run(command):
    return subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE)


def test_a_code_opens_a_seat_and_nothing_else(host, tmp_path):
    dealer = host("countdown", "Ann=guest", "random", env=countdown(tmp_path / "site"))
    ann = dealer.client("Ann")
    ann.read("turn")

    command = run([*dealer.ssh("Ann"), "touch", str(tmp_path / "made")])
    assert command.returncode == 1 and "runs no commands" in command.stderr
    assert not (tmp_path / "made").exists()
    assert "subsystem request failed" in run([*dealer.ssh("Ann", "-s"), "sftp"]).stderr

    with socket.create_server(("127.0.0.1", 0)) as ours:
        target = f"127.0.0.1:{ours.getsockname()[1]}"
        assert "forwarding failed" in run(dealer.ssh("Ann", "-W", target)).stderr
        assert not select.select([ours], [], [], 0)[0]
    backward = ["-N", "-oExitOnForwardFailure=yes", "-R", f"{target}:{target}"]
    assert "remote port forwarding failed" in run(dealer.ssh("Ann", *backward)).stderr

    ann.send(move="one")  # none of those took the seat from her
    assert ann.read("turn")["id"] == 2


def test_a_wrong_code_learns_nothing_and_strangers_lock_nobody_out(host, home, tmp_path):
    dealer = host("countdown", "Ann=guest", "random", env=countdown(tmp_path / "site"))
    began = time.monotonic()
    near, far = run(dealer.ssh(dealer.codes["Ann"][:-1])), run(dealer.ssh("root"))
    assert time.monotonic() - began >= 2
    assert (near.returncode, near.stdout, near.stderr) == (255, "", far.stderr)
    assert "that code opens no seat" in near.stderr

    with ExitStack() as stack:
        address = "127.0.0.1", dealer.port
        idle = [stack.enter_context(socket.create_connection(address, PATIENCE)) for _ in range(70)]
        assert dealer.client(dealer.codes["Ann"].upper()).read("turn")["view"] == {"left": 5}
        with suppress(ConnectionError):
            while idle[0].recv(4096):  # it times out unless the oldest has been dropped
                pass

    listed = run(["ssh-keygen", "-lf", str(tmp_path / "known_hosts")]).stdout
    assert listed.split()[1] == dealer.invitations["fingerprint"]
    assert (home / "ssh/host_key").stat().st_mode & 0o777 == 0o600


def pour(descriptor, piece, most):
    """Write without reading, until the other end has stopped taking it. Returns the bytes."""
    os.set_blocking(descriptor, False)
    written = 0
    while written < most and select.select([], [descriptor], [], 0.5)[1]:
        with suppress(BlockingIOError):
            written += os.write(descriptor, piece)
    return written


def test_floods_from_guests_who_do_not_read_cost_the_others_nothing(host):
    dealer = host("yatz", "Ann=guest", "Bob=guest", "Cy=guest", "--seed=1")
    ann, bob, cy = dealer.client("Ann"), dealer.client("Bob"), dealer.terminal("Cy")
    turn = ann.read("turn")
    cy.wait("Yatz")
    process = psutil.Process(dealer.process.pid)
    before = process.memory_info().rss

    assert pour(bob.process.stdin.fileno(), b'{"op":"rules"}\n' * 256, 32 << 20) < 32 << 20
    fcntl.ioctl(cy.master, termios.TIOCSWINSZ, struct.pack("4H", 65535, 65535, 0, 0))
    assert pour(cy.master, b"\x0c\x1b[A" * 1024, 32 << 20) < 32 << 20
    ann.write(b"x" * (6 << 20) + b"\n")
    assert ann.read()["code"] == "too_long" and ann.read()["id"] == turn["id"]
    ann.send(move="score chance")
    assert dealer.client("Bob").read("turn")["seat"] == 1
    assert process.memory_info().rss - before < 30 << 20


def test_a_table_that_cannot_open_says_why_and_leaves_no_game(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = gamehost("host", "poker", f"--listen=127.0.0.1:{taken.getsockname()[1]}")
    assert busy.returncode == 1 and "the port is in use" in busy.stderr
    (home / "ssh/host_key").write_text("torn")
    damaged = gamehost("host", "poker", "--listen=127.0.0.1:0")
    assert damaged.returncode == 1 and "host_key is damaged" in damaged.stderr
    assert "gamehost match" in gamehost("host", "poker", "random", "random").stderr
    assert "gamehost host" in gamehost("play", "poker", "guest", "guest").stderr
    assert "needs a guest" in gamehost("play", "poker", "--listen=127.0.0.1:0").stderr
    assert not (home / "games").exists()
