"""Messages to msgpack frames and back. A frame from either end is untrusted."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, get_args

import msgpack
from msgspec import Raw, Struct, ValidationError, convert, to_builtins
from msgspec.msgpack import encode as spliced

from firephase.protocol.entries import Entry, entry_from
from firephase.protocol.messages import VERSION, Entries, Hello, Listing, Lobby, Reply, Request

MAX_NESTING = 8
MAX_REQUEST_ITEMS = 512  # in all the lists and maps of one request
MAX_MUSTER_ITEMS = 2048  # it may name a whole army in four languages, and promote a roster
MAX_REPLY_LIST = 65_536

_REPLY_TYPES = {kind.__struct_config__.tag for kind in get_args(Reply)}


class BadFrame(Exception):
    """Bytes that are no message."""


class PartEntries(Entries, frozen=True):
    """The entries of a frame up to one that cannot be read, and why it cannot."""

    cause: str


def encode(message: Struct) -> bytes:
    """Returns a message's frame, or an entry's part of one."""
    frame: bytes = msgpack.packb(to_builtins(message), unicode_errors="replace")
    return frame


def type_of(message: Struct) -> str:
    """Returns the message's `type` on the wire."""
    return str(message.__struct_config__.tag)


def encode_entries(encoded: Iterable[bytes]) -> bytes:
    """Returns an `Entries` frame, from entries that are encoded already."""
    return spliced({"type": "entries", "entries": list(map(Raw, encoded))})


def encode_lobby(empty: Lobby, listings: Iterable[Listing]) -> bytes:
    """Returns a `Lobby` frame with these battles. Other threads can run between any two."""
    battles = [Raw(encode(listing)) for listing in listings]
    return spliced(msgpack.unpackb(encode(empty)) | {"battles": battles})


def decode_request(frame: bytes | str) -> Request:
    """Reads a client's frame. Raises `BadFrame`."""
    value = _unpack(frame, max_array_len=MAX_REQUEST_ITEMS, max_map_len=MAX_REQUEST_ITEMS)
    match value:
        case {"type": "hello", "version": int(version)} if version != VERSION:
            return Hello(version)  # the rest of it may mean anything in that version
        case {"type": "submit", "order": {"type": "muster"}}:
            _require_small(value, MAX_MUSTER_ITEMS)
        case _:
            _require_small(value, MAX_REQUEST_ITEMS)
    request: Request = _typed(value, Request)
    return request


def decode_reply(frame: bytes | str) -> Reply | None:
    """Reads a server's frame, or returns None for a type of message that is newer than this client.

    One entry or listing that cannot be read does not cost the others. Raises `BadFrame`.
    """
    value = _unpack(frame, max_array_len=MAX_REPLY_LIST, max_map_len=MAX_REPLY_LIST)
    kind = value.get("type") if isinstance(value, dict) else None
    if isinstance(kind, str) and kind not in _REPLY_TYPES:
        return None
    try:
        reply: Reply = _typed(value, Reply)
    except BadFrame:
        match value:
            case {"type": "entries", "entries": list(entries)}:
                return _readable_entries(entries)
            case {"type": "lobby", "battles": list(listings)}:
                reply = _typed(value | {"battles": list(_readable_listings(listings))}, Reply)
            case _:
                raise
    if isinstance(reply, Entries) and encode(reply) != frame:  # something in it was skipped
        return _readable_entries(value["entries"])
    return reply


def _readable_entries(values: list[Any]) -> Entries:
    entries: list[Entry] = []
    for value in values:
        try:
            entries.append(entry_from(value))
        except ValidationError as error:
            return PartEntries(tuple(entries), str(error)[:200])
    return Entries(tuple(entries))


def _readable_listings(values: list[Any]) -> Iterator[Any]:
    for value in values:
        with suppress(BadFrame):
            _typed(value, Listing)
            yield value


def decode(frame: bytes, schema: Any) -> Any:
    """Reads a stored value of this type. Raises `BadFrame`."""
    return _typed(_unpack(frame), schema)


def _unpack(frame: bytes | str, **limits: int) -> Any:
    if isinstance(frame, str):
        raise BadFrame("a text frame: messages are binary msgpack")
    try:
        return msgpack.unpackb(frame, **limits)
    except (ValueError, OverflowError, msgpack.UnpackException):
        raise BadFrame("not one msgpack value within the limits") from None


def _typed(value: Any, schema: Any) -> Any:
    try:
        return convert(value, schema)
    except ValidationError as error:
        raise BadFrame(str(error)[:200]) from None


def _require_small(value: Any, most: int) -> None:
    level, items = [value], 0
    for _ in range(MAX_NESTING + 1):
        nested = [item for item in level if isinstance(item, list | dict)]
        if not nested:
            return
        if (items := items + sum(map(len, nested))) > most:
            raise BadFrame(f"more than {most} values")
        level = [v for item in nested for v in (item.values() if isinstance(item, dict) else item)]
    raise BadFrame(f"nested deeper than {MAX_NESTING}")
