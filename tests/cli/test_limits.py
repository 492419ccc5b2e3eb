"""Past each limit in docs/limits.md a command refuses, and names it, in little memory and CPU."""

import resource
import subprocess

import pytest

from support.commands import GAMEHOST, environment


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        ("serve poker -o bankroll=1000000001", "1,000,000,000"),
        ("serve poker -o limit=" + "9" * 5000, "up to 100"),
        ("serve commerce -o hands=-1", "from 0"),
        ("serve yatz --seats 1000000000000", "1 to 6"),
        ("match yatz random --games 1000000000001", "1000000000000"),
        ("match yatz random --jobs 257", "256"),
        ("tournament yatz" + " random" * 1001, "1,000"),
        ("tournament commerce" + " random" * 1000, "10,000"),
        ("tournament poker random casual --tables 10001", "10,000"),
        ("tournament poker --roster /dev/zero", "1 MiB"),
        ("scaffold " + "x" * 41, "40"),
    ],
    ids=lambda text: text[:45],
)
def test_refusal(arguments, limit, tmp_path):
    done = subprocess.run(
        [GAMEHOST, *arguments.split()],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=environment(OPENBLAS_NUM_THREADS=1),
        preexec_fn=cap,
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert limit in done.stderr and len(done.stderr) < 400
