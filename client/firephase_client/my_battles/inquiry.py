"""Asking one server how this user's battles there stand. No token goes out."""

import asyncio
from collections.abc import Mapping
from itertools import islice

from firephase.protocol.messages import MAX_INQUIRY, Inquire, Listing, Standings
from firephase_client.connection.host_keys import ChangedHostKey
from firephase_client.connection.link import Channel, Server
from firephase_client.my_battles.battle import Silence
from firephase_client.problems import TROUBLES

Answer = Listing | Silence


async def inquire(server: Server, seats: Mapping[str, str], patience: float) -> dict[str, Answer]:
    """Returns an answer for each seat within `patience` seconds.

    `seats` maps keys to battles' names.
    """
    try:
        async with asyncio.timeout(patience):
            found = await _listings(server, seats)
    except ChangedHostKey:
        return dict.fromkeys(seats, Silence.CHANGED_KEY)
    except (*TROUBLES, TimeoutError):
        return dict.fromkeys(seats, Silence.DOWN)
    return {
        key: found[key] if key in found and _seats(found[key], key, name) else Silence.MISSING
        for key, name in seats.items()
    }


def _seats(listing: Listing, key: str, name: str) -> bool:
    return listing.battle == name and any(who.key == key for who in listing.players.values())


async def _listings(server: Server, seats: Mapping[str, str]) -> dict[str, Listing]:
    found: dict[str, Listing] = {}
    rest = iter(seats.items())
    while some := dict(islice(rest, MAX_INQUIRY)):
        found |= await _standings(server, some)
    return found


async def _standings(server: Server, seats: dict[str, str]) -> dict[str, Listing]:
    channel = Channel(await server.dial(), server)
    try:
        return (await channel.ask(Inquire(seats), Standings)).listings
    finally:
        await channel.close()
