"""The servers that the screens may start. The command line supplies them."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import NamedTuple, Protocol

from firephase.locales import _
from firephase.locales.foreign import system_cause
from firephase.plain import plain
from firephase.protocol.entries import Opened
from firephase.protocol.messages import Listing, Player
from firephase_client.connection.link import Server
from firephase_client.failure import Failure


class SshGuests(Protocol):
    """The guests of a server's SSH port, as its host can help them."""

    def home_of(self, player: Player) -> Path | None:
        """Returns the folder of the guest who has this seat, if a guest has it."""

    def readmit(self, player: Player) -> str | None:
        """Gives that guest a new return code, and returns his login. Raises `OSError`."""


class Hosted(NamedTuple):
    """A server that this user has opened to other people."""

    server: Server
    addresses: list[str]  # what others should type
    other_ways: tuple[str, ...] = ()  # lines that say how else they can come in
    guests: SshGuests | None = None  # if its SSH port is open


class Hosting(Protocol):
    """What the screens may ask of the servers inside this process."""

    hosted: Hosted | None  # once `host` has been called

    def solo(self, *, kept: bool = True) -> Server:
        """Returns the server of this user's solo battles: the stored ones, or those not `kept`."""

    def remove_solo(self, battle: str) -> None:
        """Deletes a solo battle, damaged or not. Its seats are the caller's to forget."""

    def open_battle(self, opened: Opened, *, kept: bool) -> str:
        """Opens a solo battle by its first entry. Returns its name, numbered if that was taken."""

    async def host(
        self,
        *,
        lan: bool,
        password: str | None = None,
        ssh: bool = False,
        announce: str | None = None,
        missions: Path | None = None,
    ) -> Hosted:
        """Opens a server for other people to join, until the program ends.

        On the LAN it is announced by the name `announce`, or by the machine's if that is empty.
        """

    def solo_battles(self) -> list[Listing]:
        """Lists the stored solo battles, apart from any that is damaged."""

    def hosted_copy(self, battle: str, key: str) -> Server | None:
        """Returns a way to read this seat's battle with no port open, if this user is its host."""


OpenHosting = Callable[[], AbstractAsyncContextManager[Hosting]]
"""Starts them, for a screen that began without any."""


def readmitted(guests: SshGuests, player: Player) -> str:
    """Gives the seat's guest a new return code, and says what to tell him. Raises `Failure`."""
    name = plain(player.name)
    try:
        login = guests.readmit(player)
    except OSError as error:
        raise Failure(f"{error.filename}: {system_cause(error)}") from None
    if not login:
        words = _("{name} is no guest of plain ssh: his seat is kept on his own computer.")
        raise Failure(words.format(name=name))
    words = _("Tell {name}, and nobody else, to log in with this before the @:  {login}")
    return words.format(name=name, login=login)
