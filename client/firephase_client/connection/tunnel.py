"""An SSH channel in place of a websocket's socket, for an ssh:// address."""

import asyncio
import getpass
import os
import warnings
from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

from firephase.locales import _
from firephase.protocol.addresses import SUBSYSTEM
from firephase.protocol.tunnel import TunnelEnd
from firephase_client.address import NEXT_ADDRESS
from firephase_client.connection.causes import SshHungUp, UnfitServer

with warnings.catch_warnings(action="ignore"):  # about ciphers that it wraps and we never offer
    import asyncssh


async def open_tunnel(url: str, prove: Callable[[str], None], websocket: asyncio.Protocol) -> None:
    """Connects the websocket to the server's subsystem.

    Raises `OSError`, `UnfitServer`, or what `prove` does when it is shown the server's key.
    """
    parts = urlsplit(url)
    client = _Client(prove)
    try:
        getpass.getuser()
    except (KeyError, OSError, ImportError):  # the library insists on one, though it is not used
        os.environ["LOGNAME"] = SUBSYSTEM
    try:
        connection = await asyncssh.connect(
            parts.hostname,
            parts.port,
            tunnel=_Dialler(),
            client_factory=lambda: client,
            # Nothing of the user's own SSH is read or offered: a seat's token is what counts.
            config=None,
            known_hosts=([], [], []),
            x509_trusted_certs=None,
            server_host_key_algs=["ssh-ed25519"],
            username=SUBSYSTEM,
            client_keys=None,
            agent_path=None,
            gss_host=None,
            preferred_auth="keyboard-interactive",
            compression_algs=None,
        )
    except asyncssh.Error as error:
        raise client.distrust or _failure(error) from None
    try:
        session = partial(_Session, websocket)
        await connection.create_session(session, subsystem=SUBSYSTEM, encoding=None)
    except BaseException as error:
        connection.abort()
        if isinstance(error, asyncssh.Error):
            raise _failure(error) from None
        raise


def _failure(error: asyncssh.Error) -> Exception:
    # A server that stops says so, or just drops the link.
    if isinstance(error, asyncssh.ConnectionLost) or error.code == asyncssh.DISC_BY_APPLICATION:
        return SshHungUp(
            _("it hung up: it may not be the server's SSH port, or the server may not be public")
        )
    return UnfitServer(_("what answers there is not a Firephase server"))


class _Dialler:
    """Tries a name's addresses together, where the library would wait on each in turn."""

    async def create_connection(
        self, factory: Callable[[], asyncio.Protocol], host: str, port: int
    ) -> object:
        loop = asyncio.get_running_loop()
        return await loop.create_connection(factory, host, port, happy_eyeballs_delay=NEXT_ADDRESS)


class _Client(asyncssh.SSHClient):
    def __init__(self, prove: Callable[[str], None]) -> None:
        self._prove = prove
        self.distrust: Exception | None = None

    def validate_host_public_key(
        self, host: str, addr: str, port: int, key: asyncssh.SSHKey
    ) -> bool:
        try:
            self._prove(key.get_fingerprint())
        except Exception as distrust:  # the library would raise an error of its own in its place
            self.distrust = distrust
        return not self.distrust

    def kbdint_auth_requested(self) -> str:
        """Agrees to this way of logging in, by which the game's server asks nothing."""
        return ""


class _Session(TunnelEnd, asyncssh.SSHClientSession[bytes]):
    pass
