"""The server, met by a plain client on loopback."""

import json
import socket
from contextlib import ExitStack
from http.client import HTTPConnection
from time import monotonic

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from gamehost.hosting.network import MOST_UNSEATED
from support.browsers import WEB
from support.ssh_guests import PATIENCE, Host

SEED = "a-seed-that-stays-home"
PUBLIC = "https://games.example/friday"


class Page:
    """What the page does, with no browser. `raw` is all that it was sent."""

    def __init__(self, stack, port, code, origin=None, **hello):
        plain = socket.create_connection(("127.0.0.1", port))
        address = f"ws://127.0.0.1:{port}/socket"
        self.socket = stack.enter_context(
            connect(address, sock=plain, origin=origin, close_timeout=0)
        )
        self.state, self.raw, self.sent = {}, "", 0
        usual = {"code": code, "tab": "1", "takes": True, "columns": 40, "rows": 22}
        self.send(type="hello", **usual | hello)

    def send(self, **fields):
        self.socket.send(json.dumps(fields))

    def until(self, is_so):
        while not is_so(self.state):
            self.raw += (text := self.socket.recv(PATIENCE))
            self.state |= json.loads(text)
        return self.state

    def input(self, kind, text, position=None):
        self.send(type="input", kind=kind, text=text, position=position or self.state["position"])
        self.sent += 1
        return self.until(lambda state: state["answered"] >= self.sent)

    def reach_turn(self):
        if self.until(lambda state: state.get("page") or state.get("is_turn"))["page"]:
            self.input("button", "enter")
        return self.until(lambda state: state.get("is_turn"))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Yatz alone, where it is always Ann's turn."""
    home = tmp_path_factory.mktemp("home")
    flags = *WEB, f"--seed={SEED}", f"--public-url={PUBLIC}/", f"--record={home / 'game.jsonl'}"
    with Host(home, "yatz", "Ann=guest", *flags, env={"GAMEHOST_HOME": home}) as host:
        host.home, host.web_port = home, host.invitations["web_port"]
        yield host
        host.process.terminate()
        host.finish()


@pytest.fixture
def page(table):
    with ExitStack() as stack:
        yield lambda code=table.codes["Ann"], **more: Page(stack, table.web_port, code, **more)


def get(table, path):
    connection = HTTPConnection("127.0.0.1", table.web_port, timeout=PATIENCE)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return response.status, response.headers, response.read().decode()


def moves(table):
    return (table.home / "game.jsonl").read_text().count('"type":"move"')


def test_the_page_says_nothing_of_the_table_and_allows_only_its_own_scripts(table):
    status, headers, body = get(table, "/")
    assert status == 200 and "Yatz" not in body and "Ann" not in body
    assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "no-referrer"
    assert get(table, "/friday/?from=chat")[2] == body
    assert [get(table, path)[0] for path in ("/../server.py", "/page/page.js")] == [404, 404]


def test_a_wrong_code_is_slowed_and_learns_nothing(page):
    began, stranger = monotonic(), page("a" * 16)
    assert "opens no seat" in stranger.until(bool)["end"]["words"]
    assert monotonic() - began >= 1 and list(stranger.state) == ["end"]


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_another_sites_page_is_refused(page, origin):
    with pytest.raises(InvalidStatus, match="403"):
        page(origin=origin)


def test_the_served_and_the_public_page_get_in_and_see_no_seed_or_path(table, page):
    for origin in (f"http://127.0.0.1:{table.web_port}", "https://games.example"):
        ann = page(origin=origin)
        ann.reach_turn()
        assert "Grand total" in ann.input("key", "s")["page"][1]
        assert SEED not in ann.raw and str(table.home) not in ann.raw


def test_strangers_at_the_same_address_shut_nobody_out(table, page):
    seated = page()
    seated.reach_turn()
    with ExitStack() as stack:
        address = "127.0.0.1", table.web_port
        idle = [socket.create_connection(address, PATIENCE) for _ in range(MOST_UNSEATED + 1)]
        for each in idle:
            stack.enter_context(each)
        assert idle[0].recv(1) == b""  # the oldest has made room
        assert seated.input("tap", "1")["is_turn"]
        assert page().reach_turn()


def test_a_tap_on_a_position_that_has_gone_plays_nothing(table, page):
    ann = page()
    old, before = ann.reach_turn()["position"], moves(table)
    ann.input("tap", "1")
    assert ann.input("button", "enter", old) and moves(table) == before + 1
    board = ann.until(lambda state: state["is_turn"] and state["position"] != old)["board"]
    for kind, text in (("tap", "2"), ("button", "enter"), ("line", "score ones")):
        assert ann.input(kind, text, old)["board"] == board
    assert ann.input("tap", "no such piece")["board"] == board
    assert moves(table) == before + 1


def test_a_tab_that_slept_while_it_was_replaced_leaves_the_seat_alone(page):
    second = page(tab="2")
    second.reach_turn()
    assert page(tab="1", takes=False).until(bool)["end"]["button"] == "Play here"
    assert second.input("tap", "1")["is_turn"]
    assert page(tab="2", takes=False).reach_turn()


@pytest.mark.parametrize(
    "message",
    ["{", "x" * 9000, '{"type":"input","kind":"key","text":"tap:1","position":1}'],
    ids=["broken", "too long", "no such key"],
)
def test_a_bad_message_ends_only_its_own_connection(page, message):
    ann = page()
    ann.reach_turn()
    ann.socket.send(message)
    with pytest.raises(ConnectionClosed):
        ann.until(lambda state: False)
    assert page().reach_turn()


def test_a_flood_is_made_to_wait(page):
    ann = page()
    ann.reach_turn()
    began = monotonic()
    for _ in range(6):  # 42 KB, of which 16 KiB may come at once and as much again each second
        ann.send(type="ping", padding="x" * 7000)
        ann.input("tap", "1")
    assert monotonic() - began >= 1
