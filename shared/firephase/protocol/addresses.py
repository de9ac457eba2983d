"""The names by which a server is found, reached and known again."""

from base64 import b64decode, b64encode
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

SERVICE_TYPE = "_firephase._tcp.local."  # what a host announces on its LAN
SUBSYSTEM = "firephase"  # of SSH: it carries the websocket's bytes
DEFAULT_SSH_PORT = 7322
MAX_HOST_NAME = 40
FINGERPRINT = r"SHA256:[A-Za-z0-9+/]{43}"


class PageKey(Struct, frozen=True):
    """What a browser needs to watch a locked battle: the page's port, and the key of its link."""

    port: Annotated[int, Meta(ge=1, le=65535)]
    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{1,64}\Z")]


def key_fingerprint(openssh_line: bytes) -> str:
    """Returns the fingerprint that `ssh` shows for a public key in OpenSSH's form."""
    digest = sha256(b64decode(openssh_line.split()[1])).digest()
    return f"SHA256:{b64encode(digest).decode().rstrip('=')}"
