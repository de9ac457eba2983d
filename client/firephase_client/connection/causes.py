"""Why a connection could not be made, in words that do not depend on the system."""

import errno
import os
import re
import socket
import ssl

from websockets.exceptions import ConnectionClosed, InvalidMessage, InvalidStatus

from firephase.locales import _
from firephase.locales.foreign import translated
from firephase_client.address import TLS

# Windows has numbers of its own: Winsock's, and those of its overlapped calls.
_REFUSED = {errno.ECONNREFUSED, 10061, 1225}
_SILENT = {errno.ETIMEDOUT, 10060, 121}
_NO_ROUTE = {errno.ENETUNREACH, errno.EHOSTUNREACH, 10051, 10065, 1231, 1232}
_PROXY_ALONE = (502, 503, 504)


class UnfitServer(Exception):
    """Something answers at the address, but gives no safe way to a game. Its text says why."""


class SshHungUp(UnfitServer):
    """The link ended while SSH was being set up."""


def may_be_restarting(error: Exception) -> bool:
    """Returns whether a server that is just stopping or starting could cause this error."""
    match error:
        case InvalidStatus():
            return error.response.status_code in _PROXY_ALONE
        case InvalidMessage():
            return isinstance(error.__cause__, EOFError | ConnectionError)
        case ConnectionRefusedError():
            return False
    return isinstance(error, ConnectionError | ConnectionClosed | EOFError | SshHungUp)


def cause_of(error: Exception, scheme: str) -> str:
    """Words for what opening a websocket raised, at a URL with this scheme."""
    match error:
        case UnfitServer():
            return str(error)
        case TimeoutError():
            return _("no answer")
        case socket.gaierror():
            return _("no such host")
        case ssl.SSLCertVerificationError():
            words = _(
                "its certificate is not trusted ({why}); unless it is behind a proxy, "
                "leave out wss://"
            )
            return words.format(why=error.verify_message)
        case ssl.SSLError() if scheme in (TLS, "wss"):
            return _("that port does not speak TLS; if it is an SSH port, put ssh:// before it")
        case ConnectionResetError() if scheme in (TLS, "wss"):
            return _(
                "it hung up before TLS began: its host may need to update it, "
                "or to add --public for players outside his network"
            )
        case OSError():
            return _system_cause(error)
        case InvalidStatus():
            return _status_cause(error.response.status_code)
        case InvalidMessage() if "SSH-" in str(error.__cause__):
            return _("that is an SSH port, so put ssh:// before the address")
    if may_be_restarting(error):
        return _("the connection was closed")
    return _("what answers there is not a Firephase server")


def _status_cause(status: int) -> str:
    if status in _PROXY_ALONE:
        words = _("a proxy answers, but the server behind it does not (HTTP {status})")
    else:
        words = _("a web server answers with HTTP {status}, and not a Firephase server")
    return words.format(status=status)


def _system_cause(error: OSError) -> str:
    # When all of a name's addresses fail, asyncio keeps nothing of their errors but the text.
    numbers = set(map(int, re.findall(r"\[(?:Errno|WinError) (\d+)\]", str(error))))
    if numbers & _REFUSED:
        return _("Connection refused")
    if numbers & _SILENT:
        return _("no answer")
    if numbers & _NO_ROUTE:
        return _("there is no route to it")
    if isinstance(error, ConnectionError):
        return _("the connection was closed")
    return translated(os.strerror(error.errno) if error.errno else str(error))
