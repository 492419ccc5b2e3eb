"""The page in a real browser. The record says what was played."""

import json
import re
import shutil
import signal
from pathlib import Path

import pytest

from support.browsers import CHROMIUM, DESKTOP, WEB, Tab, chromium
from support.proxy import Proxy
from support.pty_console import Console
from support.sites import add_package
from support.ssh_guests import ANY_PORT, ssh_command

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
slow = pytest.mark.slow
needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH is not installed")

EXAMPLES = Path(__file__).parents[2] / "examples" / "plugins"
POKER = "poker", "Ann=guest", "casual", "-o", "dealer=1", "--seed=3"
CLOSED = "the host has closed the table"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    tabs = []

    def open_tab(url, **device):
        tabs.append(Tab(browser, url, **device))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
        assert tab.errors == []


@pytest.fixture
def record(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def examples(tmp_path):
    """An environment in which three of the example plugins are found."""
    games = {name: name.title() for name in ("nim", "spades", "hearts")}
    source = "\n".join(f"from gamehost_{name} import {game}" for name, game in games.items())
    add_package(tmp_path / "site", "some-examples", source, games)
    return {"PYTHONPATH": ":".join(map(str, [tmp_path / "site", *map(EXAMPLES.joinpath, games)]))}


def moves(record, seat=0):
    lines = map(json.loads, record.read_text().splitlines())
    return [line["move"] for line in lines if line.get("type") == "move" and line["seat"] == seat]


def piece(tab, name):
    return tab.page.locator(f'[data-tap="{name}"]')


def card_of(tap):
    return (
        tap.get_attribute("aria-label").replace("10", "T").translate(str.maketrans("♣♦♥♠", "cdhs"))
    )


def assert_fits_a_phone(tab):
    window = tab.page.evaluate("[innerWidth, document.documentElement.scrollHeight]")
    assert window == [375, 667]
    for part in tab.page.locator("#board, #log li:last-child, #controls").all():
        box = part.bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= 667
    for target in tab.page.locator("#controls button:visible, #board .tap").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 40


def test_a_hand_of_poker_is_played_on_a_phone_by_taps(host, visit, record):
    table = host(*POKER, "-o", "hands=1", "--record", record)
    tab = visit(table.urls["Ann"]).join()
    assert "Your turn" in tab.page.title()
    assert re.search(r"(?s)of (clubs|diamonds|hearts|spades).*Your move", tab.text("spoken"))
    assert_fits_a_phone(tab)
    tab.page.get_by_role("slider").fill("7")
    tab.tap("More")
    tab.tap("bet $8")
    while tab.reach_turn() and not piece(tab, "1").count():
        tab.tap("call")
    thrown = card_of(piece(tab, "5"))
    for name in "455":  # the second tap on a card takes it back
        tab.tap(piece(tab, name))
    tab.tap(piece(tab, "4"))
    tab.tap(piece(tab, "5"))
    tab.tap("draw 1")
    while tab.reach_turn():
        tab.tap("Moves")
        tab.tap(tab.page.locator("#sheet").get_by_role("button", name=re.compile("^(call|check)")))
    tab.page.keyboard.press("Enter")  # or the offer of a review would pass by itself
    tab.wait("notice", CLOSED)
    assert moves(record)[0] == "bet 8" and f"draw {thrown}" in moves(record)
    assert re.search("won|wins|lost|draw|tie", tab.text("message"))
    assert table.read()["reason"] == "finished"


@slow
def test_commerce_is_played_to_its_end_by_taps(host, visit, record):
    table = host("commerce", "Ann=guest", "casual", "-o", "hands=2", "--seed=3", "--record", record)
    tab, swaps = visit(table.urls["Ann"]).join(), 0
    while tab.reach_turn():
        assert_fits_a_phone(tab)
        if tab.button("keep your hand").count():
            tab.tap("keep your hand")
        elif swaps := swaps ^ 1:
            tab.tap(tab.page.locator('[data-tap^="hand"]'))
            tab.tap(tab.page.locator('[data-tap^="widow"]'))
        else:
            tab.tap(piece(tab, "knock"))
            if tab.button("knock anyway").count():
                tab.tap("knock anyway")
    assert table.read()["reason"] == "finished"
    assert {move.split()[0] for move in moves(record)} == {"keep-hand", "swap", "knock"}


@slow
def test_yatz_is_played_to_its_end_by_taps(host, visit, record):
    table = host("yatz", "Ann=guest", "--record", record)
    tab, meant = visit(table.urls["Ann"]).join(), []
    while tab.reach_turn():
        assert_fits_a_phone(tab)
        tab.tap(piece(tab, "2"))
        tab.tap(piece(tab, "5"))
        tab.tap("reroll 2")
        tab.reach_turn()
        slot = tab.page.locator(".tap.on-text").last.get_attribute("data-tap")
        tab.tap(piece(tab, slot))
        tab.tap(piece(tab, slot))
        meant += ["reroll 2 5", f"score {slot}"]
    assert moves(record) == meant and len(meant) == 26
    assert str(table.read()["scores"][0]) in tab.text("message")


@slow
def test_spades_is_played_to_its_end_by_taps(host, visit, record, examples):
    players = "Ann=guest", *["random"] * 3
    table = host("spades", *players, "-o", "target=1", "--seed=3", "--record", record, env=examples)
    tab, meant = visit(table.urls["Ann"]).join(), []
    while tab.reach_turn():
        cards = tab.page.locator(".tap")
        if cards.count() == 1:  # an only move is made by itself
            meant.append(cards.get_attribute("data-tap"))
            tab.page.locator(f'[data-tap="{meant[-1]}"]').wait_for(state="detached")
            continue
        assert_fits_a_phone(tab)
        meant.append(cards.last.get_attribute("data-tap") if cards.count() else "bid 3")
        tab.tap(cards.last if cards.count() else "bid 3")
    assert table.read()["reason"] == "finished"
    assert set(meant) <= set(moves(record)) and len(moves(record)) % 14 == 0


@slow
def test_three_of_thirteen_cards_are_passed_by_taps(host, visit, record, examples):
    table = host("hearts", "Ann=guest", *["random"] * 3, "--record", record, env=examples)
    tab = visit(table.urls["Ann"]).join()
    assert_fits_a_phone(tab)
    assert tab.text("keys") == "Mark 3 to pass"
    meant = [card_of(piece(tab, name)) for name in ("0", "6", "12")]
    for name in ("12", "0", "6"):
        tab.tap(piece(tab, name))
    tab.tap(tab.page.locator("#keys .primary"))
    assert moves(record)[0] == " ".join(["pass", *meant])


@slow
def test_a_game_with_no_taps_is_played_by_buttons_and_by_typing(host, visit, record, examples):
    tab = visit(host("nim", "Ann=guest", "random", "--record", record, env=examples).urls["Ann"])
    box = tab.join().page.get_by_label("Type a move")
    box.fill("take 9 a")
    box.press("Enter")
    tab.page.locator("#message:not(:empty)").wait_for()
    assert moves(record) == []
    box.fill("take 1 c")
    box.press("Enter")
    tab.settle()
    for _ in range(30):
        if not tab.reach_turn():
            break
        # An only move is made by itself, so its button may have gone.
        tab.page.evaluate("document.querySelector('#keys button')?.click()")
        tab.settle()
    assert moves(record)[0] == "take 1 c" and "Game over" in tab.text("status")


@slow
def test_the_terminals_keys_work_at_a_computer(host, visit, record):
    tab = visit(host("yatz", "Ann=guest", "--record", record).urls["Ann"], **DESKTOP).join()
    tab.page.keyboard.press("s")
    tab.wait("sheet[open]", "Grand total")
    tab.page.keyboard.press("Escape")
    tab.settle()
    tab.tap(piece(tab, "1"))
    for key in ("3", "Enter"):
        tab.page.keyboard.press(key)
    tab.settle()
    tab.reach_turn()
    tab.page.keyboard.type(":score chance\n")
    tab.wait("log", "chance")
    assert moves(record) == ["reroll 1 3", "score chance"]
    tab.tap("Sound")
    tab.page.reload()
    tab.page.locator("#sound[aria-pressed=false]").wait_for()


@slow
@pytest.mark.parametrize("strips_path", [True, False])
def test_a_turn_outlasts_lost_connections_behind_a_proxy(host, visit, record, strips_path):
    with Proxy(strips_path) as proxy:
        table = host(*POKER, "--record", record, "--public-url", proxy.url)
        proxy.port = table.web_port
        tab = visit(table.urls["Ann"]).join()
        log = tab.text("log")
        proxy.is_down = True
        proxy.cut()
        tab.wait("notice", "Still trying")
        proxy.is_down = False
        tab.page.locator("#notice").wait_for(state="hidden")
        proxy.mute()  # as when a phone has slept
        before = len(proxy.requests)
        with tab.page.expect_websocket():
            tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        tab.page.locator("#notice").wait_for(state="hidden")
        assert len(proxy.requests) > before
        tab.page.reload()
        tab.page.goto("about:blank")
        tab.page.go_back()
        tab.reach_turn()
        assert tab.text("log") == log
        tab.tap("check")
        assert moves(record) == ["check"]
        assert table.codes["Ann"].encode() not in b"".join(proxy.requests)


@slow
def test_a_second_tab_takes_the_seat_and_only_a_tap_takes_it_back(host, visit):
    url = host(*POKER).urls["Ann"]
    first, second = visit(url).join(), visit(url)
    first.tap("Rules")  # the second has only opened the link, so the first still plays
    first.wait("sheet[open]", "ante")
    assert first.page.locator("#notice").is_hidden()
    second.join()
    first.wait("notice", "another tab")
    assert "Your turn" not in first.page.title()
    first.page.reload()
    first.tap("Join")
    second.wait("notice", "another tab")
    second.tap("Play here")
    first.wait("notice", "another tab")


@slow
def test_a_wrong_link_promises_no_seat(host, visit):
    tab = visit(host(*POKER).urls["Ann"] + "x")
    tab.button("Join").tap()
    tab.wait("door", "opens no seat")
    assert "waiting" not in tab.text("door")


@slow
def test_the_board_follows_a_phone_that_is_turned_while_typing(host, visit):
    tab = visit(host(*POKER).urls["Ann"]).join()
    tab.page.get_by_label("Type a move").focus()
    tab.page.set_viewport_size({"width": 1000, "height": 600})
    tab.page.locator('.board > div:not([style*="--columns:41;"])').wait_for()


@slow
def test_the_link_outlasts_the_host(host, visit, record):
    table = host(*POKER, "--record", record)
    tab = visit(table.urls["Ann"]).join()
    table.process.kill()
    table.process.wait()
    tab.wait("notice", "Still trying")
    again = host("--resume", record)
    assert again.urls == table.urls
    tab.page.locator("#notice").wait_for(state="hidden")
    tab.reach_turn()
    tab.tap("check")
    again.process.send_signal(signal.SIGTERM)
    tab.wait("notice", "The host has closed the table. If it opens again, the same link")
    assert moves(record) == ["check"]


@slow
@needs_ssh
def test_a_browser_ssh_and_the_hosts_own_screen_share_a_table(visit, record, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    players = "Ann=human", "Bob=guest", "<b>Cy=guest"
    flags = "-o", "hands=1", "-o", "dealer=0", ANY_PORT, *WEB, "--record", record
    with Console("play", "commerce", *players, *flags) as ann:
        ann.wait("No phone can open Bob's link")
        bob = visit(re.search(r"http://\S+", ann.text)[0])
        bob.tap("Join")
        bob.wait("status", "Waiting for <b>Cy")
        ann.wait("No phone can open <b>Cy's link")
        port, code = re.search(r"Cy +ssh -p (\d+) (\w+)@", ann.text).groups()
        with Console(program=ssh_command(tmp_path, int(port), code)) as cy:
            ann.wait("keep your hand")
            ann.send(":keep-hand\r")
            bob.reach_turn()
            bob.tap("Say")
            bob.page.get_by_label("Say something").fill(markup)
            bob.tap("Send")
            bob.wait("log", markup)
            cy.wait("onerror")
            bob.tap("Moves")
            bob.tap(bob.page.locator("#sheet").get_by_role("button", name="knock", exact=True))
            cy.wait("Your move")
            cy.send(":knock\r")
            bob.reach_turn()
            assert bob.page.locator("#table :is(img, b:not(.card b))").count() == 0
            for console in (ann, cy):
                console.wait("new game")
                console.send("n")
            bob.tap("new game")
            ann.wait("keep your hand")
    assert [moves(record, seat) for seat in range(3)] == [["keep-hand"], ["knock"], ["knock"]]


@slow
@needs_ssh
def test_a_guest_changes_between_the_browser_and_ssh_in_a_turn(host, visit, record):
    table = host("yatz", "Ann=guest", "--record", record)
    tab = visit(table.urls["Ann"]).join()
    terminal = table.terminal("Ann")
    tab.wait("notice", "another screen")
    terminal.wait("Your move")
    terminal.press(":score ones\r", "ones")
    terminal.wait_until(lambda: moves(record))
    tab.tap("Play here")
    assert terminal.finish() == 1
    tab.wait("log", "ones")
