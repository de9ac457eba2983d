"""The processes that a server starts for itself: an SSH guest's screen, and a lobby bot."""

import os
import sys
from functools import partial
from urllib.parse import urlsplit

from firephase_client.garbage_collection import settle_memory
from firephase_client.user.home import home
from firephase_server.child_config import BotConfig, GuestConfig, accept

_BOT_PACE = 0.2


def run_guest(pipe: int) -> None:
    """Shows the lobby to the SSH guest whom the server describes through this pipe."""
    config = accept(pipe, GuestConfig)
    from firephase_client.address import bracketed
    from firephase_client.connection.websocket import remote
    from firephase_client.hosting.on_demand import open_hosting
    from firephase_client.ui.app import Firephase
    from firephase_client.ui.flows.lobby import lobby
    from firephase_client.user.settings import Settings

    server = remote(config.address, config.ticket)
    server.own = True  # all his seats are here, on whichever port the server has today
    server.address = f"{bracketed(config.host)}:{urlsplit(config.address).port}"  # for his friends
    flow = partial(lobby, server=server, notes=config.notes)
    _hide_paths()
    settings = Settings.load()
    settings.name = config.name
    game = Firephase(flow, settings, guest=True, home_server=server, open_hosting=open_hosting)
    settle_memory()
    game.run()
    if game.exit_message:
        print(game.exit_message)  # he sees nothing of stderr
        sys.exit(1)


def _hide_paths() -> None:
    """An error names its file. From here on, that name does not say where the host keeps it."""
    folder = home()
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.chdir(folder.parent)
    os.environ["FIREPHASE_HOME"] = folder.name


def run_lobby_bot(pipe: int) -> None:
    """Plays the seat that the server hands over through this pipe, until the server ends it."""
    # On Windows, loading an extension hangs while another thread waits on standard input.
    from firephase.bots import LEVELS, make_bot
    from firephase_client.connection import joining
    from firephase_client.connection.autoplay import autoplay
    from firephase_client.connection.websocket import remote
    from firephase_client.launch.headless import follow
    from firephase_client.launch.running import run
    from firephase_client.seats.seat import FORMAT, Seat

    make_bot(LEVELS[-1])  # which imports the modules of every level
    config = accept(pipe, BotConfig)
    server = remote(config.address, config.ticket)
    server.own = True
    # The seat is the server's to keep.
    seat = Seat(FORMAT, config.token, config.secret, config.address, config.battle, "", kept=False)

    async def play() -> None:
        session = await joining.resume(server, seat)
        await follow(session, autoplay(session, make_bot(config.level), _BOT_PACE))

    run(play(), config.address)
