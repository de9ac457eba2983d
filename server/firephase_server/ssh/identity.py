"""Who a guest is: his public key, or else a return code. His name proves nothing."""

import re
import secrets
from hashlib import sha256
from typing import NamedTuple

from firephase.plain import plain
from firephase.protocol.messages import MAX_PLAYER_NAME

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
_WITH_CODE = re.compile(r"(.*)\+(\w{4}-\w{4}-\w{4})", re.ASCII)


class Identity(NamedTuple):
    """What a guest is called, and where his seats are kept."""

    name: str
    folder: str  # of his seats and settings
    code: str | None = None
    returning: bool = False  # he came with the code

    @property
    def login(self) -> str:
        """What to put before the @ next time."""
        return re.sub(r"[^\w.]", "_", self.name) + f"+{self.code}"


def identify(username: str, verified_key: bytes | None) -> Identity:
    """Works out who a guest is. A return code comes as name+code, so that he is asked nothing."""
    typed = _WITH_CODE.fullmatch(username)
    name = plain(typed[1] if typed else username).strip()[:MAX_PLAYER_NAME].strip() or "guest"
    if verified_key and not typed:
        return Identity(name, f"key-{sha256(verified_key).hexdigest()}")
    code = typed[2].lower() if typed else _new_code()
    return Identity(name, f"code-{sha256(code.encode()).hexdigest()}", code, bool(typed))


def _new_code() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
