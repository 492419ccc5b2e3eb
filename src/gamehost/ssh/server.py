"""The SSH server: it lets in those who give a code, and gives them nothing but a session."""

import asyncio
import errno
import socket
from collections import Counter
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from functools import partial
from hmac import compare_digest
from threading import Thread
from typing import Any, Self

import asyncssh

from gamehost.core.errors import GamehostError
from gamehost.hosting.invitations import Address
from gamehost.ssh.connection import Connection
from gamehost.ssh.private_files import host_key

MOST_UNSEATED = 64  # connections that have no seat yet
LOGIN_SECONDS = 60  # time for a person to compare the fingerprint
WRONG_CODE_SECONDS = 1
_KEEPALIVE_SECONDS = 15
_STALL_SECONDS = 60
_CLOSING_SECONDS = 2
_WINDOW_BYTES = 1 << 16


class Server:
    """Listens from when it is made, and answers in a thread of its own once it is entered."""

    def __init__(
        self,
        address: Address,
        codes: Mapping[int, str],
        welcome: Callable[[int, Connection], None],
    ) -> None:
        """`welcome` is given a seat and its new connection, in the network's thread."""
        self._key = host_key()
        self.fingerprint = self._key.get_fingerprint()
        self._socket = _listening_socket(address)
        self.address = Address(*self._socket.getsockname()[:2])
        self.welcome = welcome
        self.logins: set[_Login] = set()
        self.unseated: list[_Login] = []  # the oldest first
        self._codes = codes
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="ssh", daemon=True)

    def seat_of(self, code: str) -> int | None:
        given = code.lower().encode()
        seats = [seat for seat, own in self._codes.items() if compare_digest(given, own.encode())]
        return seats[0] if seats else None

    def make_room(self) -> None:
        """The busiest address loses its oldest connection, so that a newcomer always has a turn."""
        if len(self.unseated) > MOST_UNSEATED:
            counts = Counter(login.peer for login in self.unseated)
            max(self.unseated, key=lambda login: counts[login.peer]).drop()

    def __enter__(self) -> Self:
        self._thread.start()
        self._run(self._start())
        return self

    def __exit__(self, *exception: object) -> None:
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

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
            accept_env=[],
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
        for login in self.unseated.copy():
            login.drop()
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                for login in self.logins.copy():
                    await login.ssh.wait_closed()
        for login in self.logins.copy():
            login.drop()
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        await asyncio.sleep(0)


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
        self.peer = (conn.get_extra_info("peername") or [""])[0]
        # asyncssh ignores these calls from asyncio, and would buffer without limit.
        vars(conn).update(pause_writing=self._stall, resume_writing=self._flow)
        self._timer = asyncio.get_running_loop().call_later(LOGIN_SECONDS, self.drop)
        self._server.logins.add(self)
        self._server.unseated.append(self)
        self._server.make_room()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_counting()
        self._server.logins.discard(self)

    async def begin_auth(self, username: str) -> bool:
        """True asks for further proof, and no kind is accepted."""
        if self._server.seat_of(username) is not None:
            return False
        await asyncio.sleep(WRONG_CODE_SECONDS)
        self._refuse()
        return True

    def session_requested(self) -> Connection | bool:
        seat = self._server.seat_of(self.ssh.get_extra_info("username"))
        if seat is None or self._session:
            return False
        self._session = Connection(partial(self._take_seat, seat))
        return self._session

    def _refuse(self) -> None:
        self.ssh.disconnect(
            asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE,
            "Permission denied: that code opens no seat. Ask the host for your line again.",
        )

    def _take_seat(self, seat: int, connection: Connection) -> None:
        self._stop_counting()
        self._server.welcome(seat, connection)

    def _stop_counting(self) -> None:
        self._timer.cancel()
        if self in self._server.unseated:
            self._server.unseated.remove(self)

    def _stall(self) -> None:
        self._stall_timer = asyncio.get_running_loop().call_later(_STALL_SECONDS, self.drop)
        if self._session:
            self._session.set_stalled("socket", True)

    def _flow(self) -> None:
        self._stall_timer.cancel()
        if self._session:
            self._session.set_stalled("socket", False)


def _listening_socket(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server((address.host, address.port), family=family)
    except (OSError, TypeError) as error:  # the latter for a name that cannot be encoded
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE and address.port and not address.is_exact:
            return _listening_socket(address._replace(port=0))
        causes = {
            errno.EADDRINUSE: "the port is in use. Port 0 picks a free one",
            errno.EACCES: "that port is not allowed. Try one above 1023",
        }
        cause = causes.get(number or 0, "that is not an address of this computer")
        raise GamehostError(f"Cannot listen on {address.host}:{address.port}: {cause}.") from None
