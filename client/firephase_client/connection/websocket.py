"""A link over a websocket, which runs on TCP, TLS or an SSH channel."""

import ssl
from collections.abc import Callable
from functools import partial
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from firephase.locales import _
from firephase.protocol.addresses import key_fingerprint
from firephase.protocol.messages import MAX_REPLY_BYTES
from firephase_client.address import (
    NEXT_ADDRESS,
    TLS,
    bare_address,
    given_key,
    is_loopback,
    server_url,
)
from firephase_client.connection.causes import UnfitServer, cause_of, may_be_restarting
from firephase_client.connection.link import HungUp, Server
from firephase_client.connection.trust import KeyCheck, vouched_name

OPEN_TIMEOUT = 5
PING_INTERVAL = 2
SILENCE = 5  # seconds with no byte, after which the link counts as dead
_LOOKS = 5
_READ_AHEAD = 512  # frames: the longest catch-up, so that a ping behind it is answered in time


def remote(address: str, password: str | None = None, announced: str | None = None) -> Server:
    """Returns the server at this address, or in this pasted invitation. Raises `BadAddress`.

    `announced` is the key that the LAN's list of hosts gave for it.
    """
    url, bare, given = server_url(address), bare_address(address), given_key(address)
    check = KeyCheck(bare, given, announced)

    def prove(key: str) -> None:
        check.require(key)
        server.identity = key

    server = Server(bare, partial(_dial, url, prove), password, given_key=given)
    if url.startswith("wss:"):
        server.identity = vouched_name(url)  # no link opens unless its certificate has that name
    return server


class _Connect(connect):
    """Opens a websocket, and judges the link before a byte of the websocket's goes over it."""

    def __init__(self, url: str, prove: Callable[[str], None], **options: Any) -> None:
        super().__init__(url, **options)
        self._prove = prove

    def process_redirect(self, exc: Exception) -> Exception:
        """Refuses every redirect, which would send our token somewhere else."""
        return exc

    async def open_tcp_connection(self) -> ClientConnection:
        connection = await super().open_tcp_connection()
        try:
            self._judge(connection)
        except BaseException:
            connection.transport.abort()
            raise
        return connection

    def _judge(self, connection: ClientConnection) -> None:
        peer = connection.remote_address
        if not (self.ws_uri.secure or (peer and is_loopback(peer[0]))):
            raise UnfitServer(
                _("ws:// is not encrypted, so leave it out of the address, to use TLS")
            )


class _ConnectByKey(_Connect):
    """Opens TLS to a bare address, and judges the key, since no authority vouches for it."""

    def __init__(self, url: str, prove: Callable[[str], None], **options: Any) -> None:
        super().__init__(url.replace(TLS, "wss", 1), prove, ssl=any_certificate(), **options)

    def _judge(self, connection: ClientConnection) -> None:
        tls = connection.transport.get_extra_info("ssl_object")
        self._prove(_key_in(tls.getpeercert(binary_form=True)))


def any_certificate() -> ssl.SSLContext:
    """Returns TLS that encrypts, and leaves it to the caller to judge the server's key."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context


def _key_in(shown: bytes) -> str:
    """TLS has proved that the server holds the key of the certificate that it has shown."""
    # Lobby bots, SSH guests and wss:// clients are spared these 20 ms.
    from cryptography import x509
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    try:
        certificate = x509.load_der_x509_certificate(shown)
        if certificate.issuer != certificate.subject:  # its next renewal would strand the seats
            raise UnfitServer(_("a proxy or a web server answers there, so put wss:// before it"))
        key = certificate.public_key()
        return key_fingerprint(key.public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH))
    except (ValueError, TypeError, UnsupportedAlgorithm, x509.InvalidVersion):
        raise UnfitServer(_("what answers there is not a Firephase server")) from None


class _ConnectOverSsh(_Connect):
    def __init__(self, url: str, prove: Callable[[str], None], **options: Any) -> None:
        # Only an ssh:// address pays these 80 ms, and does so before the timeout runs.
        from firephase_client.connection.tunnel import open_tunnel

        options["open_timeout"] *= 2  # SSH takes several more round trips
        super().__init__(url.replace("ssh", "ws", 1), prove, **options)
        self._open = partial(open_tunnel, url, prove)

    async def open_tcp_connection(self) -> ClientConnection:
        connection = self.factory(self.ws_uri)
        await self._open(connection)
        return connection


class _Watched(ClientConnection):
    """Drops a silent link. Any byte shows life, as a ping's answer may be behind a catch-up."""

    _silent_looks = 0  # counted, and not timed: our own process may have stood still

    def data_received(self, data: bytes) -> None:
        self._silent_looks = 0
        super().data_received(data)

    def look(self, interval: float) -> None:
        self._silent_looks += 1
        if self._silent_looks > _LOOKS:
            self.transport.abort()
        elif not self.transport.is_closing():
            self.loop.call_later(interval, self.look, interval)


class _SocketLink:
    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection

    async def send(self, frame: bytes) -> None:
        try:
            await self._connection.send(frame)
        except ConnectionClosed:
            raise HungUp(_("the connection was closed")) from None

    async def receive(self) -> bytes | str:
        try:
            return await self._connection.recv()
        except ConnectionClosed:
            raise HungUp(_("the connection was closed")) from None

    async def close(self) -> None:
        await self._connection.close()


async def _dial(url: str, prove: Callable[[str], None]) -> _SocketLink:
    scheme = url.partition(":")[0]
    try:
        connection = await {TLS: _ConnectByKey, "ssh": _ConnectOverSsh}.get(scheme, _Connect)(
            url,
            prove,
            proxy=None,
            compression=None,
            max_size=MAX_REPLY_BYTES,
            max_queue=_READ_AHEAD,
            open_timeout=OPEN_TIMEOUT,
            happy_eyeballs_delay=NEXT_ADDRESS,
            ping_interval=PING_INTERVAL,
            ping_timeout=None,
            create_connection=_Watched,
            close_timeout=0.5,
        )
    except (OSError, WebSocketException, EOFError, UnfitServer) as error:
        failure = HungUp if may_be_restarting(error) else ConnectionError
        raise failure(cause_of(error, scheme)) from None
    assert isinstance(connection, _Watched)
    connection.look(SILENCE / _LOOKS)
    return _SocketLink(connection)
