"""The server's end of the fork server, from which it gets a process for each guest."""

import asyncio
import os
import signal
import site
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from subprocess import DEVNULL, Popen

from firephase_server.children import GuestConfig, as_line

_FROM_HOST = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH")  # how Python finds the game
_KILLED = -1


class GuestProcess:
    """A guest's game. It is not the server's own child, so it is known by its two sockets."""

    def __init__(
        self, pid: int, reports: asyncio.StreamReader, errors: asyncio.StreamReader
    ) -> None:
        self._pid, self._reports, self._errors = pid, reports, errors

    def send_signal(self, number: int) -> None:
        """Does nothing once the process has ended, as another may have its id by then."""
        if not self._errors.at_eof():
            with suppress(ProcessLookupError):
                os.kill(self._pid, number)

    async def wait(self) -> tuple[int, str]:
        """Returns its exit status, which is negative if it was killed, and its error output."""
        errors = await self._errors.read()
        status = _KILLED
        with suppress(ConnectionError):  # it died before it had read its config
            status = int(await self._reports.readline() or _KILLED)
        return status, errors.decode(errors="replace")


class ForkServer:
    """Keeps the fork server running. That is a new program, with none of the host's secrets."""

    def __init__(self, command: Sequence[str]) -> None:
        """`command` runs a program that calls `serve_forks`."""
        self._command = command
        self._running: tuple[Popen[bytes], socket.socket] | None = None

    def start(self) -> socket.socket:
        """Starts it unless it is running, and returns the socket on which it takes requests."""
        if not self._running or self._running[0].poll() is not None:
            self.stop()
            requests, theirs = socket.socketpair()
            requests.setblocking(False)
            with theirs:
                # In a session of its own, it is spared the Ctrl+C that is meant for the server.
                process = Popen(
                    self._command,
                    stdin=theirs.fileno(),
                    stdout=DEVNULL,
                    stderr=DEVNULL,
                    env=_environment(),
                    start_new_session=True,
                )
            self._running = process, requests
        return self._running[1]

    def stop(self) -> None:
        """Ends the fork server. The guests' processes do not depend on it."""
        if self._running:
            (process, requests), self._running = self._running, None
            requests.close()
            process.kill()
            process.wait()

    @asynccontextmanager
    async def forked(self, terminal: int, config: GuestConfig) -> AsyncIterator[GuestProcess]:
        """Starts a game on this terminal, and kills it on leaving. Raises `OSError`."""
        async with AsyncExitStack() as ours:
            with ExitStack() as theirs:
                errors, _unused, their_errors = await _channel(ours, theirs)
                reports, writer, their_reports = await _channel(ours, theirs)
                socket.send_fds(self.start(), [b"+"], [terminal, their_errors, their_reports])
            if not (pid := await reports.readline()):
                raise ChildProcessError("the fork server has started no process")
            writer.write(as_line(config))
            process = GuestProcess(int(pid), reports, errors)
            try:
                yield process
            finally:
                process.send_signal(signal.SIGKILL)
                await process.wait()


async def _channel(
    ours: AsyncExitStack, theirs: ExitStack
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter, int]:
    """Returns our end of a new pair of sockets, and the other end. Each stack closes its own."""
    near, far = socket.socketpair()
    theirs.enter_context(far)
    reader, writer = await asyncio.open_connection(sock=ours.enter_context(near))
    ours.callback(writer.transport.abort)
    return reader, writer, far.fileno()


def _environment() -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in _FROM_HOST if name in os.environ},
        "PYTHONUTF8": "1",
        "PYTHONCOERCECLOCALE": "0",  # a guest's locale names his encoding, installed here or not
        "PYTHONUSERBASE": site.getuserbase(),
    }
