"""The parent of one bot, which ends the bot and all that it started.

It runs as a script, in a session of its own, and so outlives a host that is killed outright. Its
arguments are the descriptor of a socket to the host, the bot's folder, any `NAME=value` for the
bot's environment, `--` and the bot's command. It writes a line with the error number from starting
the bot, or 0, and later one with the bot's exit status. When the host shuts the socket, or dies, it
ends the bot.

There is one for each bot process, so it imports little, and nothing of gamehost.
"""

import os
import signal
import sys
from contextlib import suppress

_GRACE_SECONDS = 0.2  # between SIGTERM and SIGKILL
_PR_SET_CHILD_SUBREAPER = 36


def kill_descendants(pid: int) -> None:
    import psutil

    with suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()


def _supervise(host: int, folder: str, variables: list[str], command: list[str]) -> None:
    from threading import Thread

    os.set_inheritable(host, False)
    adopts = _adopt_orphans()
    os.environ.update(dict(variable.split("=", 1) for variable in variables))
    try:
        os.chdir(folder)
        ignored_by_python = (signal.SIGPIPE, signal.SIGXFSZ)
        bot = os.posix_spawnp(
            command[0], command, os.environ, setpgroup=0, setsigdef=ignored_by_python
        )
    except OSError as error:
        _tell(host, error.errno or 1)
        return
    signal.signal(signal.SIGTERM, lambda *_: _signal_group(bot, signal.SIGKILL))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for pipe in range(3):  # or the host would not see the bot close them
        os.dup2(nowhere, pipe)
    _tell(host, 0)
    Thread(target=_end_when_told, args=(host, bot, adopts), daemon=True).start()
    while (ended := os.wait())[0] != bot:
        pass
    _signal_group(bot, signal.SIGKILL)
    with suppress(ChildProcessError):  # until no child is left
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                kill_descendants(os.getpid())
                os.wait()
    _tell(host, os.waitstatus_to_exitcode(ended[1]))


def _adopt_orphans() -> bool:
    """Have the bot's descendants stay ours when their parents die. Only Linux can."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            from ctypes import CDLL

            return bool(CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0)
    return False


def _end_when_told(host: int, bot: int, adopts: bool) -> None:
    from time import sleep

    with suppress(OSError):
        os.read(host, 1)
    if adopts:  # elsewhere, a bot that obeyed would leave its children untraceable
        _signal_group(bot, signal.SIGTERM)
        sleep(_GRACE_SECONDS)
    kill_descendants(os.getpid())


def _signal_group(group: int, number: int) -> None:
    with suppress(OSError):
        os.killpg(group, number)


def _tell(host: int, number: int) -> None:
    with suppress(OSError):
        os.write(host, b"%d\n" % number)


if __name__ == "__main__":
    divider = sys.argv.index("--", 3)
    _supervise(int(sys.argv[1]), sys.argv[2], sys.argv[3:divider], sys.argv[divider + 1 :])
    os._exit(0)  # the other thread may be half way through an import
