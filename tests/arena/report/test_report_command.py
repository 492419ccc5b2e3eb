"""`gamehost report`, and what its site may hold."""

import shlex
from html.parser import HTMLParser

import pexpect
import pytest

from gamehost.arena.report.site.files import player_page
from support.arena import add_entry, records, result, running, wait_until
from support.commands import GAMEHOST, PATIENCE, gamehost

HOSTILE = "<img src=x onerror=document.title=1>"
TALK = "</script><script>document.title=1</script>"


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
    (site / "game-99.html").write_text("mine")
    (site / "CNAME").write_text("mine")
    assert gamehost("report", league, "--html", site).stderr == ""
    pages = {path.name: path.read_text() for path in site.glob("*.html")}
    assert pages.pop("game-99.html") == "mine"
    assert (len(pages), (site / "CNAME").exists()) == (1 + 3 + 24, True)
    seeds = {lines[0]["seed"] for lines in records(league).values()}
    secrets = [*seeds, result("report", league)["seed"], "private-", "bot.sh", str(tmp_path)]
    linked = set()
    for html in pages.values():
        assert not [secret for secret in secrets if secret in html]
        page = Page(html)
        assert "img" not in page.tags
        assert page.tags.count("script") <= 1
        linked.update(link.partition("#")[0] for link in page.links if link[0] != "#")
    assert linked == set(pages)
    index = Page(pages["index.html"])
    assert index.tags.count("svg") == 3
    assert all(words in index.text for words in (HOSTILE, "bot 2", "lost: crashed"))
    assert "40 crash" in Page(pages[player_page("bot 2")]).text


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


def test_on_a_terminal_a_fault_is_reported_in_full_once():
    bot = "ann=sh -c 'echo last words >&2'"
    seen = pexpect.run(
        shlex.join([GAMEHOST, "match", "pick", "low", bot, "--games", "2"]), timeout=PATIENCE
    )
    assert (seen.count(b"ann has a fault"), seen.count(b"| last words")) == (2, 1)


@pytest.mark.slow
@pytest.mark.parametrize("named", [[], ["low", "high"]])
def test_on_a_terminal_a_reason_for_not_qualifying_is_given_once(tmp_path, named):
    entries = tmp_path / "entries"
    add_entry(entries, "ann", command=b"sh -c 'echo last words >&2'")
    (entries / "bob").mkdir()
    command = [GAMEHOST, "tournament", "pick", *named, "--entries", str(entries), "--games", "2"]
    seen = pexpect.run(shlex.join(command), timeout=PATIENCE)
    assert (seen.count(b"| last words"), seen.count(b"no command.txt")) == (1, 1)


@pytest.mark.parametrize("game", ["pick", "solo", "pairs"])
def test_a_league_that_nobody_qualified_for_has_no_players(tmp_path, game):
    (tmp_path / "entries/ann").mkdir(parents=True)
    out, site = tmp_path / "out", tmp_path / "pages"
    gamehost("tournament", game, "--entries", tmp_path / "entries", "--out", out)
    report = result("report", out)
    assert (report["players"], report["tables"], report["cross_table"]) == ([], 0, [])
    assert gamehost("report", out, "--csv").stdout == "name\n"
    assert "No entrant has qualified.\n\nann did not qualify" in gamehost("report", out).stdout
    gamehost("report", out, "--html", site)
    assert [page.name for page in site.iterdir()] == ["index.html"]
