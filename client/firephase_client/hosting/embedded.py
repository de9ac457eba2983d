"""Servers inside the client's own process."""

from collections.abc import Sequence
from contextlib import AsyncExitStack
from itertools import chain
from pathlib import Path

from firephase.protocol.addresses import DEFAULT_SSH_PORT
from firephase.protocol.entries import Opened
from firephase.protocol.messages import DEFAULT_PORT, Listing
from firephase.rules.model.ruleset import Ruleset
from firephase_client.connection.hosting import Hosted
from firephase_client.connection.link import Link, Server
from firephase_client.user.home import server_folder, solo_folder
from firephase_server.guests import Guests
from firephase_server.lobby.battles import Battles
from firephase_server.lobby.local import LocalLink
from firephase_server.settings import ServerSettings
from firephase_server.storage.store import FILE_NAME, Store

# The same one from day to day if it can be, as the players' saved seats name it.
_PORTS = (*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0)
_SSH_PORTS = (*range(DEFAULT_SSH_PORT, DEFAULT_SSH_PORT + 10), 0)
_NO_LIMIT = 1_000_000


class Embedded(AsyncExitStack):
    """The `Hosting` that the screens are given. Leaving it stops all that it started."""

    def __init__(self, ruleset: Ruleset, ports: Sequence[int] = _PORTS) -> None:
        """`host` listens on the first of the `ports` that is free."""
        super().__init__()
        self.ruleset, self._ports = ruleset, ports
        self._by_folder: dict[Path | None, Battles] = {}
        self.hosted: Hosted | None = None

    def solo(self, *, kept: bool = True) -> Server:
        """Returns the server of this user's solo battles: the stored ones, or those not `kept`."""
        return local(self._battles(solo_folder() if kept else None))

    def remove_solo(self, battle: str) -> None:
        """Deletes a solo battle, damaged or not."""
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
        """Opens a server to other people, unless one is open. Raises `Failure` or `FileError`."""
        # A solo battle opens no port, and is spared these 50 ms.
        from firephase_client.hosting import opening

        if self.hosted:
            return self.hosted
        folder = server_folder()
        settings = ServerSettings(self.ruleset, password, missions=missions)
        async with AsyncExitStack() as stack:
            port = stack.enter_context(opening.first_free(self._ports, lan=lan))
            door = stack.enter_context(opening.first_free(_SSH_PORTS, lan=lan)) if ssh else None
            battles, doors = opened = await stack.enter_async_context(
                opening.open_server(folder, settings, port, ssh_port=door)
            )
            if lan and announce is not None:
                await stack.enter_async_context(opening.announced(opened, announce))
            self._by_folder[folder] = battles
            self.push_async_exit(stack.pop_all())
        typed = opening.addresses(port, lan=lan)
        server = local(battles, typed[0])
        server.password, server.identity = password, doors.fingerprint
        ways = opening.other_ways(opening.hosts(lan=lan)[:1], doors)
        self.hosted = Hosted(server, typed, tuple(ways), Guests(folder) if ssh else None)
        return self.hosted

    def solo_battles(self) -> list[Listing]:
        """Lists the stored solo battles, apart from any that is damaged."""
        if not (solo_folder() / FILE_NAME).exists():
            return []
        store = self._battles(solo_folder()).store
        both = (store.listings(finished=over, most=_NO_LIMIT) for over in (False, True))
        return list(chain(*both))

    def hosted_copy(self, battle: str, key: str) -> Server | None:
        """Returns a way to read this seat's battle with no port open, if this user is its host."""
        if not (server_folder() / FILE_NAME).exists():
            return None
        battles = self._battles(server_folder())
        found = dict(battles.standings({key: battle}))
        return (self.hosted.server if self.hosted else local(battles)) if found else None

    def _battles(self, folder: Path | None) -> Battles:
        if folder not in self._by_folder:
            # Nobody else is here to be guarded against, so unfinished battles may pile up.
            settings = ServerSettings(self.ruleset, battles=_NO_LIMIT, creation_burst=_NO_LIMIT)
            self._by_folder[folder] = Battles(Store(folder), settings)
            self.callback(self._by_folder[folder].close)
        return self._by_folder[folder]


def local(battles: Battles, address: str = "") -> Server:
    """Returns the way to these battles that needs no socket."""

    async def dial() -> Link:
        return LocalLink(battles)

    return Server(address, dial, own=True)
