"""Writing a battle to a file: its record, or a page that replays it."""

from collections.abc import Callable
from pathlib import Path

from firephase.files.text import FileError
from firephase.files.writing import write_file
from firephase.locales import _
from firephase.locales.foreign import system_cause
from firephase.protocol.log import Log
from firephase.protocol.records import is_record, record_text


def is_page(file: Path) -> bool:
    """Whether this name asks for a page."""
    return file.suffix.lower() in (".html", ".htm")


def save_battle(log: Log, file: Path) -> None:
    """It replaces an older file of the same kind, and never any other. Raises `FileError`."""
    if is_page(file):
        from firephase.page.document import is_replay_page, replay_page

        _require_replaceable(file, is_replay_page, _("an exported battle"))
        write_file(file, replay_page(log).encode(errors="replace"))
    else:
        _require_replaceable(file, is_record, _("a record"))
        write_file(file, record_text(log.entries).encode("ascii"))


def _require_replaceable(file: Path, is_ours: Callable[[Path], bool], kind: str) -> None:
    try:
        if file.is_file() and file.stat().st_size and not is_ours(file):
            words = _("it exists and is not {kind}, so it is left alone")
            raise FileError(str(file), "", words.format(kind=kind))
    except OSError as error:
        words = _("cannot be written: {cause}")
        raise FileError(str(file), "", words.format(cause=system_cause(error))) from None
