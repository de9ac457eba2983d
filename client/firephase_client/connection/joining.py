"""Getting into a battle: finding or creating it, and choosing which seat to ask for."""

from msgspec.structs import replace

from firephase.locales import language
from firephase.protocol.log import Log
from firephase.protocol.messages import MAX_PLAYER_NAME, Create, Find, Found, Listing, Watch
from firephase.protocol.problems import Denied, Problem
from firephase.rules.model.units import Side
from firephase_client.connection.link import Server
from firephase_client.connection.session import Session
from firephase_client.seats.seat import Seat, own_seats, seats_of


async def find(server: Server, battle: str) -> Listing:
    """Returns the listing, under the name as the server spells it."""
    return (await server.ask(Find(battle), Found)).listing


async def existing(server: Server, battle: str) -> Listing | None:
    """Returns the listing, or None if there is no such battle."""
    try:
        return await find(server, battle)
    except Denied as denied:
        if denied.code != Problem.NO_SUCH_BATTLE:
            raise
    return None


def side_to_resume(
    listing: Listing,
    side: Side | None = None,
    name: str | None = None,
    *,
    usual_name: str = "",
    bot: bool = False,
    shared_home: bool = True,
) -> Side | None:
    """Returns the side of this user's seat that fits the `side` and `name` that he asked for.

    Two people, or two bots, may share a home folder. So a seat that is in use counts only when the
    battle has no other for him, and one in his `usual_name` goes first, then one that must act.
    """
    no_other = not shared_home or side in listing.players or len(listing.players) == len(Side)
    fitting = {
        own: (listing.players[own].present, seat.name != usual_name, own not in listing.awaited)
        for own, seat in own_seats(listing).items()
        if side in (None, own) and name in (None, seat.name) and bot == bool(seat.bot)
        if no_other or not listing.players[own].present
    }
    return min(fitting, key=fitting.__getitem__, default=None)


async def resume(server: Server, seat: Seat, checked: Log | None = None) -> Session:
    """Opens a session in a seat that is his already, from a `checked` log if there is one."""
    return await Session(server, seat.join, seat).open(checked)


async def sit_down(
    server: Server,
    seat: Seat,
    side: Side | None,
    password: str | None = None,
    *,
    former: str | None = None,
    create: Create | None = None,
) -> Session:
    """Opens a session with a new seat, which is forgotten if the server refuses it."""
    join = replace(seat.join, side=side, password=password, former=former, create=create)
    try:
        return await Session(server, join, seat).open()
    except Denied:
        seat.forget()
        raise


async def sit_in_new(
    server: Server, create: Create, side: Side | None, name: str, bot: str | None = None
) -> Session:
    """Makes a battle and takes a seat in it, in one request.

    If its mission is refused, the cause comes in the user's language.
    """
    seat = Seat.new(server.address, create.battle, name, bot)
    create = replace(create, language=language())
    return await sit_down(server, seat, side, create.password, create=create)


def held_side(
    listing: Listing, side: Side | None = None, name: str | None = None, *, bot: bool = False
) -> Side | None:
    """Returns the seat of a rematch that is held for this user, and fits what he asked for."""
    for held, former in seats_of(listing.held).items():
        if side in (None, held) and name in (None, former.name) and bot == bool(former.bot):
            return held
    return None


async def take_held(
    server: Server, listing: Listing, side: Side, former: Seat | None = None
) -> Session:
    """Opens a session in a rematch, as the player or bot of the `former` seat, or the kept one."""
    former = former or seats_of(listing.held)[side]
    seat = Seat.new(server.address, listing, former.name, former.bot)
    return await sit_down(server, seat, side, former=former.token)


async def watch(
    server: Server, battle: str, name: str = "", password: str | None = None
) -> Session:
    """Opens a spectator's session."""
    return await Session(server, Watch(battle, name, password)).open()


async def read_log(server: Server, battle: str, password: str | None = None) -> Log:
    """Returns the battle's log as it stands now, with every entry checked."""
    session = await watch(server, battle, password=password)
    await session.close()
    return session.log


def bot_name(level: str) -> str:
    """Returns the name under which a bot sits. A custom bot goes by its class."""
    return f"{level.rpartition(':')[2]} bot"[:MAX_PLAYER_NAME].strip()
