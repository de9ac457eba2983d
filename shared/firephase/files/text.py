"""From a file's bytes to its text, however it was saved."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from json import detect_encoding
from pathlib import Path

from firephase.locales import N_, _
from firephase.locales.foreign import system_cause

MAX_BYTES = 1024 * 1024
CANNOT_WRITE = N_("cannot be written: {cause}")
CANNOT_DELETE = N_("cannot be deleted: {cause}")

logging.getLogger("bs4.dammit").disabled = True  # It would warn on stderr of an empty file.


class FileError(ValueError):
    """A file that cannot be used: which, where in it, and why."""

    def __init__(self, file: str, place: str, cause: str, line: int | None = None) -> None:
        super().__init__(file, place, cause, line)
        self.file, self.place, self.cause, self.line = file, place, cause, line

    def __str__(self) -> str:
        line = _("line {line}").format(line=self.line)
        file = f"{self.file}, {line}" if self.line else self.file
        return ": ".join(part for part in (file, self.place, self.cause) if part)


@contextmanager
def file_errors(path: Path, words: str = "{cause}") -> Iterator[None]:
    """Turns the system's errors into a `FileError` about this file, in these `words`."""
    try:
        yield
    except FileError:
        raise
    except OSError as error:
        raise FileError(str(path), "", _(words).format(cause=system_cause(error))) from None
    except ValueError:
        raise FileError(str(path), "", _("no file can have this name")) from None


def too_new(found: int, known: int) -> str:
    """Says that a format comes from a later release, and what to do about it."""
    words = _("format {found} is newer than {known}: update Firephase")
    return words.format(found=found, known=known)


def too_large(limit: int) -> str:
    """Says that a file has more than `limit` bytes."""
    return _("the file is larger than the limit of {limit} MB").format(limit=limit >> 20)


def exported_kind(text: str) -> str:
    """Says what an exported battle is and what opens it, if the text begins as one does."""
    if text.startswith('{"record"'):
        return _("this is a battle's record, for firephase replay, verify or analyse")
    if text[:9].lower() == "<!doctype":
        return _("this is a page, which only a browser opens")
    return ""


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """Reads a file of at most `limit` bytes, in any usual encoding. Raises `FileError`."""
    if len(data := _first_bytes(path, limit + 1)) > limit:
        raise FileError(str(path), "", too_large(limit))
    return _text(path, data)


def read_start(path: Path) -> str:
    """Reads only the start of a file, which is enough to tell its kind. Raises `FileError`."""
    return _text(path, _first_bytes(path, 4096))


def tidy(text: str) -> str:
    """Removes what editors add: a BOM, their own line ends, and DOS's mark of the end."""
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _first_bytes(path: Path, size: int) -> bytes:
    with file_errors(path), path.open("rb") as file:
        return file.read(size)


def _text(path: Path, data: bytes) -> str:
    from bs4 import UnicodeDammit  # It takes 30 ms to import, and our own data needs none.

    # `detect_encoding` says UTF-8, except for UTF-16, which users' files may be in with no BOM.
    text = UnicodeDammit(data, user_encodings=[detect_encoding(data), "cp1251"]).unicode_markup
    if text is None or "\0" in text:
        raise FileError(str(path), "", _("not text in UTF-8, UTF-16 or Windows-1251"))
    return tidy(text)
