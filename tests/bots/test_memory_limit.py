"""--memory-limit counts what a bot and its children really use."""

import shutil
import subprocess
from collections import defaultdict

import psutil
import pytest
from started import Played, write_bot

from gamehost.bots.memory import MemoryWatch
from gamehost.cli.arguments import bot_limits
from gamehost.core.errors import UsageError
from support.commands import ROOT, gamehost

MIB = 1 << 20
CHILDREN = """
    {parent}
    for _ in range(3):
        ready, tell = os.pipe()
        if os.fork() == 0:
            os.setsid()
            if os.fork() == 0:
                {child}
                os.write(tell, b".")
                time.sleep(600)
            os._exit(0)
        os.read(ready, 1)
"""
JAVA_BOT = r"""
public class Bot {
    public static void main(String[] arguments) throws Exception {
        byte[] held = new byte[Integer.parseInt(arguments[0]) << 20];
        java.util.Arrays.fill(held, (byte) 1);
        var input = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; held[0]++)
            if (line.startsWith("{\"type\":\"turn\""))
                System.out.println("{\"move\":\"" + line.split("\"legal\":..")[1].split("\"")[0] + "\"}");
    }
}
"""  # noqa: E501


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def assert_over(played, limit):
    (fault,) = played.faults
    assert fault.startswith("crash: It went over the memory limit")
    assert f"allows {limit} MiB" in fault


@pytest.mark.parametrize(
    ("before", "on_turn"),
    [
        ("held = b'x' * (80 << 20)", "move(turn)"),
        ("", "held = b'x' * (80 << 20); time.sleep(600)"),
        (CHILDREN.format(parent="", child="held = b'x' * (25 << 20)"), "move(turn)"),
    ],
    ids=["at once", "while it thinks", "in orphaned children"],
)
def test_going_over_is_a_crash(tmp_path, before, on_turn):
    bot = write_bot(tmp_path / "bot.py", on_turn, before)
    assert_over(Played(bot, memory_limit=64 * MIB), 64)


@pytest.mark.parametrize(
    "before",
    [
        "import mmap; held = mmap.mmap(-1, 1 << 30)",
        CHILDREN.format(parent="held = b'x' * (25 << 20)", child="pass"),
    ],
    ids=["reserved", "shared"],
)
def test_memory_counts_only_if_used_and_only_once(tmp_path, before):
    assert Played(write_bot(tmp_path / "bot.py", before=before), memory_limit=64 * MIB).faults == []


@needs("node")
def test_node(tmp_path):
    bot = ROOT / "examples/bots/bot.js"
    (tmp_path / "greedy.js").write_text(
        f"global.held = Buffer.alloc(2e8, 1); require({str(bot)!r})"
    )
    assert Played(f"node {bot}", memory_limit=128 * MIB).faults == []
    assert_over(Played(f"node {tmp_path}/greedy.js", memory_limit=128 * MIB), 128)


@pytest.mark.slow
@needs("javac")
def test_java(tmp_path):
    (tmp_path / "Bot.java").write_text(JAVA_BOT)
    subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "Bot.java"], cwd=tmp_path, check=True)
    assert Played("java Bot 1", folder=tmp_path, memory_limit=128 * MIB).faults == []
    assert_over(Played("java Bot 150", folder=tmp_path, memory_limit=128 * MIB), 128)


def test_serve_takes_the_flag(tmp_path):
    bot = write_bot(tmp_path / "bot.py", before="held = b'x' * (80 << 20)")
    done = gamehost("serve", "yatz", bot, "client", "--memory-limit", "64M")
    assert "has a fault (crash). It went over the memory limit" in done.stderr


@pytest.mark.parametrize(
    ("text", "mebibytes"),
    [
        ("512M", 512),
        ("512mb", 512),
        (" 512 MiB", 512),
        ("1.5G", 1536),
        ("2048k", 2),
        ("1048576", 1),
    ],
)
def test_sizes(text, mebibytes):
    assert bot_limits(None, 0, 0, None, text).memory_limit == mebibytes * MIB


@pytest.mark.parametrize("text", ["512", "0M", "-1G", "", "lots", "1e9", "nan", "9" * 400 + "G"])
def test_other_sizes_are_refused(text):
    with pytest.raises(UsageError, match="such as 512M"):
        bot_limits(None, 0, 0, None, text)


def test_an_older_process_that_names_the_bot_as_its_parent_is_not_charged():
    """As on Windows, when a bot is given the id of some program's dead parent."""
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bot:
        watch = MemoryWatch(bot.pid, True, 10 << 20, lambda: None)
        watch.close()
        watch.measure(defaultdict(list, {bot.pid: [psutil.Process()]}))
    assert psutil.Process().memory_full_info().pss > 10 << 20
    assert watch.excess is None
