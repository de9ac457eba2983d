"""One guest's session: the reception, then the game, and nothing else."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress

from asyncssh import SSHServerChannel, SSHServerSession

from firephase.locales import _
from firephase_server.children import GuestConfig
from firephase_server.guests import Guest
from firephase_server.net.ports import peer_address
from firephase_server.pacing import TokenBucket
from firephase_server.ssh.reception import FULL, RESTORE, Reception, Service
from firephase_server.ssh.terminal import Terminal, environment
from firephase_server.storage.store import StoreError
from firephase_server.timer import Timer

logger = logging.getLogger(__name__)

_MOST_LOGGED = 2000
_TYPING = 256 * 1024, 16 * 1024  # bytes at once, and in a second: far more than a mouse sends


class GuestSession(SSHServerSession[bytes]):
    """Commands and subsystems, such as SFTP, are refused by the base class."""

    def __init__(self, service: Service, username: str, key: bytes | None, address: str) -> None:
        """`key` is one that he has signed with."""
        self._service, self._username, self._key, self._address = service, username, key, address
        self._terminal = Terminal(self._show)
        self._reception = Reception(service, address, self._show)
        self._typing = TokenBucket(*_TYPING)
        idle = _("No key was pressed for a long time. Your battles are saved.")
        self._idle = Timer(lambda: self.end(idle))
        self._task: asyncio.Task[None] | None = None
        self._exit_message = ""
        self.playing = False

    @property
    def asks_too_much(self) -> bool:
        """The library keeps every variable that a client sends."""
        asked = self._channel.get_environment_bytes()
        return len(asked) > 200 or sum(map(len, (*asked, *asked.values()))) > 65536

    def end(self, exit_message: str = "") -> None:
        """Stops the game, and then shows him this line."""
        if self._task and not self._task.cancelling():
            self._exit_message = exit_message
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
        self._terminal.resize(*term_size[:2])
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        """Passes the new size to the game."""
        self._terminal.resize(width, height)

    def shell_requested(self) -> bool:
        """Grants it: the game stands in for a shell."""
        return True

    def session_started(self) -> None:
        """Begins with the reception."""
        self._task = asyncio.create_task(self._run())
        self._service.sessions.add(self._task)
        self._task.add_done_callback(self._service.sessions.discard)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        """Passes his keys to the game, or before that to the reception."""
        if not self._typing.spend(len(data)):
            logger.info("%s is dropped: too much input", self._address)
            self._channel.get_connection().abort()
        elif not self.playing:
            self._reception.type(data)
        else:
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
        status = 1
        try:
            if self._channel.get_terminal_type() is None:
                self._say(_("The game needs a terminal: add -t to your ssh command."))
            elif who := await self._reception.admit(self._username, self._key):
                status = await self._play(who)
        except (OSError, StoreError) as error:
            logger.error("no game can be started for %s: %s", self._address, error)
            self._say(_(FULL))
        finally:
            self._channel.exit(0 if status == 0 else 1)

    async def _play(self, who: Guest) -> int:
        service = self._service
        words = _("To return to your seats, log in with this before the @:  {login}")
        way_back = (words.format(login=who.login),) if who.code else ()
        for line in way_back:  # it stays in his terminal, even if the link is lost
            self._say(line)
        term = (self._channel.get_terminal_type() or "").encode()
        variables = environment(who.home, {**self._channel.get_environment_bytes(), b"TERM": term})
        logger.info("%r logs in from %s as %s", who.name, self._address, who.home.name[:16])
        service.playing[self.end] = who
        self.playing, status = True, -1
        self._idle.start(service.battles.settings.ssh_idle)
        try:
            with service.battles.gate.ticket(self._address) as ticket:
                host = peer_address(self._channel.get_extra_info("sockname"))
                config = GuestConfig(service.address, ticket, who.name, way_back, host, variables)
                status, errors = await self._terminal.run(service.forks, config)
            if errors:
                logger.error("the game of %s reported: %r", self._address, errors[-_MOST_LOGGED:])
                if status:
                    self._exit_message = _("The game hit a fault of its own. The battle is saved.")
            return status
        finally:
            service.playing.pop(self.end, None)
            self.playing = False
            self._idle.cancel()
            if status < 0:
                self._show(RESTORE)
            for line in filter(None, (self._exit_message, *way_back)):
                self._say(line)

    def _say(self, line: str) -> None:
        self._show(f"{line}\r\n".encode())

    def _show(self, output: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(output)
