"""The site of `gamehost report --html`: its sample, its links, and its pages in a real browser."""

import re
import shutil

import pytest

from gamehost.arena.report.site.games import short_names
from support.arena import add_entry, records, result
from support.commands import gamehost

TALK = "</script><img src=x onerror=document.title=1>"
ERRS_AT_130 = r"""while read -r line; do
  case $line in *'"type":"turn"'*) echo "{\"move\":\"$(((turns += 1) / 130 * 9))\"}";; esac
done
"""
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


def publish(tmp_path, *command):
    result(*command, "--out", tmp_path / "out")
    assert gamehost("report", tmp_path / "out", "--html", tmp_path / "web").returncode == 0
    return {path.name: path.read_text() for path in (tmp_path / "web").iterdir()}


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.mark.slow
def test_saved_links_last_and_a_late_entrant_gets_games(tmp_path):
    entries = tmp_path / "entries"
    for name in ("bob", "cy"):
        add_entry(entries, name)
    league = ("tournament", "pick", "--entries", entries, "--games", 50, "--move-time", 60)
    before = publish(tmp_path, *league)
    add_entry(entries, "ann")
    after = publish(tmp_path, *league)
    for name, page in before.items():
        assert re.search("<title>.*", page)[0] in after[name]
    assert after["player-ann.html"].count('href="game-') == 2
    (tmp_path / "web/player-dan.html").write_text("mine")
    add_entry(entries, "dan")
    result(*league, "--out", tmp_path / "out")
    done = gamehost("report", tmp_path / "out", "--html", tmp_path / "web")
    assert (done.returncode, "player-dan.html is not gamehost's" in done.stderr) == (2, True)
    assert (tmp_path / "web/index.html").read_text() == after["index.html"]


@pytest.mark.slow
def test_in_a_field_of_sixty_everyone_has_games_against_different_opponents(tmp_path):
    names = [f"p{number}" for number in range(60)]
    players = [f"{name}=low" for name in names]
    pages = publish(
        tmp_path, "tournament", "pick", *players, "--games", 2, "--tables", 180, "-o", "turns=1"
    )
    for name in names:
        games = pages[f"player-{name}.html"].partition("Sample games")[2]
        assert len(set(re.findall(r"<bdi>(\w+)", games)) - {name}) >= 3


def test_meetings_say_whose_share_it_is_and_of_how_many_games(tmp_path):
    page = publish(tmp_path, "tournament", "pick", "low", "cheats", "--games", 6)["player-low.html"]
    words = " ".join(re.sub("<.*?>", " ", page).split())
    assert "Opponent low finished ahead in Of cheats 100% 6 games" in words


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Ann Lee", "eve_48213_hw3"], ["Ann Lee", "eve"]),
        (["eve_48213_hw3", "eve_48214_hw3"], ["A.48213", "B.48214"]),
        (["submission001", "submission002"], ["A.submiss…", "B.submiss…"]),
        (["山田太郎と花子", "Zoë"], ["山田太郎…", "Zoë"]),
    ],
)
def test_names_at_the_table_are_short_and_differ(names, short):
    assert short_names(names) == short


@pytest.mark.slow
def test_the_step_survives_back_and_reload(tmp_path, browser):
    add_entry(tmp_path / "entries", "ann", move=f'2","say":"{TALK}')
    league = ("--entries", tmp_path / "entries", "--games", 2, "--move-time", 60)
    publish(tmp_path, "tournament", "pick", "low", *league)
    page = browser.new_page()
    page.goto((tmp_path / "web/index.html").as_uri())
    page.click(".games a")

    def state():
        shown = page.locator("#log li:visible, #log li:not([hidden])").count()
        return page.input_value("#step"), page.text_content("#count"), shown

    assert state() == ("1", "1 / 5", 1) and "Deal" in page.text_content("#board")
    page.keyboard.press("End")
    assert re.search(r"Game over\. (\w+ won|It is a draw)", page.text_content("#log li:last-child"))
    assert TALK in page.text_content("#log") and not page.locator("img").count()
    page.click("#back")
    page.keyboard.press("ArrowLeft")
    page.click("h1 a")
    page.go_back()
    assert state() == ("3", "3 / 5", 3)
    page.reload()
    assert state() == ("3", "3 / 5", 3)
    page.click("#next")
    page.go_back()
    assert page.url.endswith("index.html")


@pytest.mark.slow
def test_a_long_game_keeps_its_ending_and_its_fault(tmp_path, browser):
    (tmp_path / "bot.sh").write_text(ERRS_AT_130)
    players = (f"ann=sh {tmp_path}/bot.sh", "high", "--move-time", 60)
    publish(tmp_path, "match", "pick", *players, "-o", "turns=200", "--games", 2)
    lines = records(tmp_path / "out")["000001-1"]
    assert [line.get("type") for line in lines].index("fault") == 259
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto((tmp_path / "web/player-ann.html").as_uri())
    page.click("text=this game")
    # The start, 200 moves, the 10 before the fault and its own; then 10 more and the last 100.
    assert page.text_content("#count") == "212 / 322"
    assert "48 moves are left out here" in page.inner_text("#log")
    page.keyboard.press("End")
    assert "high won" in page.inner_text("#log li:last-child")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
