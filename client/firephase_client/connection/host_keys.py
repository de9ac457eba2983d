"""The keys of the servers that this user has reached by ssh://, each pinned at the first visit."""

import re
from pathlib import Path

from firephase.files.text import FileError, read_text
from firephase.files.writing import write_file
from firephase.locales import _
from firephase_client.home import home

_PIN = r"(\S+:\d+)\s+(SHA256:[A-Za-z0-9+/]{43})"


class NewHostKey(Exception):
    """No key is pinned for this `host:port` yet. Nothing has been sent to it."""

    def __init__(self, host: str, fingerprint: str) -> None:
        super().__init__(f"the key of {host} is not known: {fingerprint}")
        self.host, self.fingerprint = host, fingerprint

    def approve(self) -> None:
        """Pins it. Raises `FileError`."""
        lines = [*_lines(), f"{self.host} {self.fingerprint}", ""]
        write_file(pins_file(), "\n".join(lines).encode(), private=True)


class ChangedHostKey(Exception):
    """Another key answers at this `host:port` than the pinned one. Nothing has been sent to it."""

    def __init__(self, host: str, fingerprint: str, pinned: str) -> None:
        super().__init__(f"the key of {host} has changed from {pinned} to {fingerprint}")
        self.host, self.fingerprint, self.pinned = host, fingerprint, pinned


def require_pinned(host: str, fingerprint: str) -> None:
    """Raises `NewHostKey`, `ChangedHostKey` or `FileError`."""
    pinned = [key for name, key in _pins() if name == host]
    if not pinned:
        raise NewHostKey(host, fingerprint)
    if fingerprint not in pinned:
        raise ChangedHostKey(host, fingerprint, pinned[0])


def pins_file() -> Path:
    """It has a line for each server: `host:port`, and its key's fingerprint."""
    return home() / "host_keys"


def _pins() -> list[tuple[str, str]]:
    """A spoiled line is an error. Skipping it would make a changed key pass for a new one."""
    pins = []
    for number, line in enumerate(map(str.strip, _lines()), 1):
        if pin := re.fullmatch(_PIN, line):
            pins.append((pin[1].lower(), pin[2]))
        elif line and not line.startswith("#"):
            cause = _("expected host:port and a SHA256 fingerprint; mend the line or delete it")
            raise FileError(str(pins_file()), "", cause, number)
    return pins


def _lines() -> list[str]:
    return read_text(pins_file()).splitlines() if pins_file().exists() else []
