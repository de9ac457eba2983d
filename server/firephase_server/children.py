"""The child's end of a server's own processes: lobby bots, and the games of SSH guests.

Each gets its config over a pipe that also ties its life to the server's. Guests are forked from one
process, whose other end is `ssh/forks.py`. It has done the game's imports, so a guest waits for
none, and all share their memory. It never reads a ticket or a name, so no later guest inherits one.
"""

import os
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import NoReturn, TypeVar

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
Game = Callable[[GuestConfig], int]
"""Plays on the standard streams, and returns an exit status."""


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


def serve_forks(game: Game) -> None:
    """Forks for each request on standard input, which is a socket, until the server closes it.

    A request is one byte with three open files: the guest's terminal, a socket for his errors,
    and a socket on which he reports his process id, gets his config, and reports his exit status.
    """
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the system then clears away those that end
    with socket.socket(fileno=os.dup(0)) as requests:
        while (request := socket.recv_fds(requests, 1, 3))[0]:
            files = request[1]
            with suppress(OSError):  # with no process to spare, the server sees the files close
                if os.fork() == 0:
                    requests.close()
                    _become_guest(game, *files)
            for file in files:
                os.close(file)


def _become_guest(game: Game, terminal: int, errors: int, reports: int) -> NoReturn:
    status = 1
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.setsid()
        for stream, file in enumerate((terminal, terminal, errors)):
            os.dup2(file, stream)
        os.write(reports, b"%d\n" % os.getpid())
        config = accept(reports, GuestConfig)
        os.environ.update(config.variables)
        status = game(config)
    except BaseException:
        traceback.print_exc()
    finally:
        try:
            sys.stdout.flush()
            sys.stderr.flush()
            os.write(reports, b"%d\n" % status)
        finally:
            os._exit(status)  # it must never return into the loop that forks
