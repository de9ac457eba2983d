"""Servers inside the client's own process."""

from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from firephase import load_ruleset
from firephase.protocol.addresses import DEFAULT_SSH_PORT
from firephase.protocol.entries import Opened
from firephase.protocol.messages import DEFAULT_PORT, Listing
from firephase.rules.model.ruleset import Ruleset
from firephase_client.connection.link import Link, Server
from firephase_client.user.home import server_folder, solo_folder
from firephase_server.guests import Guests as Guests
from firephase_server.lobby.battles import Battles
from firephase_server.lobby.local import LocalLink
from firephase_server.settings import ServerSettings
from firephase_server.storage.store import FILE_NAME, Store

# The same one from day to day if it can be, as the players' saved seats name it.
_PORTS = (*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0)
_SSH_PORTS = (*range(DEFAULT_SSH_PORT, DEFAULT_SSH_PORT + 10), 0)
_NO_LIMIT = 1_000_000


class Hosted(NamedTuple):
    """A server that this user has opened to other people."""

    server: Server
    addresses: list[str]  # what others should type
    other_ways: tuple[str, ...] = ()  # lines that say how else they can come in
    guests: Guests | None = None  # if its SSH port is open


class Embedded(AsyncExitStack):
    """The servers of this process. Each starts when it is first wanted, and leaving stops all."""

    def __init__(self, ruleset: Ruleset | None = None, ports: Sequence[int] = _PORTS) -> None:
        """The `ruleset` is the built-in one by default. `host` listens on the first free port."""
        super().__init__()
        self._ruleset, self._ports = ruleset, ports
        self._by_folder: dict[Path | None, Battles] = {}
        self.hosted: Hosted | None = None  # once `host` has been called

    def solo(self, *, kept: bool = True) -> Server:
        """Returns the server of this user's solo battles: the stored ones, or those not `kept`."""
        return local(self._battles(solo_folder() if kept else None))

    def remove_solo(self, battle: str) -> None:
        """Deletes a solo battle, damaged or not. Its seats are the caller's to forget."""
        self._battles(solo_folder()).store.delete(battle)

    def open_battle(self, opened: Opened, *, kept: bool) -> str:
        """Opens a solo battle by its first entry. Returns its name, numbered if that was taken."""
        return self._battles(solo_folder() if kept else None).maker.open(opened)

    async def host(
        self,
        *,
        lan: bool,
        password: str | None = None,
        ssh: bool = False,
        announce: str | None = None,
        missions: Path | None = None,
    ) -> Hosted:
        """Opens a server to other people, unless one is open. Raises `Failure` or `FileError`.

        On the LAN it is announced by the name `announce`, or by the machine's if that is empty.
        """
        # A solo battle opens no port, and is spared these 50 ms.
        from firephase_client.hosting import opening

        if self.hosted:
            return self.hosted
        folder = server_folder()
        settings = ServerSettings(self._ruleset or load_ruleset(), password, missions=missions)
        reach = opening.Reach(self._ports, _SSH_PORTS if ssh else (), lan, announce=announce)
        battles, doors = await self.enter_async_context(
            opening.open_server(folder, settings, reach)
        )
        self._by_folder[folder], hosts = battles, reach.hosts
        typed = [f"{host}:{doors.port}" for host in hosts]
        server = local(battles, typed[0])
        server.password, server.identity = password, doors.fingerprint
        ways = opening.other_ways(hosts[:1], doors)
        self.hosted = Hosted(server, typed, tuple(ways), Guests(folder) if ssh else None)
        return self.hosted

    def solo_battles(self) -> list[Listing]:
        """Lists the stored solo battles, apart from any that is damaged."""
        if not (solo_folder() / FILE_NAME).exists():
            return []
        store = self._battles(solo_folder()).store
        unfinished = store.listings(finished=False, most=_NO_LIMIT)
        return [*unfinished, *store.listings(finished=True, most=_NO_LIMIT)]

    def hosted_copy(self, battle: str, key: str) -> Server | None:
        """Returns a way to read this seat's battle with no port open, if this user is its host."""
        if not (server_folder() / FILE_NAME).exists():
            return None
        battles = self._battles(server_folder())
        found = battles.standing(battle, key)
        return (self.hosted.server if self.hosted else local(battles)) if found else None

    def _battles(self, folder: Path | None) -> Battles:
        if folder not in self._by_folder:
            # Nobody else is here to be guarded against, so unfinished battles may pile up.
            ruleset = self._ruleset or load_ruleset()
            settings = ServerSettings(ruleset, battles=_NO_LIMIT, creation_burst=_NO_LIMIT)
            self._by_folder[folder] = Battles(Store(folder), settings)
            self.callback(self._by_folder[folder].close)
        return self._by_folder[folder]


def local(battles: Battles, address: str = "") -> Server:
    """Returns the way to these battles that needs no socket."""

    async def dial() -> Link:
        return LocalLink(battles)

    return Server(address, dial, own=True)
