"""`gamehost report`, and its site in a real browser."""

import os
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

from support.arena import add_entry, records, result, running, wait_until
from support.commands import PATIENCE, gamehost

HOSTILE = "<img src=x onerror=document.title=1>"
TALK = "</script><script>document.title=1</script>"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def league(tmp_path):
    """The --out folder of a league with all that a site must leave out or keep as text."""
    entries = tmp_path / "private-entries"
    add_entry(entries, HOSTILE, move=f'2","say":"{TALK}')
    add_entry(entries, "lost", command=b"sh -c 'echo private-stderr >&2'")
    unnamed = "sh -c 'echo private-stderr >&2' private-command"
    flags = ("--entries", entries, "--games", 20, "--move-time", 60, "--out", tmp_path / "out")
    result("tournament", "pick", "low", unnamed, *flags)
    return tmp_path / "out"


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_it_prints_what_the_run_printed(tmp_path, command):
    run = (command, "pick", "random", "cheats", "high", "--games", 6, "--out", tmp_path)
    text = gamehost(*run).stdout
    assert gamehost("report", tmp_path).stdout == text
    for flag in ("--json", "--csv"):
        assert gamehost("report", tmp_path, flag).stdout == gamehost(*run, flag).stdout


def test_a_run_that_goes_on_is_reported_and_left_alone(tmp_path):
    journal = tmp_path / "journal.ndjson"
    command = ("match", "pick", "waits", "low", "--games", 10**9, "--out", tmp_path)
    with running(*command, env={"WAIT_SECONDS": 0.05}) as host:
        wait_until(lambda: journal.exists() and b"\n" in journal.read_bytes())
        report = result("report", tmp_path)
        assert (report["finished"], report["games"] > 0, host.poll()) == (False, True, None)
    cut = journal.read_bytes() + b'{"table":0,'
    journal.write_bytes(cut)
    assert result("report", tmp_path)["games"] >= report["games"]
    assert journal.read_bytes() == cut


def test_the_site_is_whole_and_gives_nothing_away(league, tmp_path):
    site = tmp_path / "site-out"
    site.mkdir()
    (site / "game-99.html").write_text("of an earlier site")
    (site / "CNAME").write_text("mine")
    assert gamehost("report", league, "--html", site).stderr == ""
    pages = {path.name: path.read_text() for path in site.glob("*.html")}
    assert (len(pages), (site / "CNAME").exists()) == (1 + 3 + 24, True)
    seeds = {lines[0]["seed"] for lines in records(league).values()}
    secrets = [*seeds, result("report", league)["seed"], "private-", "bot.sh", str(tmp_path)]
    linked = set()
    for html in pages.values():
        assert not [secret for secret in secrets if secret in html]
        page = Page(html)
        assert "img" not in page.tags
        assert page.tags.count("script") <= 1
        linked.update(page.links)
    assert linked == set(pages)
    index = Page(pages["index.html"])
    assert index.tags.count("svg") == 3
    assert all(words in index.text for words in (HOSTILE, "bot 2", "lost: crashed"))
    assert "40 crash" in Page(pages["player-2.html"]).text


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_a_game_is_stepped_through_in_a_browser(league, tmp_path):
    site = tmp_path / "site-out"
    gamehost("report", league, "--html", site)
    html = next(text for p in site.glob("game-*") if "said:" in (text := p.read_text()))
    presses = """<script>
      const seen = [];
      const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", {key}));
      const shown = () => document.querySelectorAll("#log li:not([hidden])").length;
      for (const act of [() => 0, () => next.click(), () => press("End"), () => back.click()]) {
        act();
        seen.push(`${count.value} ${shown()} ${board.textContent.includes("Deal")}`);
      }
      document.body.dataset.seen = seen.join(", ");
    </script>"""
    (site / "pressed.html").write_text(html + presses)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom"
    flags += " --disable-background-networking --disable-component-update"
    flags += " --no-sandbox" if os.geteuid() == 0 else ""
    profile = f"--user-data-dir={tmp_path / 'profile'}"
    command = [CHROMIUM, *flags.split(), profile, (site / "pressed.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE).stdout
    (seen,) = re.findall('data-seen="(.*?)"', dom)
    assert seen == "1 / 5 1 true, 2 / 5 2 true, 5 / 5 5 true, 4 / 5 4 true"
    assert TALK in Page(dom).text
    assert "Pick league</title>" in dom


def test_mistakes_are_named(tmp_path):
    out, other = tmp_path / "out", tmp_path / "other"
    result("match", "pick", "low", "--games", 2, "--seed", 1, "--out", out)
    other.mkdir()
    (other / "index.html").write_text("mine")
    for arguments, words in [
        ((other,), "holds no run"),
        ((out, "--json", "--html", other), "not both"),
        ((out, "--html", other), "is not gamehost's"),
        ((out, "--html", tmp_path), "must not be published"),
    ]:
        done = gamehost("report", *arguments)
        assert (done.returncode, done.stdout, words in done.stderr) == (2, "", True)
    assert "short enough to be guessed" in gamehost("report", out, "--html", out / "site").stderr


def test_a_run_that_goes_on_is_not_called_stopped(tmp_path):
    with running("match", "pick", "low", "high", "--games", 10**9, "--out", tmp_path):
        wait_until((tmp_path / "records").exists)
        assert "still playing, after" in gamehost("report", tmp_path).stdout
    assert "stopped after" in gamehost("report", tmp_path).stdout
