"""What a server tells a process of its own, over a pipe that also ties the two lives together."""

import os
from threading import Thread
from typing import TypeVar

import msgspec


class BotConfig(msgspec.Struct, frozen=True):
    """What a lobby bot needs to reach its seat."""

    address: str
    ticket: str  # in place of the server's password
    battle: str
    level: str
    token: str
    secret: str


class GuestConfig(msgspec.Struct, frozen=True):
    """What an SSH guest's game needs to reach the lobby."""

    address: str
    ticket: str
    name: str
    notes: tuple[str, ...]
    host: str  # the IP address at which he reached this machine
    variables: dict[str, str]  # for his environment


T = TypeVar("T", BotConfig, GuestConfig)


def as_line(config: BotConfig | GuestConfig) -> bytes:
    """Returns the line that the server writes to the child's pipe."""
    return msgspec.json.encode(config) + b"\n"


def accept(pipe: int, kind: type[T]) -> T:
    """Reads the child's config. The child then ends with the server, even one that is killed."""
    with os.fdopen(pipe, "rb", buffering=0, closefd=False) as file:
        line = file.readline()
    if pipe == 0:  # on Windows, loading an extension hangs while a thread waits on standard input
        pipe = os.dup(0)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    Thread(target=_end_with, args=(pipe,), daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)  # the server, which all battles wait for, goes first
    return msgspec.json.decode(line, type=kind)


def _end_with(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)
