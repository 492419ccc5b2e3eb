"""`host`: its flags, its JSON fields, and a table that was left unfinished in format 1."""

import os
import shutil
from hashlib import blake2b
from pathlib import Path

import pytest

from support.commands import gamehost
from support.ssh_guests import ANY_PORT, Host

SAMPLES = Path(__file__).parent / "samples" / "ssh"


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH is not installed")
def test_a_table_of_format_1_reopens_with_its_code_hints_clock_and_games(home, tmp_path):
    record = shutil.copy(SAMPLES / "unfinished.jsonl", tmp_path.resolve())
    name = blake2b(os.fsencode(record), digest_size=8).hexdigest()
    (home / "ssh").mkdir(parents=True)
    shutil.copy(SAMPLES / "table.json", home / "ssh" / f"table-{name}.json")
    with Host(tmp_path, "--resume", record, ANY_PORT) as host:
        code, port = "kgm9t3tp5rbyymki", host.port
        command = f"ssh -p {port} {code}@127.0.0.1"
        guests = [{"name": "Ann", "seat": 0, "code": code, "command": command}]
        assert host.invitations.items() >= {"port": port, "guests": guests}.items()
        assert host.invitations["fingerprint"].startswith("SHA256:")
        ann = host.client("Ann")
        turn = ann.read("turn")
        assert turn["view"]["to_call"] == 9 and 500_000 < turn["time_ms"] <= 610_000
        ann.send(op="hint")
        assert ann.read()["type"] == "hint"
        ann.send(move="fold")
        result = {"scores": [-5, 5], "ranks": [2, 1], "faults": [None, None]}
        assert host.read().items() >= (result | {"game": 1, "reason": "finished"}).items()
        assert ann.read("start")["seat"] == 0


def test_the_flags_stay():
    both = ["--listen", "--hints", "--resume", "--move-time", "--seed", "--seats", "--record"]
    for command, own in (("play", []), ("host", ["--games", "--json", "--option", "--rig"])):
        assert {*both, *own} <= set(gamehost(command, "--help").stdout.split())
