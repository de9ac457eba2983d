"""From what people type to a websocket's URL."""

import re
from ipaddress import IPv6Address
from urllib.parse import urlsplit

from firephase.protocol.messages import DEFAULT_PORT

_INVITATION = re.compile(r"\bfirephase(?:\.exe)?\s+(?:join|watch|bot)\s+(\S+)", re.IGNORECASE)


class BadAddress(ValueError):
    """What was typed is no address. Its one argument is that text."""


def bare_address(typed: str) -> str:
    """The address alone, out of a pasted line such as `To play: firephase join 10.0.0.5:7340`."""
    if invitation := _INVITATION.search(typed):
        return invitation[1].strip("'\"`»).,;!")  # what a message may have around it
    return typed.strip()


def websocket_url(address: str) -> str:
    """Takes host, host:port, [::1]:port, or a ws:// or wss:// URL, which is used as it is."""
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
    malformed = not parts.hostname or " " in typed or parts.fragment or parts.username
    if malformed or parts.scheme not in ("ws", "wss") or port == 0:
        raise BadAddress(address)
    if is_url or port:
        return parts.geturl()
    return parts._replace(netloc=f"{parts.netloc.rstrip(':')}:{DEFAULT_PORT}").geturl()


def same_address(one: str, other: str) -> bool:
    """Whether both lead to the same URL, however each was typed."""
    try:
        return len({websocket_url(typed).lower().rstrip("/") for typed in (one, other)}) == 1
    except BadAddress:
        return one == other


def _is_ipv6(text: str) -> bool:
    try:
        IPv6Address(text)
    except ValueError:
        return False
    return True
