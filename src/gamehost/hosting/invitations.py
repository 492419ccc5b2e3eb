"""What guests are told, so that they can reach a table."""

import socket
from collections.abc import Callable, Iterable, Mapping, Sequence
from ipaddress import ip_address
from typing import Any, NamedTuple

import psutil

from gamehost.hosting.network import EVERYWHERE, LOOPBACK, USUAL_PORT
from gamehost.hosting.visit import Participant

_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vEthernet")


class QrCode(NamedTuple):
    """One guest's link, for a camera."""

    caption: str
    rows: Sequence[str]


class Entrance(NamedTuple):
    """The way in that an open transport offers."""

    field: str  # its name in each guest's JSON
    way_in: Callable[[str], str]  # for a code
    heading: str
    notes: Sequence[str]
    facts: Mapping[str, Any]  # for the JSON, beside the guests
    terms: Mapping[str, Any]  # the fields of `TableTerms` that would open it again
    qr_code: Callable[[str, str], QrCode] | None = None  # for a guest's name and code


class Invitations(NamedTuple):
    """For each guest, a way in by each entrance."""

    names: Sequence[str]  # of all seats
    codes: Mapping[int, str]
    entrances: Sequence[Entrance]

    def lines(self) -> list[str]:
        lines = []
        for entrance in self.entrances:
            ways = self.ways_in(entrance, self.codes)
            lines += ["", entrance.heading, "", *ways, "", *filter(None, entrance.notes)]
        return lines[1:]

    def ways_in(self, entrance: Entrance, seats: Iterable[int]) -> list[str]:
        width = max(len(self.names[seat]) for seat in self.codes)
        return [f"  {self.names[s]:{width}}  {entrance.way_in(self.codes[s])}" for s in seats]

    def qr_codes(self, awaited: Iterable[Participant]) -> dict[int, QrCode]:
        """By seat, those of the guests who are awaited."""
        return {
            who.seats[0]: entrance.qr_code(who.name, self.codes[who.seats[0]])
            for who in awaited
            for entrance in self.entrances
            if who.is_guest and entrance.qr_code
        }

    def as_json(self) -> dict[str, Any]:
        guests = [
            {"name": self.names[seat], "seat": seat, "code": code}
            | {entrance.field: entrance.way_in(code) for entrance in self.entrances}
            for seat, code in self.codes.items()
        ]
        return {k: v for each in self.entrances for k, v in each.facts.items()} | {"guests": guests}


def reachable_at(host: str) -> tuple[str, str]:
    """For the numeric address that is listened on: the one to give guests, and any advice."""
    listening = ip_address(host)
    first, *others = (listening.is_unspecified and own_addresses(listening.version)) or [
        ("::1" if listening.version == 6 else LOOPBACK) if listening.is_unspecified else host
    ]
    if listening.is_loopback:
        wider = f"--listen {EVERYWHERE}:{USUAL_PORT}"
        return first, f"Only this computer can join. For your network, add {wider}"
    if ip_address(first).is_loopback:
        return first, "This computer is on no network, so only it can join."
    return first, f"This computer is also at {', '.join(others)}." if others else ""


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
