"""What the servers last said of this user's seats, kept up to date while the game is open."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import islice
from time import monotonic

from firephase.protocol.listings import listing_of, with_present
from firephase.protocol.messages import MAX_INQUIRY, Inquire, Listing, Presence, Standings, Status
from firephase_client.address import BadAddress
from firephase_client.connection.known_servers import ChangedHostKey
from firephase_client.connection.link import Channel, Server
from firephase_client.connection.session import Appended, News, Session
from firephase_client.my_battles.battle import (
    MyBattle,
    Silence,
    held_seats,
    merged,
    seats_changed_at,
)
from firephase_client.my_battles.words import waiting
from firephase_client.problems import TROUBLES
from firephase_client.seats.seat import keep_listing, last_listing

PATIENCE = 8  # seconds, for one server's answer
EVERY = 10  # seconds between two questions to a server
_SELDOM = 60  # to one that has long been down

Answer = Listing | Silence


class BattleTracker:
    """The battles on servers. With a `home_server`, as for an SSH guest, all of them are there."""

    def __init__(self, home_server: Server | None = None) -> None:
        self.home_server = home_server
        self.listeners: list[Callable[[], None]] = []
        self._held: dict[str, MyBattle] = {}
        self._servers: dict[str, Server] = {}
        self._read_at: int | None = None
        self._not_before: dict[str, float] = {}
        self._silent_since: dict[str, float] = {}

    @property
    def battles(self) -> list[MyBattle]:
        """The battles as they were last heard of, in no order."""
        return merged(self._held.values())

    def server_at(self, address: str) -> Server:
        """Returns the same server each time, with any password that was typed.

        Raises `BadAddress`.
        """
        # A player with no seat on a server is spared its 20 ms.
        from firephase_client.connection.websocket import remote

        if address not in self._servers:
            self._servers[address] = self.home_server or remote(address)
        return self._servers[address]

    def remember(self, server: Server) -> None:
        """Keeps a server that the user is in, so that its password is not asked for again."""
        self._servers[server.address] = server

    def read_seats(self) -> None:
        """Takes in what the disk has now, and keeps what the servers have said."""
        self._read_at = seats_changed_at()
        known, self._held = self._held, {}
        for battle in held_seats():
            if not battle.address:
                continue
            if heard := known.get(battle.key):
                battle = battle._replace(listing=heard.listing, silence=heard.silence)
            else:
                last = last_listing(battle.key)
                over = last and last.status is Status.FINISHED  # that never changes again
                battle = battle._replace(listing=last, silence=None if over else Silence.ASKING)
            self._held[battle.key] = battle
        self._changed()

    def follow(self, session: Session) -> None:
        """Takes news from a seat on the screen, which hears sooner than its server is asked."""

        def hear(news: News) -> None:
            log, battle = session.log, self._held.get(session.seat.key if session.seat else "")
            if not (battle and session.side and isinstance(news, Appended | Presence)):
                return
            last = battle.listing
            listing = with_present(listing_of(log, locked=False), [session.side])
            if (listing.status, listing.awaited) != (battle.status, last and last.awaited):
                over = listing.status is Status.FINISHED
                heard = battle._replace(listing=listing, silence=None, saw_end=over)
                self._held[battle.key] = heard
                self._changed()

        self.read_seats()
        session.listeners.append(hear)

    async def ask(self, patience: float = PATIENCE) -> None:
        """Asks every server at once. Each answer is taken in as it comes."""
        servers = self._unfinished().items()
        await asyncio.gather(*(self._ask_server(*server, patience) for server in servers))

    async def run(self) -> None:
        """Asks again and again, until it is cancelled."""
        async with asyncio.TaskGroup() as questions:
            while True:
                if seats_changed_at() != self._read_at:
                    self.read_seats()
                for address, seats in self._unfinished().items():
                    if self._not_before.get(address, 0) <= monotonic():
                        questions.create_task(self._ask_server(address, seats, PATIENCE))
                await asyncio.sleep(EVERY)

    def _unfinished(self) -> dict[str, dict[str, str]]:
        by_address = defaultdict[str, dict[str, str]](dict)
        for key, battle in self._held.items():
            if battle.status is not Status.FINISHED:
                by_address[battle.address][key] = battle.name
        return by_address

    async def _ask_server(self, address: str, seats: dict[str, str], patience: float) -> None:
        answers: dict[str, Answer] = dict.fromkeys(seats, Silence.DOWN)
        with suppress(BadAddress):
            answers = await inquire(self.server_at(address), seats, patience)
        now = monotonic()
        since = self._silent_since.pop(address, now)
        if all(isinstance(answer, Silence) for answer in answers.values()):
            self._silent_since[address] = since  # One that only restarts is soon asked again.
            self._not_before[address] = now + min(now - since, _SELDOM)
        for key in answers.keys() & self._held.keys():  # one may have been removed meanwhile
            if isinstance(answer := answers[key], Silence):
                self._held[key] = self._held[key]._replace(silence=answer)
            else:
                keep_listing(key, answer)
                self._held[key] = self._held[key]._replace(listing=answer, silence=None)
        self._changed()

    def _changed(self) -> None:
        for listener in list(self.listeners):
            listener()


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
    ours = {key: b for key, b in found.items() if b.battle == seats.get(key) and b.side_of(key)}
    return {key: ours.get(key, Silence.MISSING) for key in seats}


async def _listings(server: Server, seats: Mapping[str, str]) -> dict[str, Listing]:
    found: dict[str, Listing] = {}
    rest = iter(seats.items())
    while some := dict(islice(rest, MAX_INQUIRY)):
        async with Channel(await server.dial(), server) as channel:
            found |= (await channel.ask(Inquire(some), Standings)).listings
    return found


class Alerts:
    """Tells the player that battles wait for him, by the window's title and the bell."""

    def __init__(
        self, watch: BattleTracker, ring: Callable[[], None], set_title: Callable[[str], None]
    ) -> None:
        self._watch, self._ring, self._set_title = watch, ring, set_title
        self._idle: set[str] = set()  # the keys of the battles that were last known not to wait
        watch.listeners.append(self._look)

    def _look(self) -> None:
        known = [battle for battle in self._watch.battles if battle.status]
        waits = [battle for battle in known if battle.waits]
        if any(battle.key in self._idle and not _is_open(battle) for battle in waits):
            self._ring()
        self._idle |= {battle.key for battle in known}
        self._idle -= {battle.key for battle in waits}
        self._set_title(f"Firephase: {waiting(len(waits))}" if waits else "")


def _is_open(battle: MyBattle) -> bool:
    """A battle that is open rings by itself, so it needs no alert."""
    return bool(battle.listing and battle.side and battle.listing.players[battle.side].present)
