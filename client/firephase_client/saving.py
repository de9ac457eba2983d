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


def save_battle(log: Log, file: Path) -> None:
    """As a page for a browser if the file's name ends in .html, and otherwise as a record."""
    (_save_page if file.suffix.lower() in (".html", ".htm") else save_record)(log, file)


def _save_page(log: Log, file: Path) -> None:
    """It replaces an older page of ours, and never a file of another kind."""
    from firephase.page.document import OPENING, replay_page

    try:
        if file.is_file() and file.stat().st_size:
            with file.open("rb") as old:
                if old.read(len(OPENING)) != OPENING.encode():
                    cause = "it exists and is not an exported battle, so it is left alone"
                    raise FileError(str(file), "", cause)
    except OSError as error:
        raise FileError(str(file), "", f"cannot be written: {error.strerror}") from None
    write_file(file, replay_page(log).encode(errors="replace"))
