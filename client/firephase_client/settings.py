"""A user's settings."""

import getpass
from pathlib import Path

import msgspec

from firephase.files.text import FileError, read_text, too_new
from firephase.files.writing import write_file
from firephase.plain import plain
from firephase.protocol.messages import MAX_PLAYER_NAME
from firephase_client.home import home

FORMAT = 1


class Settings(msgspec.Struct):
    format: int = FORMAT
    name: str = ""
    language: str = ""  # none: the system's
    palette: str = ""  # none: by the terminal
    ascii: bool = False
    animations: bool = True
    bell: bool = True
    address: str = ""  # the last one typed
    lessons_done: list[str] = []

    @classmethod
    def load(cls) -> "Settings":
        if not _path().is_file():
            return cls()
        try:
            settings = msgspec.json.decode(read_text(_path()), type=cls)
        except msgspec.DecodeError as error:
            raise FileError(str(_path()), "", f"{error}; mend the file or delete it") from None
        if settings.format > FORMAT:
            raise FileError(str(_path()), "", too_new(settings.format, FORMAT))
        return settings

    def save(self) -> None:
        write_file(_path(), msgspec.json.format(msgspec.json.encode(self)), private=True)

    @property
    def player_name(self) -> str:
        try:
            return self.name or plain(getpass.getuser())[:MAX_PLAYER_NAME].strip() or "player"
        except (KeyError, OSError):
            return "player"


def _path() -> Path:
    return home() / "settings.json"
