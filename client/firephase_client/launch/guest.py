"""The program that shows the game to SSH guests. A server runs it once, and it forks for each."""

import asyncio
import os
import sys
from functools import partial
from importlib import import_module
from pkgutil import walk_packages
from urllib.parse import urlsplit

from rich.console import Console

from firephase.files.text import FileError
from firephase.locales import set_language, system_language
from firephase_client import ui
from firephase_client.address import bracketed
from firephase_client.connection.websocket import remote
from firephase_client.garbage_collection import settle_memory
from firephase_client.hosting.embedded import Embedded
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.lobby import lobby
from firephase_client.ui.kit.page import Page
from firephase_client.ui.terminal.patches import UNIX_DRIVER
from firephase_client.user.home import home
from firephase_client.user.settings import Settings
from firephase_server.children import GuestConfig, serve_forks

# These are imported only when first wanted, which would cost each guest a copy of his own.
_LOADED_LATE = (
    "encodings.idna",
    "firephase.bots.master.bot",
    "firephase.generator.battles",
    UNIX_DRIVER,
    "textual.layouts.factory",
    "textual.pilot",
)


def main() -> None:
    """Imports every screen, so that the guests share them, and then forks on request."""
    screens = [module.name for module in walk_packages(ui.__path__, f"{ui.__name__}.")]
    for name in (*screens, *_LOADED_LATE):
        import_module(name)
    Console().render_lines("戦 :star:")  # Rich loads its tables of widths and emoji on first use
    settle_memory()  # a collection would write to the shared pages, and so copy them
    serve_forks(show_lobby)


def show_lobby(config: GuestConfig) -> int:
    """Shows the lobby to one guest until he leaves, and returns the exit status."""
    _hide_paths()
    set_language(system_language())
    try:
        settings = Settings.load()
    except FileError as error:
        print(error, file=sys.stderr)  # for the server's log
        return 1
    set_language(settings.language or system_language())
    settings.name = config.name

    server = remote(config.address, config.ticket)
    server.own = True  # all his seats are here, on whichever port the server has today
    server.address = f"{bracketed(config.host)}:{urlsplit(config.address).port}"  # for his friends
    flow = partial(lobby, server=server, notes=config.notes)
    game = Firephase(flow, settings, Embedded(), guest=True, home_server=server)
    game.css_path.append(Page.CSS_PATH)  # or his first page has every style parsed a second time
    asyncio.run(_run(game))
    if game.exit_message:
        print(game.exit_message)  # he sees nothing of stderr
    return 1 if game.exit_message else 0


async def _run(game: Firephase) -> None:
    async with game.hosting:
        await game.run_async()


def _hide_paths() -> None:
    """An error names its file. From here on, that name does not say where the host keeps it."""
    folder = home()
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.chdir(folder.parent)
    os.environ["FIREPHASE_HOME"] = folder.name


if __name__ == "__main__":
    main()
