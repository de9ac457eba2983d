"""From a file's bytes to its text, however it was saved."""

import codecs
from pathlib import Path

MAX_BYTES = 1024 * 1024


class FileError(ValueError):
    """A file that cannot be used: which, where in it, and why."""

    def __init__(self, file: str, place: str, cause: str) -> None:
        super().__init__(file, place, cause)
        self.file, self.place, self.cause = file, place, cause

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.place, self.cause) if part)


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise FileError(str(path), "", error.strerror or str(error)) from None
    if len(data) > limit:
        raise FileError(str(path), "", f"the file is larger than the limit of {limit >> 20} MB")
    try:
        text = _decode(data)
    except UnicodeDecodeError:
        raise FileError(str(path), "", "not text in UTF-8, UTF-16 or Windows-1251") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    if 0 in data[:2]:  # UTF-16 with no BOM: our files all begin with an ASCII character
        return data.decode("utf-16-le" if data[0] else "utf-16-be")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1251")
