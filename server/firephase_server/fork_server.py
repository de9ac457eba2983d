"""The process that forks a game for each SSH guest. `ssh/forks.py` is the server's end of it.

It has done the game's imports, so a guest waits for none, and all guests share their memory. It
never reads a guest's ticket or name, so no later guest's process inherits them.
"""

import os
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from firephase_server.child_config import GuestConfig, accept

Game = Callable[[GuestConfig], int]
"""Plays on the standard streams, and returns an exit status."""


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
