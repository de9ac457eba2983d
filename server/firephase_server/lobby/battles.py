"""All of a server's battles, and the lobby that lists them. Only those in use are in memory."""

import asyncio
import logging
import re
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from msgspec.structs import replace

from firephase.protocol.codec import encode
from firephase.protocol.listings import edits_in, with_present
from firephase.protocol.messages import MAX_BATTLE_NAME, InviteBot, Listing, Lobby, Said
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.shares import fingerprint
from firephase.rules.model.units import Side
from firephase_server.lobby import room_log
from firephase_server.lobby.audience import Peer, dismiss
from firephase_server.lobby.bots import BotSeat, LobbyBots, bots_among, owes_turn
from firephase_server.lobby.directory import LobbyNews
from firephase_server.lobby.making import BattleMaker
from firephase_server.lobby.missions import Missions
from firephase_server.lobby.passwords import PasswordGate
from firephase_server.lobby.rematches import held_seats, require_unheld
from firephase_server.lobby.room import Room, not_a_player
from firephase_server.lobby.room_log import no_such_battle
from firephase_server.pacing import Pacer, Turnstile
from firephase_server.settings import ServerSettings
from firephase_server.storage.store import Store, Stored
from firephase_server.workers import Workers

logger = logging.getLogger(__name__)

_FINISHED_IN_LOBBY = 50


