"""A tap in a browser against a key over SSH, on loopback: python -m benchmarks.browser

Each choice of a card or die is made in turn in Chromium, at a phone's size, and through OpenSSH
at a like table. A key is timed as in `benchmarks.keypress`, to the last byte of its frame. A tap
is timed in the page, from its click until the new board is in the page and laid out. Neither time
includes painting.
"""

from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import sleep

import psutil
from playwright.sync_api import Browser

from benchmarks.keypress import time_key
from tests.support.browsers import WEB, Tab, chromium
from tests.support.pty_console import ENTER, LEFT, RIGHT
from tests.support.ssh_guests import Host

TARGET_RATIO = 2
TAPS = 100
IDLE_SECONDS = 20

# A game's arguments, a move that leads to a choice of pieces, and keys that change the board.
GAMES = {
    "commerce": ("casual casual -o dealer=0", "keep-hand", [RIGHT, LEFT]),
    "poker": ("casual -o dealer=0", "call", ["1"]),
    "yatz": ("", "", ["1"]),
}
_TIME_A_TAP = """() => new Promise((done) => {
  const board = document.getElementById("board"), start = performance.now();
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    board.querySelector(".tap").getBoundingClientRect();
    done(performance.now() - start);
  });
  watcher.observe(board, { childList: true });
  (board.querySelector('[data-tap^="hand"]') ?? board.querySelector(".tap")).click();
})"""


def times(browser: Browser, folder: Path, game: str) -> tuple[list[float], list[float]]:
    """In milliseconds: the keys', and the taps'."""
    arguments, opening, keys = GAMES[game]
    table, env = [game, "guest", *arguments.split(), "--seed=3"], {"GAMEHOST_HOME": folder}
    with Host(folder, *table, env=env) as by_ssh, Host(folder, *table, *WEB, env=env) as by_web:
        console = by_ssh.terminal("guest")
        tab = Tab(browser, by_web.invitations["guests"][0]["url"]).join()
        if game == "poker":  # the console reads past the others' introductions by itself
            console.wait("Enter go on")
            console.send(ENTER)
        console.wait("Your move")
        if opening:
            console.press(f":{opening}{ENTER}", "Enter")
            tab.tap(tab.page.locator("#keys button", has_text=opening[:4]))
        tab.page.locator(".tap").first.wait_for()
        by_key, by_tap = [], []
        for key in islice(cycle(keys), TAPS):
            by_key.append(time_key(console, key))
            sleep(0.05)  # as before a key, all is left to go quiet
            by_tap.append(tab.page.evaluate(_TIME_A_TAP))
        tab.page.close()
        return by_key, by_tap


def idle_cpu(browser: Browser, folder: Path) -> float:
    """The seconds that a host uses while a guest in a browser thinks."""
    with Host(folder, "yatz", *WEB, env={"GAMEHOST_HOME": folder}) as host:
        Tab(browser, host.invitations["guests"][0]["url"]).join()
        process = psutil.Process(host.process.pid)
        sleep(1)
        before = sum(process.cpu_times()[:2])
        sleep(IDLE_SECONDS)
        return float(sum(process.cpu_times()[:2]) - before)


def main() -> None:
    print(f"To the redrawn board in ms, medians of {TAPS}; target ratio {TARGET_RATIO}")
    print(f"{'game':10}{'SSH key':>10}{'tap':>10}{'ratio':>10}")
    with chromium() as browser:
        for game in GAMES:
            with TemporaryDirectory() as folder:
                key, tap = map(median, times(browser, Path(folder), game))
            print(f"{game:10}{key:10.2f}{tap:10.2f}{tap / key:10.2f}")
        with TemporaryDirectory() as folder:
            idle = idle_cpu(browser, Path(folder))
    print(f"A waiting table: {idle:.2f} s of CPU time in {IDLE_SECONDS} s")


if __name__ == "__main__":
    main()
