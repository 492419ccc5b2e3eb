"""The flags and exit status of `gamehost trace --feed`."""

from pathlib import Path

from support.commands import gamehost

SAMPLES = Path(__file__).parent / "samples/bots"


def test_a_fed_bot_takes_a_folder_a_wrapper_and_a_memory_limit():
    flags = ("--folder", SAMPLES, "--wrap", "env PYTHONDONTWRITEBYTECODE=1", "--memory-limit", "1G")
    trace = SAMPLES / "trace-format-1.ndjson"
    assert gamehost("trace", trace, "--feed", "greedy.py:choose", *flags).returncode == 0
    assert gamehost("trace", trace, "--feed", "echo nonsense", *flags).returncode == 1
