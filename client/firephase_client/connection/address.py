"""From what people type to a server's URL."""

import re
from ipaddress import IPv6Address
from urllib.parse import urlsplit

from firephase.protocol.addresses import DEFAULT_SSH_PORT
from firephase.protocol.messages import DEFAULT_PORT

NEXT_ADDRESS = 0.25  # seconds of silence from one of a name's addresses before the next is tried

_INVITATION = r"(?i)\bfirephase(?:\.exe)?\s+(?:join|watch|bot)\s+(\S+)"
_SSH_LOGIN = r"\bssh\s+-p\s*(\d+)\s+(?:\S*@)?([\w.-]*\w)"


class BadAddress(ValueError):
    """What was typed is no address. Its one argument is that text."""


def bare_address(typed: str) -> str:
    """The address alone, out of a pasted line such as `To play: firephase join 10.0.0.5:7340`."""
    if invitation := re.search(_INVITATION, typed):
        return invitation[1].strip("'\"`»).,;!")  # what a message may have around it
    if login := re.search(_SSH_LOGIN, typed):
        return f"ssh://{login[2]}:{login[1]}"
    return typed.strip()


def server_url(address: str) -> str:
    """Takes host, host:port, [::1]:port, ssh://host:port, or a ws:// or wss:// URL as it is."""
    typed = bare_address(address)
    is_url = "://" in typed
    if _is_ipv6(typed):
        typed = f"[{typed}]"
    try:
        parts = urlsplit(typed if is_url else f"ws://{typed}")
        port = parts.port
        (parts.hostname or "").encode("idna")
    except ValueError:
        raise BadAddress(address) from None
    malformed = not parts.hostname or " " in typed or parts.fragment or port == 0
    if parts.scheme == "ssh" and not (malformed or parts.path.strip("/") or parts.query):
        host = f"[{parts.hostname}]" if _is_ipv6(parts.hostname or "") else parts.hostname
        return f"ssh://{host}:{port or DEFAULT_SSH_PORT}"  # a name before an @ means nothing here
    if malformed or parts.scheme not in ("ws", "wss") or parts.username:
        raise BadAddress(address)
    if is_url or port:
        return parts.geturl()
    return parts._replace(netloc=f"{parts.netloc.rstrip(':')}:{DEFAULT_PORT}").geturl()


def page_url(address: str, port: int) -> str:
    """Where a browser finds the page of the server at this address, whose game has this port."""
    parts = urlsplit(server_url(address))
    if parts.scheme == "ssh":
        return f"http://{parts.netloc.rpartition(':')[0]}:{port}/"
    return f"{'https' if parts.scheme == 'wss' else 'http'}://{parts.netloc}{parts.path or '/'}"


def same_address(one: str, other: str) -> bool:
    """Whether both lead to the same URL, however each was typed."""
    try:
        return len({server_url(typed).lower().rstrip("/") for typed in (one, other)}) == 1
    except BadAddress:
        return one == other


def _is_ipv6(text: str) -> bool:
    try:
        IPv6Address(text)
    except ValueError:
        return False
    return True
