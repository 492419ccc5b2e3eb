"""Links, their QR codes, and the flags that make them."""

import re
import socket

import pytest
import segno

from gamehost.core.errors import UsageError
from gamehost.web.links import is_own_page, parse_public_url
from gamehost.web.transport import qr_rows
from support.browsers import WEB
from support.commands import gamehost
from support.pty_console import Console
from support.ssh_guests import ANY_PORT


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        (" HTTPS://Games.Example:443/A b/ ", "https://games.example/A%20b"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("https://bücher.example/", "https://xn--bcher-kva.example"),
    ],
)
def test_a_public_url_is_spelled_as_a_browser_would(typed, spelled):
    assert parse_public_url(typed) == spelled


@pytest.mark.parametrize(
    "typed",
    ["", "games.example", "ftp://a", "http://a:b", "http://a/#x", "http://u@a", "http://a b"],
)
def test_what_is_no_public_url_is_refused(typed):
    with pytest.raises(UsageError, match="--public-url takes"):
        parse_public_url(typed)


@pytest.mark.parametrize(
    ("origin", "host", "is_own"),
    [
        ("http://192.0.2.1:8080", "192.0.2.1:8080", True),
        ("http://localhost:9", "localhost:9", True),
        ("http://[::1]:9", "[::1]:9", True),
        ("https://games.example", "127.0.0.1:8080", True),
        ("http://games.example", "127.0.0.1:8080", False),
        ("https://games.exam", "127.0.0.1:8080", False),
        ("http://other.example:8080", "other.example:8080", False),
    ],
)
def test_only_the_served_or_the_public_address_is_our_own(origin, host, is_own):
    assert is_own_page(origin, host, "https://games.example/friday") is is_own


def test_the_qr_code_reads_back_as_its_matrix():
    link = "http://192.0.2.1:8080/#mqbxhxzdggz7zk8b"
    halves = ("▄ ", "▀ ")  # the letters whose upper, or lower, half is dark
    dark = [[int(c in half) for c in row[2:-2]] for row in qr_rows(link) for half in halves]
    assert dark[2:-3] == [list(row) for row in segno.make_qr(link, error="L").matrix]


@pytest.mark.slow
def test_host_shows_a_qr_code_for_one_guest_and_warns_of_plain_http():
    flags = ANY_PORT, *WEB, "--public-url=http://games.example"
    with Console("host", "poker", "Ann=guest", "Bob=guest", *flags) as console:
        console.wait_until(lambda: console.raw.count(b"\x1b[97;40m") >= 17)
        printed = console.raw.decode()
    assert re.search(r"(?s)Bob  http://games.example/#\w{16}.*read plain HTTP.*ssh -p", printed)
    assert "Ann can scan" in printed and "Bob can scan" not in printed


@pytest.mark.slow
@pytest.mark.parametrize("command", [("host", "yatz"), ("play", "yatz", "human")])
def test_the_qr_code_of_a_loopback_link_says_how_to_let_a_phone_in(command):
    with Console(*command, "Ann=guest", ANY_PORT, *WEB) as console:
        console.wait("No phone can open Ann's link yet")
        console.wait_until(lambda: "0.0.0.0:2222" in console.text.partition("No phone")[2])
        assert "can scan" not in console.text


def test_a_port_that_was_asked_for_and_is_taken_is_an_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = gamehost("host", "yatz", ANY_PORT, f"--web-port={taken.getsockname()[1]}")
    assert done.returncode and "the port is in use" in done.stderr


def test_the_flags_need_a_guest():
    done = gamehost("play", "yatz", "--web")
    assert done.returncode == 2 and "--web needs a guest" in done.stderr


def test_a_table_with_no_web_loads_none_of_it():
    with Console("host", "yatz", ANY_PORT, env={"PYTHONPROFILEIMPORTTIME": 1}) as console:
        console.wait("ssh -p")
    assert b"gamehost.ssh" in console.raw
    assert not re.search(rb"gamehost\.web|terminal\.html|websockets|segno", console.raw)
