"""A record: a battle's log as JSON Lines, under one line that says what follows."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, Literal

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


def verify_record(path: str | PathLike[str]) -> Log:
    """Replays the record through the rules. Raises `FileError` at the first thing wrong."""
    file = str(path)
    if os.path.isfile(path):  # noqa: PTH113 (a pipe can be read only once)
        _require_header(file, read_start(Path(path)))
    lines = _lines(file, read_text(Path(path), MAX_BYTES))
    too_short = FileError(file, "", _("not a Firephase record: it needs a header and an entry"))
    if not (first := next(lines, None)):
        raise too_short
    header = _header(file, *first)
    log: Log | None = None
    for place, text in lines:
        entry = _entry(file, place, text)
        try:
            if log is None:
                log = Log(entry)
            else:
                log.append(entry, log.check(entry))
        except BadEntry as error:
            raise FileError(file, place, str(error)) from None
    if not log:
        raise too_short
    if log.last.n != header.entries:
        words = _("it has {n} entries; its header says {entries}")
        raise FileError(file, "", words.format(n=log.last.n, entries=header.entries))
    if log.last.hash != header.hash:
        raise FileError(file, first[0], _("the header's hash is not that of the last entry"))
    return log


def _require_header(file: str, start: str) -> None:
    """Refuses a file that is no record before all of it is read, which may take much memory."""
    for place, text in islice(_lines(file, start), 1):
        _header(file, place, text)


def _lines(file: str, text: str) -> Iterator[tuple[str, str]]:
    """Yields each line that is not blank, after its place.

    No line is cut out before it is needed.
    """
    words, number, start = _("line {line}"), 1, 0
    for line in re.finditer(r"\S.*", text):
        number += text.count("\n", start, line.start())
        place, start = words.format(line=number), line.start()
        if len(line[0]) > _MOST_VALUES and sum(map(line[0].count, ",[{")) > _MOST_VALUES:
            cause = _("not a Firephase record: a line holds more than {n} values")
            raise FileError(file, place, cause.format(n=_MOST_VALUES))
        yield place, line[0]


def _header(file: str, place: str, text: str) -> RecordHeader:
    if not text.startswith("{"):
        cause = exported_kind(text) or _("it does not begin with a record's header")
        raise FileError(file, place, _("not a Firephase record: {cause}").format(cause=cause))
    value = _json(file, place, text)
    version = value.get("format") if isinstance(value, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise FileError(file, place, too_new(version, FORMAT))
    try:
        return convert(value, RecordHeader)
    except (ValidationError, UnicodeError) as error:
        words = _("not a Firephase record: {cause}")
        raise FileError(file, place, words.format(cause=error)) from None


def _entry(file: str, place: str, text: str) -> Entry:
    with suppress(MsgspecError, ValueError, RecursionError):
        entry = _DECODER.decode(text)
        if spaced(encode(entry), indent=0) == text.encode():  # as written, so it hides nothing
            return entry
    value = _json(file, place, text)
    try:
        entry = entry_from(value)
    except (ValidationError, UnicodeError) as error:
        words = _("not a log entry: {cause}")
        raise FileError(file, place, words.format(cause=error)) from None
    if value.keys() != set(Entry.__struct_fields__):
        words = _("entry {n} holds something that its hash leaves out")
        raise FileError(file, place, words.format(n=entry.n))
    return entry


def _json(file: str, place: str, text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_twins)
    except (ValueError, RecursionError) as error:
        words = _("not valid JSON: {cause}")
        raise FileError(file, place, words.format(cause=error)) from None


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of two values under one key, a person might read the one that is not checked."""
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _count),) = Counter(key for key, _value in pairs).most_common(1)
        raise ValueError(_("it has the key {key!r} twice").format(key=key[:40]))
    return found
