"""Writing a battle's record to a file."""

from pathlib import Path

from firephase.files.text import FileError
from firephase.files.writing import write_file
from firephase.protocol.log import Log
from firephase.protocol.records import is_record, record_text


def save_record(log: Log, file: Path) -> None:
    """It replaces an older record, and never a file of another kind."""
    try:
        if file.is_file() and file.stat().st_size and not is_record(file):
            raise FileError(str(file), "", "it exists and is not a record, so it is left alone")
    except OSError as error:
        raise FileError(str(file), "", f"cannot be written: {error.strerror}") from None
    write_file(file, record_text(log.entries).encode("ascii"))
