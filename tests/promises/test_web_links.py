"""`--web`: its flags, its JSON fields, and the links of a table that was left unfinished."""

import os
import shutil
from hashlib import blake2b
from pathlib import Path

from support.commands import gamehost
from support.ssh_guests import ANY_PORT, Host

SAMPLES = Path(__file__).parent / "samples" / "ssh"


def test_a_saved_table_reopens_with_its_link(home, tmp_path):
    record = shutil.copy(SAMPLES / "unfinished.jsonl", tmp_path.resolve())
    name = blake2b(os.fsencode(record), digest_size=8).hexdigest()
    (home / "ssh").mkdir(parents=True)
    shutil.copy(SAMPLES / "table-with-web.json", home / "ssh" / f"table-{name}.json")
    with Host(tmp_path, "--resume", record, ANY_PORT) as host:
        (ann,) = host.invitations["guests"]
        assert ann["url"] == "https://games.example/friday/#kgm9t3tp5rbyymki"
        assert ann["command"].startswith("ssh ") and host.invitations["web_port"] > 0


def test_the_flags_stay():
    for command in ("play", "host"):
        words = gamehost(command, "--help").stdout.split()
        assert {"--web", "--web-port", "--public-url"} <= set(words)
