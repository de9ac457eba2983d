"""Servers inside the client's own process. Only the command line knows both packages."""

from contextlib import AsyncExitStack
from pathlib import Path

from firephase.protocol.messages import DEFAULT_PORT, Listing
from firephase.rules.ruleset import Ruleset
from firephase_client.connection.hosting import CannotHost, Hosted
from firephase_client.connection.link import Link, Server
from firephase_client.home import server_folder, solo_folder
from firephase_server.hall import Hall
from firephase_server.local import LocalLink
from firephase_server.settings import Settings
from firephase_server.store import FILE_NAME, Store, StoreError

_MOST_LISTED = 200
# The same one from day to day if it can be, as the players' saved seats name it.
_PORTS = (*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0)
_NO_LIMIT = 1_000_000


class Embedded(AsyncExitStack):
    """Leaving it stops all that it started."""

    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__()
        self.ruleset = ruleset
        self._halls: dict[Path | None, Hall] = {}
        self.hosted: Hosted | None = None

    def solo(self) -> Server:
        return local(self._hall(solo_folder()))

    def scratch(self) -> Server:
        return local(self._hall(None))

    async def host(self, *, lan: bool, password: str | None = None) -> Hosted:
        from firephase_client.cli.invitation import addresses, first_free, open_house

        if not self.hosted:
            async with AsyncExitStack() as opening:
                port = opening.enter_context(first_free(_PORTS, lan=lan))
                house = open_house(server_folder(), Settings(self.ruleset, password), port)
                hall = self._halls[server_folder()] = await opening.enter_async_context(house)
                self.push_async_exit(opening.pop_all())
            typed = addresses(port, lan=lan)
            server = local(hall, typed[0])
            server.password = password
            self.hosted = Hosted(server, typed)
        return self.hosted

    def stored(self) -> list[tuple[Server, Listing]]:
        folders = [f for f in (solo_folder(), server_folder()) if (f / FILE_NAME).exists()]
        return [
            (local(hall), listing)
            for hall in map(self._hall, folders)
            for finished in (True, False)
            for listing in hall.store.listings(finished=finished, most=_MOST_LISTED)
        ]

    def _hall(self, folder: Path | None) -> Hall:
        if folder not in self._halls:
            # Nobody else is here to be guarded against, so unfinished battles may pile up.
            settings = Settings(
                self.ruleset, lessons=folder is None, battles=_NO_LIMIT, creation_burst=_NO_LIMIT
            )
            self._halls[folder] = open_hall(folder, settings)
            self.callback(self._halls[folder].close)
        return self._halls[folder]


def open_hall(folder: Path | None, settings: Settings) -> Hall:
    try:
        return Hall(Store(folder), settings)
    except StoreError as error:
        raise CannotHost(str(error)) from None


def local(hall: Hall, address: str = "") -> Server:
    async def dial() -> Link:
        return LocalLink(hall)

    return Server(address, dial)
