"""From what people type to a server's URL."""

import re
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from firephase.locales import _
from firephase.protocol.addresses import DEFAULT_SSH_PORT, FINGERPRINT
from firephase.protocol.messages import DEFAULT_PORT
from firephase_client.failure import Failure

NEXT_ADDRESS = 0.25  # seconds of silence from one of a name's addresses before the next is tried

TLS = "tls"  # our name for the scheme of a bare address

_COMMAND = r"(?i)\bfirephase(?:\.exe)?\s+(?:join|watch|bot)\s+([^\s-]\S*)"
_SSH_COMMAND = r"(?i)\bssh(?:\.exe)?\s+(\S.*)"
_SSH_OPTION = r"(?<!\S)-(?:[ilFoJ]\s*\S+|\w+)"
_PAGE = r"(?i)\bhttp(s?)://([^\s/?#]+)([^\s?#]*)"
_KEY = r"(?i:SHA-?256):(?!\d{1,5}(?!\S))[^\s#]*"  # however spoiled, but not a host and its port
_KEY_LINE = rf"{_KEY}\s+\w+\s+(\S+)"
_PUNCTUATION = "'\"`«»<>().,;!"  # what a message may have around an address


class BadAddress(Failure):
    """What was typed is no address, or has a key beside it that could not be checked."""


def bare_address(typed: str) -> str:
    """Returns the address alone, out of a pasted invitation or any one line of it."""
    if command := re.search(_COMMAND, typed) or re.search(_KEY_LINE, typed):
        typed = command[1].strip(_PUNCTUATION)
    elif page := re.search(_PAGE, typed):
        host, path = page[2].rstrip(_PUNCTUATION), page[3].rstrip(_PUNCTUATION + "/")
        typed = f"wss://{host}{path}" if page[1] else host
    elif login := re.search(_SSH_COMMAND, typed):
        typed = _ssh_address(login[1])
    typed = re.sub(rf"[#\s]+{_KEY}", "", typed).strip()
    return typed if typed.endswith(".") and ":" not in typed else typed.strip(_PUNCTUATION)


def given_key(typed: str) -> str | None:
    """Returns the fingerprint in a pasted invitation, or in `address#fingerprint`.

    It is as it was typed, and several are joined by `#`, so that `server_url` refuses them.
    """
    keys = (key.rstrip(_PUNCTUATION + "=") for key in re.findall(_KEY, typed))
    return "#".join(dict.fromkeys(keys)) or None


def _ssh_address(arguments: str) -> str:
    port = re.search(r"(?<!\S)-p\s*(\d+)", arguments)
    words = re.sub(_SSH_OPTION, "", arguments.replace(port[0], "") if port else arguments).split()
    host = words[0].rpartition("@")[2].removeprefix("ssh://").strip(_PUNCTUATION) if words else ""
    return f"ssh://{bracketed(host)}" + (f":{port[1]}" if port else "")


def server_url(address: str) -> str:
    """Takes host, host:port or [::1]:port, which mean TLS, or an ssh://, ws:// or wss:// URL.

    Raises `BadAddress`.
    """
    if (key := given_key(address)) and not re.fullmatch(FINGERPRINT, key):
        words = _(
            "'{cause}' is not one whole key, so nothing was sent. "
            "Copy it again: it is SHA256: and 43 characters."
        )
        raise BadAddress(words.format(cause=key))
    typed = bracketed(bare_address(address))
    try:
        parts = urlsplit(typed if "://" in typed else f"{TLS}://{typed}")
        port, host = parts.port, bracketed(parts.hostname or "")
        host.encode("idna")
    except ValueError:
        raise _no_address(address) from None
    malformed = not host or " " in typed or "," in host or parts.fragment or port == 0
    if parts.scheme == "ssh" and not (malformed or parts.path.strip("/") or parts.query):
        return f"ssh://{host}:{port or DEFAULT_SSH_PORT}"  # a name before an @ means nothing here
    if malformed or parts.scheme not in (TLS, "ws", "wss") or parts.username:
        raise _no_address(address)
    if parts.scheme == TLS:
        parts = parts._replace(netloc=f"{host}:{port or DEFAULT_PORT}")
    elif key:
        words = _(
            "The key cannot be checked at {cause}, so nothing was sent. "
            "Give host:port with the key, or this address without it."
        )
        raise BadAddress(words.format(cause=typed))
    return parts.geturl()


def _no_address(typed: str) -> BadAddress:
    words = _("'{cause}' is not an address. Type host, host:port, [::1]:port or ssh://host:port.")
    return BadAddress(words.format(cause=typed))


def host_and_port(address: str) -> str:
    """Returns the `host:port` under which this address's key is pinned. Raises `BadAddress`."""
    parts = urlsplit(server_url(address))
    usual = 443 if parts.scheme == "wss" else 80
    return f"{bracketed(parts.hostname or '')}:{parts.port or usual}"


def stored_address(address: str) -> str:
    """Returns a stored address as it works today: ws:// to another machine now means TLS."""
    with suppress(BadAddress):
        parts = urlsplit(server_url(address))
        if parts.scheme == "ws" and not is_loopback(parts.hostname or ""):
            return host_and_port(address)
    return address


def is_loopback(host: str) -> bool:
    """Returns whether this name or IP address is that of this machine's loopback."""
    try:
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


def bracketed(host: str) -> str:
    """Returns a host as it stands in a URL."""
    with suppress(ValueError):
        IPv6Address(host)
        return f"[{host}]"
    return host


def page_url(address: str, port: int) -> str:
    """Returns the URL of the page of the server at this address, whose game has this port."""
    parts = urlsplit(server_url(address))
    if parts.scheme == "ssh":
        return f"http://{parts.netloc.rpartition(':')[0]}:{port}/"
    return f"{'https' if parts.scheme == 'wss' else 'http'}://{parts.netloc}{parts.path or '/'}"


def same_address(one: str, other: str) -> bool:
    """Returns whether both lead to one place, however typed. ws:// shares its port with TLS."""
    try:
        urls = (server_url(typed).lower().rstrip("/") for typed in (one, other))
        return len({url.replace("ws://", f"{TLS}://") for url in urls}) == 1
    except BadAddress:
        return one == other
