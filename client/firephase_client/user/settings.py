"""A user's settings."""

import getpass
import json
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct, ValidationError, convert, to_builtins

from firephase.files.names import find, unknown
from firephase.files.text import FileError, read_text, too_new
from firephase.files.writing import changing
from firephase.locales import LANGUAGES, _, language_meant
from firephase.plain import plain
from firephase.protocol.messages import MAX_PLAYER_NAME
from firephase_client.keys import Action
from firephase_client.user.stored_json import Header, StoredText, unreadable

FORMAT = 2
PALETTES = ("truecolor", "256", "16", "mono")

Values = dict[str, Any]

_FILE = StoredText("settings.json")


class Settings(Struct, dict=True):
    """All that `settings.json` holds."""

    format: int = FORMAT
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

    @cached_property
    def ignored(self) -> list[str]:
        """Returns what the file says that has no effect, as a message for each such place."""
        return []

    @cached_property
    def fault(self) -> FileError | None:
        """Returns why the file could not be read, if these only stand in for it."""
        return None

    @cached_property
    def _saved(self) -> Values:
        """Returns the values as this window last read or wrote them.

        What differs is its own change.
        """
        return dict(to_builtins(Settings()))

    @classmethod
    def load(cls) -> "Settings":
        """Reads the user's own settings, or gives the defaults if he has none.

        Raises `FileError`.
        """
        return cls.read(_FILE.path) if _FILE.path.is_file() else cls()

    @classmethod
    def load_or_stand_in(cls) -> "Settings":
        """Reads the user's settings. If it cannot, the defaults stand in, and have its `fault`."""
        try:
            return cls.load()
        except FileError as error:
            settings = cls(discovery=False)  # He may have turned it off.
            settings._saved, settings.fault = to_builtins(settings), error
            return settings

    @classmethod
    def read(cls, path: Path) -> "Settings":
        """Reads a file of settings, which may have been edited by hand. Raises `FileError`."""
        return _read(path)[0]

    def save(self) -> None:
        """Writes what was changed here, and keeps what other windows have saved meanwhile.

        A file that cannot be read is left alone. Raises `FileError`.
        """
        if to_builtins(self) == self._saved:
            return
        with changing(path := _FILE.path):
            stored, written = _read(path) if path.is_file() else (Settings(), {})
            before = to_builtins(stored)
            after = _merged(self._saved, to_builtins(self), before)
            changed = {key: value for key, value in after.items() if value != before[key]}
            values = before | written | changed | {"format": FORMAT}
            _FILE.write_text(json.dumps(values, ensure_ascii=False, indent=2))
        self._saved = to_builtins(self)

    def catch_up(self) -> None:
        """Takes in what other windows have saved. Raises `FileError`."""
        stored = Settings.load()
        for key, value in _merged(self._saved, to_builtins(self), to_builtins(stored)).items():
            setattr(self, key, value)
        self._saved = stored._saved

    @property
    def player_name(self) -> str:
        """Returns the name that the user chose, or else his login."""
        try:
            return self.name or plain(getpass.getuser())[:MAX_PLAYER_NAME].strip() or "player"
        except (KeyError, OSError):
            return "player"


def _merged(before: Values, ours: Values, theirs: Values) -> Values:
    """Returns `theirs`, with each change that leads from `before` to `ours`."""
    merged = _changed(before, ours, theirs)
    merged["keys"] = _changed(before["keys"], ours["keys"], theirs["keys"])
    done = (lesson for lesson in ours["lessons_done"] if lesson not in before["lessons_done"])
    merged["lessons_done"] = list(dict.fromkeys([*theirs["lessons_done"], *done]))
    return merged


def _changed(before: Values, ours: Values, theirs: Values) -> Values:
    kept = {key: value for key, value in theirs.items() if key in ours or key not in before}
    return kept | {key: value for key, value in ours.items() if value != before.get(key)}


def _read(path: Path) -> tuple[Settings, Values]:
    """Returns the settings, and the file's values as they are written, unknown ones included."""
    written, repeated = _parse(path)
    fields = Settings.__struct_fields__
    try:
        if (format_ := convert(written, Header, strict=False).format) > FORMAT:
            raise FileError(str(path), "", too_new(format_, FORMAT))
        given = {key: value for key, value in written.items() if value is not None}
        if "palette" in given:  # 256 may have no quotes
            given["palette"] = str(given["palette"])
        settings = convert(given, Settings, strict=False)
    except (ValidationError, UnicodeError) as error:
        raise unreadable(path, str(error)) from None
    ignored = [unknown("key", key, fields) for key in written if key not in fields]
    ignored += [unknown("action", name, Action) for name in settings.keys if name not in {*Action}]
    ignored += [_("it has the key {key!r} twice").format(key=key) for key in repeated]
    language, palette = settings.language.strip(), settings.palette.strip()
    settings.name = settings.name.strip()
    settings.language = language_meant(language) or ""
    settings.palette = find(palette, PALETTES) or ""
    for key, typed, choices in (("language", language, LANGUAGES), ("palette", palette, PALETTES)):
        if typed and not getattr(settings, key):
            words = _("{key} is {value!r}, and the choices are {choices}")
            ignored.append(words.format(key=key, value=typed[:40], choices=", ".join(choices)))
    settings.ignored = [f"{path}: {cause}" for cause in ignored]
    settings._saved = to_builtins(settings)
    return settings, written


def _parse(path: Path) -> tuple[Values, list[str]]:
    """Returns the file's object, with its keys in small letters, and any key given twice."""
    text, repeated = read_text(path), list[str]()

    def as_object(pairs: list[tuple[str, Any]]) -> Values:
        pairs = [(key.strip().lower(), value) for key, value in pairs]
        repeated.extend(key for key, n in Counter(key for key, _value in pairs).items() if n > 1)
        return dict(pairs)

    try:
        written = json.loads(text, object_pairs_hook=as_object) if text.strip() else {}
        return convert(written, Values), repeated
    except json.JSONDecodeError as error:
        passed = text[: error.pos].rstrip()
        if passed.endswith(",") and text.startswith(("}", "]"), error.pos):
            cause = _("no comma may follow the last item")
            raise unreadable(path, cause, passed.count("\n") + 1) from None
        raise unreadable(path, error.msg, error.lineno) from None
    except (ValueError, RecursionError, ValidationError) as error:
        raise unreadable(path, str(error)) from None