class Battles:
    """All that the connections of one server share. A request that it refuses raises `Denied`."""

    def __init__(self, store: Store, settings: ServerSettings) -> None:
        self.store, self.settings = store, settings
        self.gate = PasswordGate(settings.password, settings.password_attempts)
        self.bots = LobbyBots(self.gate, settings.bots, settings.bot_restart)
        self.missions = Missions(settings.ruleset, settings.missions)
        self.rooms: dict[str, Room] = {}
        self.workers, self.pacer, self.turnstile = Workers(), Pacer(), Turnstile()
        self.lobby = LobbyNews(self._offers, self.listings, self.workers.ordinary)
        self.non_players: set[Peer] = set()
        self.maker = BattleMaker(store, settings, self.missions, self.workers, self.lobby.changed)
        self._visitors: Counter[Room] = Counter()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._rematching: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def close(self) -> None:
        """Closes every room, and the store."""
        self.workers.stop()
        self.lobby.close()
        while self.rooms:
            self.rooms.popitem()[1].close()
        self.store.close()

    def find(self, name: str) -> Stored:
        """Returns the battle that has exactly this name."""
        if stored := self.store.find(name):
            return stored
        raise no_such_battle(name)

    def listing(self, name: str) -> Listing:
        """Returns the battle's line in the lobby, with who is there now."""
        return self._live(self.find(name).listing)

    def standing(self, name: str, key: str) -> Listing | None:
        """Returns the battle's listing, if this key holds a seat in it."""
        with suppress(Denied):  # a stranger must not learn which names exist
            if (listing := self.listing(name)).side_of(key):
                return listing
        return None

    @asynccontextmanager
    async def visiting(self, name: str, guest: str) -> AsyncIterator[Room]:
        """Gives the battle's room, which is loaded if need be and stays loaded meanwhile."""
        async with self._loading.setdefault(name, asyncio.Lock()):
            if name not in self.rooms:
                stored = self.find(name)
                log = await room_log.load(self.store, stored, self.workers, guest)
                self.rooms[name] = Room(
                    self.store, stored, log, self.settings, self.workers, self._room_changed
                )
            room = self.rooms[name]
        self._visitors[room] += 1
        try:
            yield room
        finally:
            self._visitors -= Counter([room])
            self.release(room)

    def release(self, room: Room) -> None:
        """Unloads it, if nobody is there."""
        if self.rooms.get(room.listing.battle) is room:
            self._direct_bots(room)
            if not (room.audience or self._visitors[room]):
                self.rooms.pop(room.listing.battle).close()

    def withdraw(self, name: str, token: str) -> None:
        """Deletes a battle for the one player who sits in it."""
        listing = self.find(name).listing
        if not listing.side_of(fingerprint(token)):
            raise not_a_player()
        if len(listing.players) == len(Side):
            raise Denied(Problem.BEGUN, f"the battle {name!r} has begun", battle=name)
        self.delete(name)
        logger.info("battle %r is withdrawn", name)

    def delete(self, name: str) -> None:
        """Removes a battle from the disk, and sends away those who are at it."""
        self.store.delete(name)
        self._dismiss(name)
        self.lobby.changed()

    def notice_deletions(self) -> None:
        """Catches up with other windows, in a store that no server holds."""
        if self.store.changed_elsewhere():
            for name, room in list(self.rooms.items()):
                if not self.store.holds(room.stored):
                    self._dismiss(name)
            self.lobby.changed()

    def wake_bots(self) -> None:
        """Starts the bots that owe a turn by correspondence. Call it as the server starts."""
        for stored in self.store.with_deadlines():
            if owes_turn(stored.listing, bots := bots_among(stored.listing.players, stored.secret)):
                for bot in bots.values():
                    self.bots.want(stored.listing.battle, bot, None, due=True)

    async def invite_bot(self, invite: InviteBot, address: str) -> None:
        """Seats one of the server's bots."""
        stored = self.find(invite.battle)
        self.gate.open_battle(address, stored.password, invite.password)
        require_unheld(held_seats(self.store, stored.listing))
        self.bots.require_free(invite.level, address)
        async with self.visiting(invite.battle, address) as room:
            if room.stored.secret != stored.secret:  # another battle has taken its name
                raise no_such_battle(invite.battle)
            await _seat_bot(room, invite.side, invite.level, address)

    async def rematch(self, room: Room, guest: str) -> str:
        """Returns the name of the battle that follows this one, and makes it if there is none."""
        stem = re.sub(r"-\d+$", "", room.listing.battle)[: MAX_BATTLE_NAME - 8]
        async with self._rematching.setdefault(stem, asyncio.Lock()):
            stored = self.find(room.listing.battle)
            name = stored.rematch or await self.maker.rematch(stored, room.log.opened, stem, guest)
            for bot in room.attendance.bots.values():
                async with self.visiting(name, guest) as following:
                    if bot.side.enemy not in following.log.seats:
                        await _seat_bot(following, bot.side.enemy, bot.level, guest)
            return name

    def rematch_offered(self, room: Room, side: Side) -> str | None:
        """Returns the rematch in which only this side's opponent has sat down."""
        if not (room.log.battle.result and (name := self.find(room.listing.battle).rematch)):
            return None
        with suppress(Denied):  # it is damaged
            return name if self.find(name).listing.players.keys() == {side} else None
        return None

    def say_across(self, room: Room, said: Said) -> None:
        """Lets two players hear each other while one waits in the rematch and the other decides."""
        name, other = room.listing.battle, None
        if room.log.battle.result:
            other = self.rooms.get(self.find(name).rematch or "")
        elif not room.log.begun and (before := self.store.before_rematch(name)):
            other = self.rooms.get(before.listing.battle)
        if said.side and other and not (room.log.begun and other.log.begun):
            other.audience.tell_players(encode(replace(said, side=said.side.enemy)))

    def count_non_player(self, peer: Peer) -> None:
        """Counts one who is in the lobby, or watches, against the limit."""
        if peer not in self.non_players and len(self.non_players) >= self.settings.non_players:
            raise Denied(Problem.SERVER_FULL, "the server has no room for more spectators")
        self.non_players.add(peer)

    def _offers(self) -> Lobby:
        edits = edits_in(self.settings.ruleset.source)
        return Lobby((), self.missions.titles(), self.bots.levels, edits)

    def listings(self) -> Iterator[Listing]:
        """Yields the lobby's lines: the unfinished battles, and those that ended last."""
        yield from map(self._live, self.store.listings(finished=False, most=self.settings.battles))
        yield from map(self._live, self.store.listings(finished=True, most=_FINISHED_IN_LOBBY))

    def _dismiss(self, name: str) -> None:
        self.bots.dismiss(name)
        if room := self.rooms.pop(name, None):
            peers = [*room.audience.players.values(), *room.audience.spectators]
            room.close(deleted=True)
            for peer in peers:
                dismiss(peer, no_such_battle(name))

    def _direct_bots(self, room: Room) -> None:
        name, attendance = room.listing.battle, room.attendance
        if attendance.needs_bots:
            for bot in attendance.bots.values():
                self.bots.want(name, bot, attendance.guest, due=room.waits_for(bot.side))
        elif attendance.bots:
            self.bots.dismiss(name)

    def _room_changed(self, room: Room, listed: bool) -> None:
        self._direct_bots(room)
        if listed:
            self.lobby.changed()

    def _live(self, listing: Listing) -> Listing:
        room = self.rooms.get(listing.battle)
        if (left := self.store.time_left(listing)) is not None:
            listing = replace(listing, left=left)
        if held := held_seats(self.store, listing):
            listing = replace(listing, held=held)
        return with_present(listing, room.audience.players) if room else listing


async def _seat_bot(room: Room, side: Side | None, level: str, guest: str) -> None:
    await room.seat(side, lambda free: BotSeat(room.stored.secret, free, level).seated, guest)
