"""Asking one server how this user's battles there stand. No token goes out."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from firephase.protocol.listings import listing_of
from firephase.protocol.log import BadEntry
from firephase.protocol.messages import MAX_INQUIRY, Inquire, Listing, Standings, Status
from firephase.protocol.problems import Denied, Problem
from firephase_client.connection.joining import find, read_log
from firephase_client.connection.link import Channel, Server
from firephase_client.my_battles.battle import Silence
from firephase_client.problems import TROUBLES

Answer = Listing | Silence


async def inquire(server: Server, seats: Mapping[str, str], patience: float) -> dict[str, Answer]:
    """`seats` maps each key to its battle. Every key gets an answer within `patience` seconds."""
    try:
        async with asyncio.timeout(patience):
            found = await _listings(server, seats)
    except (*TROUBLES, TimeoutError) as trouble:
        locked = isinstance(trouble, Denied) and trouble.code == Problem.PASSWORD
        return dict.fromkeys(seats, Silence.PASSWORD if locked else Silence.DOWN)
    return {
        key: found[key] if key in found and _seats(found[key], key, name) else Silence.MISSING
        for key, name in seats.items()
    }


def _seats(listing: Listing, key: str, name: str) -> bool:
    return listing.battle == name and any(who.key == key for who in listing.players.values())


async def _listings(server: Server, seats: Mapping[str, str]) -> dict[str, Listing]:
    found: dict[str, Listing] = {}
    try:
        rest = iter(seats.items())
        while some := dict(islice(rest, MAX_INQUIRY)):
            found |= await _standings(server, some)
    except Denied as denied:
        if denied.code != Problem.BAD_FRAME:  # how the first release takes that request
            raise
        found = await _one_by_one(server, seats)
    return {key: await _with_awaited(server, listing) for key, listing in found.items()}


async def _standings(server: Server, seats: dict[str, str]) -> dict[str, Listing]:
    channel = Channel(await server.dial())
    try:
        return (await channel.ask(Inquire(seats), Standings)).listings
    finally:
        await channel.close()


async def _one_by_one(server: Server, seats: Mapping[str, str]) -> dict[str, Listing]:
    found = {}
    for key, name in seats.items():
        try:
            found[key] = await find(server, name)
        except Denied as denied:
            if denied.code != Problem.NO_SUCH_BATTLE:
                raise
    return found


async def _with_awaited(server: Server, listing: Listing) -> Listing:
    """The first release noted no side to act, so for its battles that is read from the log."""
    if listing.status is Status.RUNNING and not (listing.awaited or listing.locked):
        with suppress(Denied, BadEntry):
            log = await read_log(server, listing.battle)
            return replace(listing, awaited=listing_of(log, locked=False).awaited)
    return listing
