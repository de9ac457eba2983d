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
        from firephase_client.cli.invitation import addresses, listen_on

        if not self.hosted:
            hall = open_hall(server_folder(), Settings(self.ruleset, password))
            self.callback(hall.close)
            listener = await self.enter_async_context(await listen_on(hall, DEFAULT_PORT, lan=lan))
            self._halls[server_folder()] = hall
            typed = addresses(listener, lan=lan)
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
            settings = Settings(self.ruleset, lessons=folder is None, battles=1_000_000)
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
