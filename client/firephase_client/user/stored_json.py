"""A JSON file in the user's folder that holds one struct, and that several windows may change."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from firephase.files.locking import changing
from firephase.files.text import FileError, read_text, too_new
from firephase.files.writing import write_file
from firephase.locales import _
from firephase_client.user.home import home

T = TypeVar("T", bound=msgspec.Struct)

_MAX_BYTES = 64 * 1024 * 1024


class _Header(msgspec.Struct):
    format: int = 1


class StoredJson(Generic[T]):
    """The struct has a default for each field, and that of its `format` is the newest one."""

    def __init__(self, name: str, kind: type[T]) -> None:
        self._name, self._kind = name, kind

    @property
    def path(self) -> Path:
        return home() / self._name

    def read(self) -> T:
        """Returns what is stored, or the defaults. Raises `FileError` if it cannot be read."""
        empty = self._kind()
        if not self.path.exists():
            return empty
        text, newest = read_text(self.path, _MAX_BYTES), msgspec.structs.asdict(empty)["format"]
        try:
            if (found := msgspec.json.decode(text, type=_Header).format) > newest:
                raise FileError(str(self.path), "", too_new(found, newest))
            return msgspec.json.decode(text, type=self._kind)
        except (RecursionError, msgspec.DecodeError) as error:
            words = _("it cannot be read ({cause}); mend the file or delete it")
            raise FileError(str(self.path), "", words.format(cause=error)) from None

    @contextmanager
    def changing(self) -> Iterator[T]:
        """Gives what is stored, and writes it back. No other window writes in between."""
        with changing(self.path):
            yield (stored := self.read())
            write_file(self.path, msgspec.json.encode(stored), private=True)
