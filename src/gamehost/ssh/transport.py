"""SSH as a way in to a shared table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256

import asyncssh

from gamehost.core.errors import GamehostError
from gamehost.hosting.admission import Address, listening_socket
from gamehost.hosting.invitations import Entrance, reachable_at
from gamehost.hosting.network import NetworkThread
from gamehost.hosting.saved_table import private_folder, write_privately
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.visit import Farewell, Visit
from gamehost.ssh.connection import Connection
from gamehost.ssh.program_guest import stay_as_program
from gamehost.ssh.server import Server


@contextmanager
def ssh_transport(table: SharedTable, is_port_exact: bool) -> Iterator[Entrance]:
    def welcome(seat: int, connection: Connection) -> Visit:
        return table.welcome(
            seat, partial(_way_to_stay(connection), connection, table), connection.finish
        )

    key, terms = _host_key(), table.terms
    listening = listening_socket(Address(terms.host, terms.port, is_port_exact))
    host, port = listening.getsockname()[:2]
    reachable, advice = reachable_at(host)
    # So that a guest's `ssh` does not take two hosts at one address for one whose key has changed.
    alias = f" -o HostKeyAlias=gh-{sha256(key.public_data).hexdigest()[:8]}" * terms.has_key_alias
    with NetworkThread() as network, Server(network, listening, key, terms.codes, welcome):
        yield Entrance(
            "command",
            lambda code: f"ssh -p {port} {code}@{reachable}{alias}",
            "Send each guest their line, to paste into a terminal:",
            [f"This host's key is {key.get_fingerprint()}", "" if terms.public_url else advice],
            {"port": port, "fingerprint": key.get_fingerprint()},
            {"host": host, "port": port},
        )


def _way_to_stay(connection: Connection) -> Callable[[Connection, SharedTable, Visit], Farewell]:
    """Screens are loaded before the guest counts as here, and their clock runs."""
    if connection.term is None:
        return stay_as_program
    from gamehost.ssh.terminal_guest import stay_at_terminal

    return stay_at_terminal


def _host_key() -> asyncssh.SSHKey:
    """Made on first use. A guest's `ssh` remembers it, and complains if it ever changes."""
    path = private_folder() / "host_key"
    try:
        if not path.exists():
            write_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise GamehostError(f"The host's key cannot be kept in {path}: {error.strerror}.") from None
    except asyncssh.KeyImportError:
        raise GamehostError(f"{path} is damaged. Delete it, and a new key is made.") from None
