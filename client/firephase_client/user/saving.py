"""Writing a battle to a file: its record, or a page that replays it."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from firephase.files.text import CANNOT_WRITE, FileError, file_errors, read_text
from firephase.files.writing import write_file
from firephase.locales import _
from firephase.page.document import is_replay_page, replay_page
from firephase.plain import plain
from firephase.protocol.log import Log
from firephase.protocol.records import MAX_BYTES, is_record, record_text


class AnotherBattle(FileError):
    """The file is an export with something in it that this battle's would not have."""

    def question(self) -> tuple[str, str]:
        """Returns what the user is asked, and why."""
        return _("Replace {file}?").format(file=plain(Path(self.file).name)), self.cause


class _Line(msgspec.Struct):
    hash: str


def is_page(file: Path) -> bool:
    return file.suffix.lower() in (".html", ".htm")


def save_battle(log: Log, file: Path, *, force: bool = False) -> None:
    """Replaces an earlier copy of this battle, and with `force` any export of the same kind.

    It never replaces any other file. Raises `AnotherBattle` or `FileError`.
    """
    _require_replaceable(log, file, force)
    if is_page(file):
        data = replay_page(log).encode(errors="replace")
        _require_replaceable(log, file, force)  # again, since a page takes seconds to make
    else:
        data = record_text(log.entries).encode("ascii")
    write_file(file, data)


def _require_replaceable(log: Log, file: Path, force: bool) -> None:
    with file_errors(file, CANNOT_WRITE):
        if not (file.is_file() and file.stat().st_size):
            return
        if not (is_replay_page(file) if is_page(file) else is_record(file)):
            kind = _("an exported battle") if is_page(file) else _("a record")
            words = _("it exists and is not {kind}, so it is left alone")
            raise FileError(str(file), "", words.format(kind=kind))
    if not (force or _is_earlier(file, [entry.hash for entry in log.entries])):
        raise AnotherBattle(str(file), "", _("It holds another battle, or more of this one."))


def _is_earlier(file: Path, hashes: list[str]) -> bool:
    """Tells whether the export holds the first of these entries, and nothing else."""
    with suppress(FileError, RecursionError, msgspec.DecodeError):
        text = read_text(file, MAX_BYTES)
        if is_page(file):  # It names the hash of its last entry, which vouches for all before it.
            last = re.search(r'"hash":"(\w{64})"', text)
            return bool(last and last[1] in hashes)
        # Every line is looked at, since somebody may have added notes or a second record.
        _header, *lines = msgspec.json.Decoder(_Line).decode_lines(text)
        return [line.hash for line in lines] == hashes[: len(lines)]
    return False
