"""From a file's bytes to its text, however it was saved."""

import codecs
from pathlib import Path

from firephase.locales import _
from firephase.locales.foreign import system_cause

MAX_BYTES = 1024 * 1024


class FileError(ValueError):
    """A file that cannot be used: which, where in it, and why."""

    def __init__(self, file: str, place: str, cause: str, line: int | None = None) -> None:
        super().__init__(file, place, cause, line)
        self.file, self.place, self.cause, self.line = file, place, cause, line

    def __str__(self) -> str:
        line = _("line {line}").format(line=self.line)
        file = f"{self.file}, {line}" if self.line else self.file
        return ": ".join(part for part in (file, self.place, self.cause) if part)


def too_new(found: int, known: int) -> str:
    """Says that a format comes from a later release, and what to do about it."""
    words = _("format {found} is newer than {known}: update Firephase")
    return words.format(found=found, known=known)


def too_large(limit: int) -> str:
    """Says that a file has more than `limit` bytes."""
    return _("the file is larger than the limit of {limit} MB").format(limit=limit >> 20)


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """The text of a file of at most `limit` bytes, in any usual encoding. Raises `FileError`."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise FileError(str(path), "", system_cause(error)) from None
    except ValueError:
        raise FileError(str(path), "", _("no file can have this name")) from None
    if len(data) > limit:
        raise FileError(str(path), "", too_large(limit))
    try:
        text = _decode(data)
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise FileError(str(path), "", _("not text in UTF-8, UTF-16 or Windows-1251"))
    return tidy(text)


def tidy(text: str) -> str:
    """Without what editors add: a BOM, their own line ends, and DOS's mark of the end."""
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    if 0 in data[:2]:  # UTF-16 with no BOM: our files all begin with an ASCII character
        return data.decode("utf-16-le" if data[0] else "utf-16-be")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        if data.startswith(codecs.BOM_UTF8):
            raise
        return data.decode("cp1251")
