"""A record: a battle's log as JSON Lines, under one line that says what follows."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NoReturn

from msgspec import MsgspecError, Struct, ValidationError, convert, to_builtins
from msgspec.json import Decoder, encode
from msgspec.json import format as spaced

from firephase.files.text import FileError, exported_kind, read_start, read_text, too_new
from firephase.locales import _
from firephase.protocol.entries import Entry, entry_from
from firephase.protocol.log import BadEntry, Log

FORMAT = 3
MAX_BYTES = 64 * 1024 * 1024

_MOST_VALUES = 1_000_000  # in one line: each would take far more memory than it does bytes
_DECODER = Decoder(Entry)


class RecordHeader(Struct):
    """A record's first line."""

    record: Literal["firephase"]
    format: int
    entries: int  # with `hash`, it shows a record that was cut short
    hash: str


def record_text(entries: Sequence[Entry]) -> str:
    """Returns the whole record of these entries."""
    header = RecordHeader("firephase", FORMAT, len(entries), entries[-1].hash)
    return "".join(record_line(line) + "\n" for line in (header, *entries))


def record_line(line: Struct) -> str:
    """Returns a line of ASCII, so that a name can neither break it nor act on a terminal."""
    return json.dumps(line.as_data() if isinstance(line, Entry) else to_builtins(line))


def is_record(path: Path) -> bool:
    """Returns whether the file begins as a record does."""
    with path.open("rb") as file:
        return file.readline(200).startswith(b'{"record": "firephase"')


class _Line(Struct):
    """A line of a record that is not blank."""

    file: str
    number: int
    text: str

    def fail(self, cause: str) -> NoReturn:
        raise FileError(self.file, _("line {line}").format(line=self.number), cause) from None

    def json(self) -> Any:
        try:
            return json.loads(self.text, object_pairs_hook=_without_twins)
        except (ValueError, RecursionError) as error:
            self.fail(_("not valid JSON: {cause}").format(cause=error))


def verify_record(path: str | PathLike[str]) -> Log:
    """Replays the record through the rules. Raises `FileError` at the first thing wrong."""
    file = str(path)
    reads_twice = os.path.isfile(path)  # noqa: PTH113 (a pipe can be read only once)
    if reads_twice and (first := next(_lines(file, read_start(Path(path))), None)):
        _header(first)  # What is no record is refused before it fills the memory.
    lines = _lines(file, read_text(Path(path), MAX_BYTES))
    header = (first := next(lines, None)) and _header(first)
    log: Log | None = None
    for line in lines:
        entry = _entry(line)
        try:
            if log is None:
                log = Log(entry)
            else:
                log.append(entry, log.check(entry))
        except BadEntry as error:
            line.fail(str(error))
    if not (first and header and log):
        raise FileError(file, "", _("not a Firephase record: it needs a header and an entry"))
    if log.last.n != header.entries:
        words = _("it has {n} entries; its header says {entries}")
        raise FileError(file, "", words.format(n=log.last.n, entries=header.entries))
    if log.last.hash != header.hash:
        first.fail(_("the header's hash is not that of the last entry"))
    return log


def _lines(file: str, text: str) -> Iterator[_Line]:
    """Yields the lines, and cuts none out before it is needed."""
    number, start = 1, 0
    for found in re.finditer(r"\S.*", text):
        number += text.count("\n", start, found.start())
        line, start = _Line(file, number, found[0]), found.end()
        if len(line.text) > _MOST_VALUES and sum(map(line.text.count, ",[{")) > _MOST_VALUES:
            words = _("not a Firephase record: a line holds more than {n} values")
            line.fail(words.format(n=_MOST_VALUES))
        yield line


def _header(line: _Line) -> RecordHeader:
    words = _("not a Firephase record: {cause}")
    if not line.text.startswith("{"):
        cause = exported_kind(line.text) or _("it does not begin with a record's header")
        line.fail(words.format(cause=cause))
    value = line.json()
    if isinstance(version := value.get("format"), int) and version > FORMAT:
        line.fail(too_new(version, FORMAT))
    try:
        return convert(value, RecordHeader)
    except (ValidationError, UnicodeError) as error:
        line.fail(words.format(cause=error))


def _entry(line: _Line) -> Entry:
    with suppress(MsgspecError, ValueError, RecursionError):
        entry = _DECODER.decode(line.text)
        if spaced(encode(entry), indent=0) == line.text.encode():  # as written, so it hides nothing
            return entry
    value = line.json()
    try:
        entry = entry_from(value)
    except (ValidationError, UnicodeError) as error:
        line.fail(_("not a log entry: {cause}").format(cause=error))
    if value.keys() != set(Entry.__struct_fields__):
        line.fail(_("entry {n} holds something that its hash leaves out").format(n=entry.n))
    return entry


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a key that stands twice, since a person might read the value that is not checked."""
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _count),) = Counter(key for key, _value in pairs).most_common(1)
        raise ValueError(_("it has the key {key!r} twice").format(key=key[:40]))
    return found
