"""Before a guest's game: the server's password, who he is, and whether there is room for him."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from firephase.locales import N_, _
from firephase.protocol.messages import Status
from firephase.protocol.names import folded
from firephase.protocol.problems import Denied, Problem
from firephase_server.guests import Guest, Guests
from firephase_server.lobby.battles import Battles
from firephase_server.ssh.forks import ForkServer

logger = logging.getLogger(__name__)

FULL = N_("The server is full: try again later.")
_UNKNOWN_CODE = N_("No seats are saved under that return code. Is it typed right?")
_TRIES = 3
_LONGEST_ANSWER = 1000
# What the game does as it ends, for when it is cut short: no mouse, no kitty keys, the main screen.
RESTORE = b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[?2048l\x1b[<u"
RESTORE += b"\x1b[?1049l\x1b[?7h\x1b[?25h\x1b[0m"
# A lost link leaves his terminal in the game's modes. One that is not must keep its cursor's place.
_TIDY = b"\x1b[?1049h" + RESTORE


@dataclass
class Service:
    """What all of a server's SSH logins share."""

    battles: Battles
    guests: Guests
    forks: ForkServer
    address: str  # at which a guest's process reaches the server
    new_connection: Callable[[], asyncio.Protocol]  # a websocket's, for the subsystem
    admits: Callable[[str], bool]  # whether a peer at this IP address may come in
    sessions: set[asyncio.Task[None]] = field(default_factory=set)
    playing: dict[Callable[[str], None], Guest] = field(default_factory=dict)  # by what ends each


class Reception:
    """Puts the questions to one login, on his terminal."""

    def __init__(self, service: Service, address: str, show: Callable[[bytes], None]) -> None:
        self._service, self._address, self._show = service, address, show
        self._typed: asyncio.Queue[int] = asyncio.Queue(_LONGEST_ANSWER)
        self._tidy = _TIDY

    def type(self, keys: bytes) -> None:
        """Takes what he types."""
        with suppress(asyncio.QueueFull):
            for byte in keys:
                self._typed.put_nowait(byte)

    async def admit(self, username: str, verified_key: bytes | None) -> Guest | None:
        """Returns who he is, or None if he is turned away or gives up."""
        guests = self._service.guests
        name, typed = guests.read_login(username)
        own = guests.by_key(name, verified_key) if verified_key else guests.newcomer(name)
        claimed = guests.by_code(name, typed) or own
        if not await self._gives_password(claimed):
            logger.info("%s is turned away: no right password", self._address)
            return None
        guest: Guest | None = claimed
        if typed and (claimed is own or not claimed.home.exists()):
            guest = await self._ask_code(_(_UNKNOWN_CODE), claimed)
        elif not claimed.home.exists() and self._has_played(name):
            words = _("{name} has a seat here. If you have lost its code, ask the host.")
            guest = await self._ask_code(words.format(name=name), claimed)
        if guest and not self._make_room(guest):
            logger.info("%s is turned away: too many logins", self._address)
            self._say(_(FULL))
            return None
        return guest

    async def _gives_password(self, guest: Guest) -> bool:
        """Asks for the password. SSH itself would take one in place of the guest's key."""
        battles = self._service.battles
        if not battles.settings.password:
            return True
        # The guesses of others at his address must not keep a player from his seat.
        guesser = guest.home.name if guest.seats else self._address
        for _try in range(_TRIES):
            if (given := await self._ask(_("The server's password: "), echo=False)) is None:
                break
            try:
                battles.gate.open_server(guesser, given)
            except Denied as denied:
                if denied.code == Problem.TOO_MANY_ATTEMPTS:
                    self._say(_("Too many wrong passwords: wait a minute."))
                    break
                self._say(_("That password is wrong."))
            else:
                return True
        return False

    def _has_played(self, name: str) -> bool:
        """Returns whether the lobby lists a seat that a guest of this name holds by a code."""
        players = chain.from_iterable(b.players.values() for b in self._service.battles.listings())
        namesakes = (player for player in players if folded(player.name) == folded(name))
        return any(self._service.guests.home_of(player, keyless=True) for player in namesakes)

    async def _ask_code(self, why: str, if_new: Guest) -> Guest | None:
        for _try in range(_TRIES):
            self._say(why)
            question = _("Your return code (or just Enter, if you are new): ")
            if (typed := await self._ask(question, echo=True)) is None:
                return None
            if not typed.strip():
                return if_new
            if (guest := self._service.guests.by_code(if_new.name, typed)) and guest.home.exists():
                return guest
            why = _(_UNKNOWN_CODE)
        self._say(why)
        return None

    def _make_room(self, guest: Guest) -> bool:
        """On a full server, a player takes the place of his own old login, or of a bystander's."""
        service, playing = self._service, self._service.playing
        if len(playing) < service.battles.settings.ssh_logins:
            return True
        listings = service.battles.listings()
        seats = (b.players if b.status is Status.RUNNING else {} for b in listings)
        awaited = {player.key for each in seats for player in each.values()}
        own = (end for end, other in playing.items() if other.home == guest.home)
        bystanders = (end for end, other in playing.items() if not other.seats & awaited)
        if not (end := next(chain(own, bystanders if guest.seats & awaited else ()), None)):
            return False
        del playing[end]
        end(_(FULL))
        return True

    async def _ask(self, question: str, *, echo: bool) -> str | None:
        """Returns the typed line, or None after Ctrl+C or Ctrl+D."""
        self._say(question, end="")
        line = b""
        while (byte := await self._typed.get()) not in b"\r\n\x03\x04":
            if byte in b"\x08\x7f\x15":  # Backspace, or Ctrl+U for the whole line
                text = line.decode(errors="ignore")
                kept = "" if byte == 0x15 else text[:-1]
                line, shown = kept.encode(), b"\b \b" * (len(text) - len(kept))
            else:
                shown = bytes([byte]) if len(line) < _LONGEST_ANSWER else b""
                line += shown
            if echo:
                self._show(shown.replace(b"\x1b", b"?"))
        self._say("")
        return line.decode(errors="replace") if byte in b"\r\n" else None

    def _say(self, line: str, end: str = "\r\n") -> None:
        self._show(self._tidy + (line + end).encode())
        self._tidy = b""
