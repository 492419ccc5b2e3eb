"""The wording for other addresses is tested without listening on any."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from gamehost.core.errors import UsageError
from gamehost.hosting.invitations import reachable_at
from gamehost.hosting.network import new_code, parse_address


@pytest.fixture
def interfaces(monkeypatch):
    def install(**addresses):
        entries = {
            name: [
                SimpleNamespace(family=socket.AF_INET6 if ":" in at else socket.AF_INET, address=at)
            ]
            for name, at in addresses.items()
        }
        states = {name: SimpleNamespace(isup=name != "unplugged") for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return install


def test_an_open_table_gives_the_likeliest_address_and_names_the_rest(interfaces):
    interfaces(
        lo="127.0.0.1",
        docker0="192.0.2.17",
        unplugged="192.0.2.9",
        link="fe80::1%link",
        wlan0="192.0.2.5",
        six="2001:db8::5",
    )
    also = "This computer is also at 192.0.2.17."
    assert reachable_at("0.0.0.0") == ("192.0.2.5", also)
    assert reachable_at("::") == ("2001:db8::5", "")
    assert reachable_at("192.0.2.17") == ("192.0.2.17", "")


def test_a_table_that_others_cannot_reach_says_so(interfaces):
    interfaces(lo="127.0.0.1")
    address, advice = reachable_at("127.0.0.1")
    assert address == "127.0.0.1" and "--listen 0.0.0.0:2222" in advice
    assert reachable_at("0.0.0.0") == (
        address,
        "This computer is on no network, so only it can join.",
    )


def test_addresses_are_read_as_people_write_them():
    texts = ["0.0.0.0:2222", " localhost:0 ", "[::1]:22", "2200", ":2200"]
    assert [parse_address(text)[:2] for text in texts] == [
        ("0.0.0.0", 2222),
        ("localhost", 0),
        ("::1", 22),
        ("127.0.0.1", 2200),
        ("127.0.0.1", 2200),
    ]
    for text in ("", "0.0.0.0", "host:65536", "host:-1", "::1:22", "a b:22"):
        with pytest.raises(UsageError, match="HOST:PORT"):
            parse_address(text)


def test_a_code_has_eighty_bits():
    codes = [new_code() for _ in range(2000)]
    assert len(set(codes)) == 2000
    assert [len(set(letters)) for letters in zip(*codes, strict=True)] == [32] * 16
