"""SSH as a way in to a shared table: it lets in those who give a code, to nothing but a seat."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha256

import asyncssh

from gamehost.core.errors import GamehostError
from gamehost.hosting.invitations import Entrance, reachable_at
from gamehost.hosting.network import (
    CLOSING_SECONDS,
    STALL_SECONDS,
    WRONG_CODE_SECONDS,
    Address,
    Unseated,
    listening_socket,
    seat_of,
    serving,
)
from gamehost.hosting.saved_table import private_folder, write_privately
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.visit import Visit
from gamehost.ssh.connection import Connection
from gamehost.ssh.program_guest import stay_as_program

LOGIN_SECONDS = 900  # time for a person to compare the fingerprint
_KEEPALIVE_SECONDS = 15
_WINDOW_BYTES = 1 << 16


@contextmanager
def ssh_transport(table: SharedTable, is_port_exact: bool) -> Iterator[Entrance]:
    key, terms = _host_key(), table.terms
    listening = listening_socket(Address(terms.host, terms.port, is_port_exact))
    host, port = listening.getsockname()[:2]
    reachable, advice = reachable_at(host)
    # So that a guest's `ssh` does not take two hosts at one address for one whose key has changed.
    alias = f" -o HostKeyAlias=gh-{sha256(key.public_data).hexdigest()[:8]}" * terms.has_key_alias
    server = _Server(table)
    with serving(server.start(listening, key), server.stop):
        yield Entrance(
            "command",
            lambda code: f"ssh -p {port} {code}@{reachable}{alias}",
            "Send each guest their line, to paste into a terminal:",
            [f"This host's key is {key.get_fingerprint()}", "" if terms.public_url else advice],
            {"port": port, "fingerprint": key.get_fingerprint()},
            {"host": host, "port": port},
        )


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


class _Server:
    """All its methods are for the network's thread."""

    def __init__(self, table: SharedTable) -> None:
        self.table = table
        self.logins: set[_Login] = set()
        self.unseated = Unseated()

    async def start(self, listening: socket.socket, key: asyncssh.SSHKey) -> None:
        # Forwarding of ports, sockets and tunnels is refused by `SSHServer` itself.
        self._acceptor = await asyncssh.listen(
            sock=listening,
            server_factory=partial(_Login, self),
            server_host_keys=[key],
            server_version="gamehost",
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            accept_env=["NO_COLOR"],
            gss_host=None,  # the default looks this machine's name up in the DNS
            compression_algs=["none"],
            login_timeout=LOGIN_SECONDS,
            max_startups=None,  # it refuses newcomers, and so would lock a guest out
            max_auth_tries=2,
            max_sessions=1,
            keepalive_interval=_KEEPALIVE_SECONDS,
            window=_WINDOW_BYTES,
        )

    async def stop(self) -> None:
        """A guest's `ssh` hangs up by itself once it has read all that was sent."""
        self._acceptor.close()
        self.unseated.drop_all()
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                for login in self.logins.copy():
                    await login.ssh.wait_closed()
        for login in self.logins.copy():
            login.drop()


class _Login(asyncssh.SSHServer):
    """One TCP connection. Its user name is its whole proof, and it may open one session."""

    def __init__(self, server: _Server) -> None:
        self._server = server
        self._session: Connection | None = None

    def drop(self) -> None:
        self._stop_counting()
        self.ssh.abort()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.ssh = conn
        # asyncssh ignores these calls from asyncio, and would buffer without limit.
        vars(conn).update(pause_writing=self._stall, resume_writing=self._flow)
        self._timer = asyncio.get_running_loop().call_later(LOGIN_SECONDS, self.drop)
        self._server.logins.add(self)
        self._server.unseated.add(self.drop, (conn.get_extra_info("peername") or [""])[0])

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_counting()
        self._server.logins.discard(self)

    async def begin_auth(self, username: str) -> bool:
        """True asks for further proof, and no kind is accepted."""
        if seat_of(username, self._server.table.terms.codes) is not None:
            return False
        await asyncio.sleep(WRONG_CODE_SECONDS)
        self.ssh.disconnect(
            asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE,
            "Permission denied: that code opens no seat. Ask the host for your line again.",
        )
        return True

    def session_requested(self) -> Connection | bool:
        seat = seat_of(self.ssh.get_extra_info("username"), self._server.table.terms.codes)
        if seat is None or self._session:
            return False
        self._session = Connection(partial(self._take_seat, seat))
        return self._session

    def _take_seat(self, seat: int, connection: Connection) -> Visit:
        """Screens are loaded before the guest counts as here, and their clock runs."""
        self._stop_counting()
        table, stay = self._server.table, stay_as_program
        if connection.term is not None:
            from gamehost.ssh.terminal_guest import stay_at_terminal

            stay = stay_at_terminal
        return table.welcome(seat, partial(stay, connection, table), connection.finish)

    def _stop_counting(self) -> None:
        self._timer.cancel()
        self._server.unseated.discard(self.drop)

    def _stall(self) -> None:
        self._stall_timer = asyncio.get_running_loop().call_later(STALL_SECONDS, self.drop)
        if self._session:
            self._session.set_stalled("socket", True)

    def _flow(self) -> None:
        self._stall_timer.cancel()
        if self._session:
            self._session.set_stalled("socket", False)
