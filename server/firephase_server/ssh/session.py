"""One guest's session: the server's password, then the game, and nothing else."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress

from asyncssh import SSHServerChannel, SSHServerSession

from firephase.protocol.problems import Denied, Problem
from firephase_server.child_config import GuestConfig
from firephase_server.net.ports import peer_address
from firephase_server.ssh.identity import Identity
from firephase_server.ssh.service import Service
from firephase_server.ssh.terminal import Terminal, environment
from firephase_server.timer import Timer
from firephase_server.token_bucket import TokenBucket

logger = logging.getLogger(__name__)

_PASSWORD_TRIES = 3
_LONGEST_PASSWORD = 1000
_MOST_LOGGED = 2000
_TYPING = 256 * 1024, 16 * 1024  # bytes at once, and in a second: far more than a mouse sends
# What the game does as it ends, for when it is cut short: no mouse, no kitty keys, the main screen.
_RESTORE = b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[?2048l\x1b[<u"
_RESTORE += b"\x1b[?1049l\x1b[?7h\x1b[?25h\x1b[0m"


class GuestSession(SSHServerSession[bytes]):
    """Commands and subsystems, such as SFTP, are refused by the base class."""

    def __init__(self, service: Service, who: Identity, address: str) -> None:
        self._service, self._who, self._address = service, who, address
        self._terminal = Terminal(self._show)
        self._typed: asyncio.Queue[int] | None = None  # while the password is asked for
        self._typing = TokenBucket(*_TYPING)
        self._idle = Timer(lambda: self.end(service.words.idle))
        self._task: asyncio.Task[None] | None = None
        self._exit_message = ""
        self._has_terminal = self._ending = False
        self.playing = False

    @property
    def asks_too_much(self) -> bool:
        """The library keeps every variable that a client sends."""
        asked = self._channel.get_environment_bytes()
        return len(asked) > 200 or sum(map(len, (*asked, *asked.values()))) > 65536

    def end(self, exit_message: str = "") -> None:
        """Stops the game, and then shows him this line."""
        if self._task and not self._ending:
            self._ending, self._exit_message = True, exit_message
            self._task.cancel()

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        """Ends his game."""
        self.end()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        """Grants a terminal of his window's size."""
        self._has_terminal = True
        self._terminal.resize(*term_size[:2])
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        """Passes the new size to the game."""
        self._terminal.resize(width, height)

    def shell_requested(self) -> bool:
        """Grants it: the game stands in for a shell."""
        return True

    def session_started(self) -> None:
        """Begins with the password, if the server has one."""
        if self._service.battles.settings.password:
            self._typed = asyncio.Queue(_LONGEST_PASSWORD)
        self._task = asyncio.create_task(self._run())
        self._service.sessions.add(self._task)
        self._task.add_done_callback(self._service.sessions.discard)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        """Passes his keys to the password prompt, or to the game."""
        if not self._typing.spend(len(data)):
            logger.info("%s is dropped: too much input", self._address)
            self._channel.get_connection().abort()
        elif self._typed:
            with suppress(asyncio.QueueFull):
                for byte in data:
                    self._typed.put_nowait(byte)
        elif self.playing:
            self._terminal.type(data)
            self._idle.cancel()
            self._idle.start(self._service.battles.settings.ssh_idle)

    def eof_received(self) -> bool:
        """Keeps the session open, as he may go on watching."""
        return True

    def pause_writing(self) -> None:
        """Holds the game's output while his link is behind."""
        self._terminal.pause()

    def resume_writing(self) -> None:
        """Lets the game's output flow again."""
        self._terminal.resume()

    async def _run(self) -> None:
        service, status = self._service, 1
        try:
            if not self._has_terminal:
                self._say(service.words.needs_terminal)
            elif not await self._gives_password():
                logger.info("%s is turned away: no right password", self._address)
            elif service.playing >= service.battles.settings.ssh_logins:
                logger.info("%s is turned away: too many logins", self._address)
                self._say(service.words.full)
            else:
                status = await self._play()
        except OSError as error:
            logger.error("no game can be started for %s: %s", self._address, error)
            self._say(service.words.full)
        finally:
            self._channel.exit(0 if status == 0 else 1)

    async def _gives_password(self) -> bool:
        """Asks for the password. SSH itself would take one in place of the guest's key."""
        if not self._typed:
            return True
        words = self._service.words
        for _ in range(_PASSWORD_TRIES):
            self._show(words.password.encode())
            given = await _read_line(self._typed)
            self._say("")
            if given is None:
                break
            try:
                self._service.battles.gate.open_server(self._address, given)
            except Denied as denied:
                if denied.code == Problem.TOO_MANY_ATTEMPTS:
                    self._say(words.too_many_attempts)
                    break
                self._say(words.wrong_password)
            else:
                self._typed = None
                return True
        return False

    async def _play(self) -> int:
        service, who = self._service, self._who
        home = service.homes / who.folder
        way_back = [service.words.return_code.format(login=who.login)] if who.code else []
        mistyped = [service.words.unknown_code] if who.returning and not home.exists() else []
        term = (self._channel.get_terminal_type() or "").encode()
        variables = environment(home, {**self._channel.get_environment_bytes(), b"TERM": term})
        logger.info("%r logs in from %s as %s", who.name, self._address, who.folder[:16])
        service.playing += 1
        self.playing, status = True, -1
        self._idle.start(service.battles.settings.ssh_idle)
        try:
            with service.battles.gate.ticket(self._address) as ticket:
                host = peer_address(self._channel.get_extra_info("sockname"))
                notes = (*mistyped, *way_back)
                config = GuestConfig(service.address, ticket, who.name, notes, host, variables)
                status, errors = await self._terminal.run(service.forks, config)
            if errors:
                logger.error("the game of %s reported: %r", self._address, errors[-_MOST_LOGGED:])
                if status:
                    self._exit_message = service.words.fault
            return status
        finally:
            service.playing -= 1
            self.playing = False
            self._idle.cancel()
            if status < 0:
                self._show(_RESTORE)
            for line in filter(None, (self._exit_message, *way_back)):
                self._say(line)

    def _say(self, line: str) -> None:
        self._show(f"{line}\r\n".encode())

    def _show(self, output: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(output)


async def _read_line(typed: asyncio.Queue[int]) -> str | None:
    """Returns the typed line, or None after Ctrl+C or Ctrl+D."""
    line = bytearray()
    while (byte := await typed.get()) not in b"\r\n":
        if byte in b"\x03\x04":
            return None
        if byte in b"\x08\x7f":
            line = bytearray(line.decode(errors="ignore")[:-1].encode())
        elif byte == 0x15:  # Ctrl+U
            line.clear()
        elif len(line) < _LONGEST_PASSWORD:
            line.append(byte)
    return line.decode(errors="replace")
