"""The small files in the user's folder. Each is replaced whole, and is its owner's alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from firephase.files.text import FileError, read_text, too_new
from firephase.files.writing import changing, write_file
from firephase.locales import _
from firephase_client.user.home import home

T = TypeVar("T")

_MAX_BYTES = 64 * 1024 * 1024


class StoredText:
    """A file of text, by its name in the user's folder. Its methods raise `FileError`."""

    def __init__(self, name: str) -> None:
        self._name = name

    @property
    def path(self) -> Path:
        return home() / self._name

    def text(self, missing: str = "") -> str:
        return read_text(self.path) if self.path.exists() else missing

    def write_text(self, text: str) -> None:
        write_file(self.path, text.encode(errors="replace"), private=True)


def unreadable(path: Path, cause: object, line: int | None = None) -> FileError:
    """Returns the error for a spoiled file of the user's, which the game can make anew."""
    words = _("it cannot be read ({cause}); mend the file or delete it")
    return FileError(str(path), "", words.format(cause=cause), line)


class Header(msgspec.Struct):
    """What is read first of a stored file, since the rest of a newer one may mean anything."""

    format: int = 1


class StoredJson(StoredText, Generic[T]):
    """A file that holds one value of this `kind`."""

    def __init__(self, name: str, kind: type[T]) -> None:
        super().__init__(name)
        self._kind = kind

    def read(self) -> T:
        """Returns the stored struct, or its defaults. Raises `FileError` if it cannot be read.

        The struct has a default for each field, and that of its `format` is the newest one.
        """
        empty = self._kind()
        if not self.path.exists():
            return empty
        text, newest = read_text(self.path, _MAX_BYTES), getattr(empty, "format", 1)
        try:
            if (found := msgspec.json.decode(text, type=Header).format) > newest:
                raise FileError(str(self.path), "", too_new(found, newest))
            return msgspec.json.decode(text, type=self._kind)
        except (RecursionError, msgspec.DecodeError) as error:
            raise unreadable(self.path, error) from None

    def read_if_sound(self) -> T | None:
        """Reads what the game can do without. A file that is missing or damaged gives None."""
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=self._kind)
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            return None

    def write(self, value: T) -> None:
        write_file(self.path, msgspec.json.encode(value), private=True)

    @contextmanager
    def changing(self) -> Iterator[T]:
        """Gives what is stored, and writes it back. No other window writes in between."""
        with changing(self.path):
            yield (stored := self.read())
            self.write(stored)
