"""A user's settings."""

import getpass
from pathlib import Path

import msgspec

from firephase.files.text import FileError, read_text, too_new
from firephase.files.writing import write_file
from firephase.locales import LANGUAGES, _
from firephase.locales.foreign import translated
from firephase.plain import plain
from firephase.protocol.messages import MAX_PLAYER_NAME
from firephase_client.home import home

FORMAT = 2
# While all of these are as by default, the file stays in format 1.
_NEW_IN_2 = ("keys", "discovery", "ask_unmoved")


class _Header(msgspec.Struct):
    format: int = 1


class Settings(msgspec.Struct):
    """All that `settings.json` holds."""

    format: int = 1
    name: str = ""  # none: he has not been asked yet
    language: str = ""  # none: the system's
    palette: str = ""  # none: by the terminal
    ascii: bool = False
    animations: bool = True
    bell: bool = True
    ask_unmoved: bool = True  # before the moves end with a unit that neither moved nor stayed
    address: str = ""  # the last one typed
    discovery: bool = True  # whether to look for hosts on the LAN, and to announce his own
    lessons_done: list[str] = []
    keys: dict[str, list[str]] = {}  # by action, the keys that differ from the standard ones

    @classmethod
    def load(cls) -> "Settings":
        """The defaults, if there is no file. Raises `FileError`."""
        if not _path().is_file():
            return cls()
        text = read_text(_path())
        try:
            if (format_ := msgspec.json.decode(text, type=_Header).format) > FORMAT:
                raise FileError(str(_path()), "", too_new(format_, FORMAT))
            settings = msgspec.json.decode(text, type=cls)
        except msgspec.DecodeError as error:
            words = _("{cause}; mend the file or delete it")
            raise FileError(str(_path()), "", words.format(cause=translated(error))) from None
        code = settings.language.strip().lower()  # it may have been typed by hand
        settings.language = code if code in LANGUAGES else ""
        return settings

    def save(self) -> None:
        """In the lowest format that holds them, so that an older release still opens the file."""
        stored, defaults = msgspec.to_builtins(self), msgspec.to_builtins(Settings())
        unused = [field for field in _NEW_IN_2 if stored[field] == defaults[field]]
        stored = {field: value for field, value in stored.items() if field not in unused}
        stored["format"] = 1 if len(unused) == len(_NEW_IN_2) else FORMAT
        write_file(_path(), msgspec.json.format(msgspec.json.encode(stored)), private=True)

    @property
    def player_name(self) -> str:
        """The name that he chose, or else his login."""
        try:
            return self.name or plain(getpass.getuser())[:MAX_PLAYER_NAME].strip() or "player"
        except (KeyError, OSError):
            return "player"


def _path() -> Path:
    return home() / "settings.json"
