"""Why a server turns a request down, apart from the rules of the game."""

from enum import StrEnum

from firephase.protocol.messages import Refused


class Problem(StrEnum):
    """The code of a `Refused`."""

    BAD_FRAME = "bad-frame"
    VERSION = "version"
    NEEDS_TLS = "needs-tls"
    PASSWORD = "password"
    BATTLE_PASSWORD = "battle-password"
    TOO_MANY_ATTEMPTS = "too-many-attempts"
    TOO_FAST = "too-fast"
    TOO_MANY_BATTLES = "too-many-battles"
    SERVER_FULL = "server-full"
    UNEXPECTED = "unexpected"
    BAD_NAME = "bad-name"
    BAD_CHAT = "bad-chat"
    BAD_MISSION = "bad-mission"
    NO_SUCH_BATTLE = "no-such-battle"
    BATTLE_EXISTS = "battle-exists"
    BATTLE_FULL = "battle-full"
    SIDE_TAKEN = "side-taken"
    SEAT_HELD = "seat-held"
    SEAT_MOVED = "seat-moved"
    NO_BOT = "no-bot"
    SPECTATOR = "spectator"
    NOT_BEGUN = "not-begun"
    BEGUN = "begun"
    STALE = "stale"
    DICE_PENDING = "dice-pending"
    BAD_SHARE = "bad-share"
    NOT_GONE = "not-gone"
    TOO_MANY_UNDOS = "too-many-undos"
    TOO_MANY_ORDERS = "too-many-orders"
    STORAGE = "storage"
    STORE_BUSY = "store-busy"
    OPEN_ELSEWHERE = "open-elsewhere"
    DAMAGED = "damaged"


class Denied(Exception):
    """A `Refused` message, on its way out of a server or into a client."""

    def __init__(self, code: str, message: str, **details: str | int) -> None:
        super().__init__(message)
        self.refused = Refused(str(code), message, details)
        self.code = code

    @classmethod
    def by(cls, refused: Refused) -> "Denied":
        denied = cls(refused.code, refused.message)
        denied.refused = refused
        return denied


def version_mismatch(*, client: int, server: int) -> Denied:
    """Returns the refusal that every version words alike."""
    message = f"the client speaks protocol {client}, and the server {server}"
    return Denied(Problem.VERSION, message, client=client, server=server)
