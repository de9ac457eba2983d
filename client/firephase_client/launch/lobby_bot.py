"""The program that plays one of a server's own bots. The server runs it for each of them."""

import sys

from firephase.bots import make_bot
from firephase_client.connection import joining
from firephase_client.connection.autoplay import autoplay
from firephase_client.connection.websocket import remote
from firephase_client.launch.headless import follow
from firephase_client.launch.running import run
from firephase_client.seats.seat import FORMAT, Seat
from firephase_server.children import BotConfig, accept

_PACE = 0.2  # seconds between two orders


async def play(config: BotConfig) -> None:
    """Plays the seat that the server has handed over, until the result."""
    server = remote(config.address, config.ticket)
    server.own = True
    # The seat is the server's to keep.
    seat = Seat(FORMAT, config.token, config.secret, config.address, config.battle, "", kept=False)
    session = await joining.resume(server, seat)
    await follow(session, autoplay(session, make_bot(config.level), _PACE))


if __name__ == "__main__":
    run(play(accept(sys.stdin.fileno(), BotConfig)))
