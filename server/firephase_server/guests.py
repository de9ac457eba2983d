"""Who an SSH guest is, and where his seats are. A key or a return code proves it, and no name."""

import re
import secrets
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from firephase.plain import plain
from firephase.protocol.messages import MAX_PLAYER_NAME, Player

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
_CODE_LETTERS = 12
_ENDS_LIKE_A_CODE = re.compile(rf"(.*?)[\W_]*((?:[a-zA-Z0-9]\W?){{{_CODE_LETTERS}}})")


class Guest(NamedTuple):
    """What a guest is called, and the folder of his seats and settings."""

    name: str
    home: Path
    code: str | None = None

    @property
    def login(self) -> str:
        """What to put before the @ next time."""
        return re.sub(r"[^\w.]", "_", self.name) + f"+{self.code}"

    @property
    def seats(self) -> set[str]:
        """The keys of his seats."""
        return {file.stem for file in self.home.glob("seats/*.json")}


class Guests:
    """The guests' folders in a server's `data`. Each is named by the hash of a key or a code."""

    def __init__(self, data: Path) -> None:
        self._homes = data / "guests"

    def read_login(self, username: str) -> tuple[str, str]:
        """Returns the name in what he typed before the @, and whatever he meant as his code."""
        name, _plus, code = username.partition("+")
        # Even with no plus, a code that somebody holds must not be shown as a name.
        if not code and (tail := _ENDS_LIKE_A_CODE.fullmatch(name)):
            owner = self.by_code("", tail[2])
            if owner and owner.home.exists():
                name, code = tail.groups()
        return plain(name).strip()[:MAX_PLAYER_NAME].strip() or "guest", code

    def by_key(self, name: str, verified_key: bytes) -> Guest:
        """Returns the guest who has signed with this key."""
        return Guest(name, self._homes / f"key-{sha256(verified_key).hexdigest()}")

    def by_code(self, name: str, typed: str) -> Guest | None:
        """Returns the guest with this code, or None if it is no code. A whole login will do."""
        letters = re.sub(r"\W", "", typed.rpartition("+")[2].partition("@")[0]).lower()
        return self._coded(name, letters) if len(letters) == _CODE_LETTERS else None

    def newcomer(self, name: str) -> Guest:
        """Returns a guest with a new code."""
        return self._coded(name, "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LETTERS)))

    def home_of(self, player: Player, *, keyless: bool = False) -> Path | None:
        """Returns the folder of the guest who has this seat, if a guest has it."""
        files = self._homes.glob(f"{'code-' * keyless}*/seats/{player.key}.json")
        return next((file.parent.parent for file in files), None)

    def readmit(self, player: Player) -> str | None:
        """Gives this seat's guest a new code in place of his old code or key. Raises `OSError`.

        Returns his new login, or None if the seat is no guest's.
        """
        if not (home := self.home_of(player)):
            return None
        guest = self.newcomer(player.name)
        home.rename(guest.home)
        return guest.login

    def _coded(self, name: str, letters: str) -> Guest:
        code = f"{letters[:4]}-{letters[4:8]}-{letters[8:]}"
        digest = sha256(code.encode(errors="replace")).hexdigest()
        return Guest(name, self._homes / f"code-{digest}", code)
