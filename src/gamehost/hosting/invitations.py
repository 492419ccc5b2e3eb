"""Where a table listens, and what its guests are told to type."""

import re
import secrets
import socket
from collections.abc import Sequence
from ipaddress import ip_address
from typing import NamedTuple

import msgspec
import psutil

from gamehost.core.errors import UsageError
from gamehost.core.text import quoted

LOOPBACK, EVERYWHERE, USUAL_PORT = "127.0.0.1", "0.0.0.0", 2222
_CODE_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # 32, with no l, o, 0 or 1 to misread
_CODE_LENGTH = 16
_ADDRESS = re.compile(r"(?:(?:\[(?P<v6>[\w:.%]+)\]|(?P<host>[\w.-]*)):)?(?P<port>[0-9]{1,5})")
_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vEthernet")


class Address(NamedTuple):
    """Where to listen. Unless the port `is_exact`, a free one will do if it is taken."""

    host: str = LOOPBACK
    port: int = USUAL_PORT
    is_exact: bool = False


class Invitation(msgspec.Struct):
    name: str
    seat: int
    code: str
    command: str


class Invitations(NamedTuple):
    """One for each guest, and what goes with them all."""

    guests: list[Invitation]
    port: int
    fingerprint: str
    advice: str

    def lines(self) -> list[str]:
        width = max(len(guest.name) for guest in self.guests)
        return [
            "Send each guest their line, to paste into a terminal:",
            "",
            *(f"  {guest.name:{width}}  {guest.command}" for guest in self.guests),
            "",
            f"This host's key is {self.fingerprint}",
            *filter(None, [self.advice]),
        ]


def parse_address(text: str) -> Address:
    """`HOST:PORT`, `[IPv6]:PORT` or a port alone."""
    found = _ADDRESS.fullmatch(text.strip())
    if not found or int(found["port"]) > 65535:
        raise UsageError(
            f"--listen takes HOST:PORT, such as {EVERYWHERE}:{USUAL_PORT}, not {quoted(text)}."
        )
    return Address(found["v6"] or found["host"] or LOOPBACK, int(found["port"]), is_exact=True)


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def invite(
    names: Sequence[str], codes: dict[int, str], bound: Address, fingerprint: str
) -> Invitations:
    """`bound` has the numeric address that is listened on."""
    listening = ip_address(bound.host)
    first, *others = (listening.is_unspecified and own_addresses(listening.version)) or [
        ("::1" if listening.version == 6 else LOOPBACK) if listening.is_unspecified else bound.host
    ]
    if listening.is_loopback:
        advice = (
            f"Only this computer can join. For your network, add --listen {EVERYWHERE}:{USUAL_PORT}"
        )
    elif ip_address(first).is_loopback:
        advice = "This computer is on no network, so only it can join."
    else:
        advice = f"This computer is also at {', '.join(others)}." if others else ""
    guests = [
        Invitation(names[seat], seat, code, f"ssh -p {bound.port} {code}@{first}")
        for seat, code in codes.items()
    ]
    return Invitations(guests, bound.port, fingerprint, advice)


def own_addresses(version: int) -> list[str]:
    """Those of this machine's interfaces that others may reach, the likeliest first."""
    family = socket.AF_INET6 if version == 6 else socket.AF_INET
    states = psutil.net_if_stats()
    found = [
        (interface.startswith(_VIRTUAL_INTERFACES), ip_address(entry.address))
        for interface, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == family and interface in states and states[interface].isup
    ]
    found.sort(key=lambda pair: pair[0])
    return [str(at) for _, at in found if not (at.is_loopback or at.is_link_local)]
