"""The SSH port: it lets anybody in, and notes the key that he has proved to be his."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from time import monotonic

import asyncssh

from firephase.locales import _
from firephase.protocol.addresses import SUBSYSTEM
from firephase.protocol.tunnel import TunnelEnd
from firephase_server.net.host_key import HostKey
from firephase_server.net.ports import OUTSIDER, peer_address
from firephase_server.ssh.reception import Service
from firephase_server.ssh.session import GuestSession
from firephase_server.timer import Timer

logger = logging.getLogger(__name__)

MOST_ARRIVING = 64  # connections that are not in the game; the oldest makes way
ARRIVAL_TIMEOUT = 120  # to check the host's key and to type a passphrase and a password
_CHECK_INTERVAL = 0.2
# Only those on curves. A guest who picked a large Diffie-Hellman group would hold up the server.
_KEY_EXCHANGES = "*25519*,ecdh-sha2-nistp256"


@asynccontextmanager
async def listening(service: Service, port: socket.socket, key: HostKey) -> AsyncIterator[None]:
    """Takes SSH logins on the port. On leaving, it tells every guest and ends his game."""
    logins: dict[_Login, None] = {}  # the oldest first
    acceptor = await asyncssh.listen(
        sock=port,
        server_factory=partial(_Login, service, logins),
        server_host_keys=[asyncssh.import_private_key(key.pem)],
        server_version="Firephase",
        kex_algs=_KEY_EXCHANGES,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        compression_algs=None,
        login_timeout=ARRIVAL_TIMEOUT,
        keepalive_interval=15,
        keepalive_count_max=3,
        window=64 * 1024,
    )
    try:
        service.forks.start()
        yield
    finally:
        acceptor.close()
        for login in logins:
            if login.session:
                login.session.end(_("The server has stopped. Your battles are saved."))
        if service.sessions:
            await asyncio.wait(service.sessions)
            await asyncio.sleep(_CHECK_INTERVAL)  # for the exit messages to arrive
        service.forks.stop()
        for login in list(logins):
            login.connection.close()


class _Login(asyncssh.SSHServer):
    """Every kind of forwarding is refused by the base class."""

    def __init__(self, service: Service, logins: dict["_Login", None]) -> None:
        self._service, self._logins = service, logins
        self._offered: bytes | None = None
        self._who: tuple[str, bytes | None] | None = None  # his login, and his proven key
        self._deadline = monotonic() + ARRIVAL_TIMEOUT
        self._watch = Timer(self._check)
        self.session: GuestSession | None = None

    @property
    def _playing(self) -> bool:
        return bool(self.session and self.session.playing)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self._address = peer_address(conn.get_extra_info("peername"))
        if not self._service.admits(self._address):
            self._drop(OUTSIDER)
            return
        arriving = [login for login in self._logins if not login._playing]
        if len(arriving) >= MOST_ARRIVING:
            arriving[0]._drop("too many connections")
        self._logins[self] = None
        self._watch.start(_CHECK_INTERVAL)

    def connection_lost(self, exc: Exception | None) -> None:
        self._logins.pop(self, None)
        self._watch.cancel()

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Notes the key.

        The library calls this before it checks a signature, even if none comes.
        """
        self._offered = key.public_data
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Lets in a client that has no key that it can sign with."""
        self._offered = None
        return True

    def auth_completed(self) -> None:
        self._who = self.connection.get_extra_info("username"), self._offered

    def session_requested(self) -> GuestSession | bool:
        if self.session or not self._who:
            return False
        self.session = _TunnelOrGuest(self._service, *self._who, self._address)
        return self.session

    def _check(self) -> None:
        if self._playing:
            self._deadline = monotonic() + ARRIVAL_TIMEOUT
        if self.session and self.session.asks_too_much:
            self._drop("too many environment variables")
        elif monotonic() > self._deadline:
            self._drop("it is not in the game")
        else:
            self._watch.start(_CHECK_INTERVAL)

    def _drop(self, cause: str) -> None:
        logger.info("%s is dropped: %s", self._address, cause)
        self._logins.pop(self, None)
        self.connection.abort()


class _TunnelOrGuest(GuestSession):
    """A session is made before it says what it wants: the subsystem, or else a guest's game.

    The subsystem's bytes go to the same kind of connection as those of the game's own port. So
    every password and limit holds for it, with no second copy.
    """

    _tunnel: TunnelEnd | None = None

    def subsystem_requested(self, subsystem: str) -> bool:
        """Grants the game's own subsystem, once, and no other."""
        if subsystem != SUBSYSTEM or self._tunnel or self._task:
            return False
        self._tunnel = TunnelEnd(self._service.new_connection())
        self._tunnel.connection_made(self._channel)
        self.playing = True
        return True

    def session_started(self) -> None:
        if not self._tunnel:
            super().session_started()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._tunnel:
            self._tunnel.data_received(data, datatype)
        else:
            super().data_received(data, datatype)

    def eof_received(self) -> bool:
        return self._tunnel.eof_received() if self._tunnel else super().eof_received()

    def pause_writing(self) -> None:
        if self._tunnel:
            self._tunnel.pause_writing()
        else:
            super().pause_writing()

    def resume_writing(self) -> None:
        if self._tunnel:
            self._tunnel.resume_writing()
        else:
            super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._tunnel:
            self.playing = False
            self._tunnel.connection_lost(exc)
        else:
            super().connection_lost(exc)
