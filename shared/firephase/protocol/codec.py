"""Messages to msgpack frames and back. A frame from either end is untrusted."""

from collections.abc import Sequence
from typing import Any, get_args

import msgpack
from msgspec import Struct, ValidationError, convert, to_builtins

from firephase.protocol.messages import VERSION, Hello, Reply, Request

MAX_NESTING = 8
MAX_REQUEST_ITEMS = 256  # in all the lists and maps of one request
MAX_REPLY_LIST = 65_536

_REPLY_TYPES = {kind.__struct_config__.tag for kind in get_args(Reply)}


class BadFrame(Exception):
    pass


def encode(message: Struct) -> bytes:
    frame: bytes = msgpack.packb(to_builtins(message), unicode_errors="replace")
    return frame


def type_of(message: Struct) -> str:
    return str(message.__struct_config__.tag)


def encode_entries(encoded: Sequence[bytes]) -> bytes:
    """An `Entries` frame, from entries that are encoded already."""
    packer = msgpack.Packer()
    head = packer.pack_map_header(2), *map(packer.pack, ("type", "entries", "entries"))
    return b"".join((*head, packer.pack_array_header(len(encoded)), *encoded))


def decode_request(frame: bytes | str) -> Request:
    value = _unpack(frame, max_array_len=MAX_REQUEST_ITEMS, max_map_len=MAX_REQUEST_ITEMS)
    match value:
        case {"type": "hello", "version": int(version)} if version != VERSION:
            return Hello(version)  # the rest of it may mean anything in that version
    _require_small(value)
    request: Request = _typed(value, Request)
    return request


def decode_reply(frame: bytes | str) -> Reply | None:
    """None for a type of message that is newer than this client, which may skip it."""
    value = _unpack(frame, max_array_len=MAX_REPLY_LIST, max_map_len=MAX_REPLY_LIST)
    kind = value.get("type") if isinstance(value, dict) else None
    if isinstance(kind, str) and kind not in _REPLY_TYPES:
        return None
    reply: Reply = _typed(value, Reply)
    return reply


def decode(frame: bytes, schema: Any) -> Any:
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


def _require_small(value: Any) -> None:
    level, items = [value], 0
    for _ in range(MAX_NESTING + 1):
        nested = [item for item in level if isinstance(item, list | dict)]
        if not nested:
            return
        if (items := items + sum(map(len, nested))) > MAX_REQUEST_ITEMS:
            raise BadFrame(f"more than {MAX_REQUEST_ITEMS} values")
        level = [v for item in nested for v in (item.values() if isinstance(item, dict) else item)]
    raise BadFrame(f"nested deeper than {MAX_NESTING}")
