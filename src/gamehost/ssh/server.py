"""The SSH server: it lets in those who give a code, and gives them nothing but a session."""

import asyncio
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Self

import asyncssh

from gamehost.hosting.admission import WRONG_CODE_SECONDS, seat_of
from gamehost.hosting.network import NetworkThread, Unseated
from gamehost.hosting.visit import Visit
from gamehost.ssh.connection import Connection

LOGIN_SECONDS = 900  # time for a person to compare the fingerprint
_KEEPALIVE_SECONDS = 15
_STALL_SECONDS = 60
_CLOSING_SECONDS = 2
_WINDOW_BYTES = 1 << 16


class Server:
    """It answers in the network's thread, while its context lasts."""

    def __init__(
        self,
        network: NetworkThread,
        listening: socket.socket,
        key: asyncssh.SSHKey,
        codes: Mapping[int, str],
        welcome: Callable[[int, Connection], Visit],
    ) -> None:
        """`welcome` is given a seat and its new connection, in the network's thread."""
        self._key = key
        self._socket = listening
        self.welcome = welcome
        self.logins: set[_Login] = set()
        self.unseated = Unseated()
        self.codes = codes
        self.network = network

    def __enter__(self) -> Self:
        self.network.run(self._start())
        return self

    def __exit__(self, *exception: object) -> None:
        self.network.run(self._stop())

    async def _start(self) -> None:
        # Forwarding of ports, sockets and tunnels is refused by `SSHServer` itself.
        self._acceptor = await asyncssh.listen(
            sock=self._socket,
            server_factory=partial(_Login, self),
            server_host_keys=[self._key],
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

    async def _stop(self) -> None:
        """A guest's `ssh` hangs up by itself once it has read all that was sent."""
        self._acceptor.close()
        self.unseated.drop_all()
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                for login in self.logins.copy():
                    await login.ssh.wait_closed()
        for login in self.logins.copy():
            login.drop()


class _Login(asyncssh.SSHServer):
    """One TCP connection. Its user name is its whole proof, and it may open one session."""

    def __init__(self, server: Server) -> None:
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
        if seat_of(username, self._server.codes) is not None:
            return False
        await asyncio.sleep(WRONG_CODE_SECONDS)
        self._refuse()
        return True

    def session_requested(self) -> Connection | bool:
        seat = seat_of(self.ssh.get_extra_info("username"), self._server.codes)
        if seat is None or self._session:
            return False
        self._session = Connection(self._server.network, partial(self._take_seat, seat))
        return self._session

    def _refuse(self) -> None:
        self.ssh.disconnect(
            asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE,
            "Permission denied: that code opens no seat. Ask the host for your line again.",
        )

    def _take_seat(self, seat: int, connection: Connection) -> Visit:
        self._stop_counting()
        return self._server.welcome(seat, connection)

    def _stop_counting(self) -> None:
        self._timer.cancel()
        self._server.unseated.discard(self.drop)

    def _stall(self) -> None:
        self._stall_timer = asyncio.get_running_loop().call_later(_STALL_SECONDS, self.drop)
        if self._session:
            self._session.set_stalled("socket", True)

    def _flow(self) -> None:
        self._stall_timer.cancel()
        if self._session:
            self._session.set_stalled("socket", False)
