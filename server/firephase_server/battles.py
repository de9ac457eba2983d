"""All of a server's battles, and the lobby that lists them. Only those in use are in memory."""

import asyncio
import itertools
import logging
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from firephase.files.house_rules import with_house_rules
from firephase.files.missions import DEFAULT_MISSION, is_generated
from firephase.files.rulesets import parse_ruleset
from firephase.files.text import FileError
from firephase.locales import LANGUAGES, reading
from firephase.protocol.codec import encode, encode_lobby
from firephase.protocol.entries import Entry, Opened, chain
from firephase.protocol.listings import edits_in, listing_of, with_present
from firephase.protocol.log import Log
from firephase.protocol.messages import (
    MAX_BATTLE_NAME,
    Create,
    Described,
    InviteBot,
    Listing,
    Lobby,
)
from firephase.protocol.names import require_name
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.shares import commitment, fingerprint
from firephase.protocol.terms import DAY
from firephase.rules.battle import REVISION
from firephase.rules.scenario import Scenario
from firephase.rules.units import Side
from firephase_server.audience import Peer, dismiss
from firephase_server.lobby_bots import BotSeat, LobbyBots, bots_among, owes_turn
from firephase_server.missions import Missions
from firephase_server.passwords import PasswordGate, hashed
from firephase_server.room import Room
from firephase_server.settings import Settings
from firephase_server.store import Store, Stored, StoreError
from firephase_server.timer import Timer
from firephase_server.token_bucket import TokenBuckets

logger = logging.getLogger(__name__)

_FINISHED_IN_LOBBY = 50
_LONGEST_GRACE = 365 * DAY  # that a log promises
_LOBBY_DELAY = 0.3  # many changes make one announcement


class Battles:
    """A request that it turns down raises `Denied`."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.store, self.settings = store, settings
        self.gate = PasswordGate(settings.password, settings.password_attempts)
        self.bots = LobbyBots(self.gate, settings.bots)
        self.missions = Missions(settings.ruleset, settings.missions)
        self.rooms: dict[str, Room] = {}
        self.browsers: set[Peer] = set()
        self.non_players: set[Peer] = set()
        self._lobby_news = Timer(self._tell_browsers)
        self._creations = TokenBuckets(settings.creation_burst, settings.creations_a_day / DAY)
        self._parsing = asyncio.Lock()

    def close(self) -> None:
        """Closes every room, and the store."""
        self._lobby_news.cancel()
        while self.rooms:
            self.rooms.popitem()[1].close()
        self.store.close()

    def name_meant(self, name: str) -> str:
        """The exact name goes first, since an old store may hold both `Friday` and `friday`."""
        return name if self.store.has(name) else self.store.name_like(name) or name

    def find(self, name: str) -> Stored:
        """By its exact name."""
        if stored := self.store.find(name):
            return stored
        raise _no_such_battle(name)

    def listing(self, name: str) -> Listing:
        """With who is there now."""
        return self._live(self.find(name).listing)

    def standings(self, seats: Mapping[str, str]) -> Iterator[tuple[str, Listing]]:
        """Each of these keys that holds a seat in the battle named beside it, with its listing."""
        for key, name in seats.items():
            with suppress(Denied):  # a stranger must not learn which names exist
                listing = self.listing(name)
                if any(player.key == key for player in listing.players.values()):
                    yield key, listing

    def room(self, name: str) -> Room:
        """Loads it if need be. Call `release` afterwards."""
        if name not in self.rooms:
            on_change = partial(self._room_changed, name)
            self.rooms[name] = Room(self.store, self.find(name), self.settings, on_change)
        return self.rooms[name]

    def release(self, room: Room) -> None:
        """Unloads it, if nobody is there."""
        if self.rooms.get(room.listing.battle) is room:
            self._direct_bots(room)
            if not room.audience:
                self.rooms.pop(room.listing.battle).close()

    async def create(self, create: Create, peer: Peer) -> None:
        """Stores a new battle with both seats free."""
        name = require_name(create.battle, MAX_BATTLE_NAME)
        self._require_vacancy(name, peer)
        if create.script and not self.settings.lessons:
            raise Denied(Problem.UNEXPECTED, "this server takes no scripted dice")
        if create.days and create.clock:
            raise Denied(Problem.UNEXPECTED, "a battle has a clock or days, not both")
        scenario = await self._scenario(create)
        if create.house_rules is not None:
            scenario = await asyncio.to_thread(with_house_rules, scenario, create.house_rules)
        opened = Opened.of(
            name, scenario, clock=create.clock, script=create.script, days=create.days
        )
        self.open(opened, peer, hashed(create.password) if create.password else None)

    def open(
        self, opened: Opened, peer: Peer, password: str | None, rematch_of: int | None = None
    ) -> None:
        """Stores the first entry, with the server's commitment filled in."""
        self._require_vacancy(opened.battle, peer)  # others went on while it was being read
        secret = secrets.token_hex(32)
        grace = 0 if opened.days else int(min(self.settings.grace, _LONGEST_GRACE))
        opened = replace(opened, commitment=commitment(secret, 0), grace=grace)
        first = Entry(1, opened, chain("", opened))
        listing = listing_of(Log(first), locked=password is not None)
        self.store.create(listing, encode(first), secret, password, rematch_of)
        self._creations.spend(peer.address)
        logger.info("battle %r is created from %s", opened.battle, peer.address)
        self._lobby_changed()

    def withdraw(self, name: str, token: str) -> None:
        """Deletes a battle for the one player who sits in it."""
        players = self.find(name).listing.players.values()
        if not any(player.key == fingerprint(token) for player in players):
            raise Denied(Problem.SPECTATOR, "only a player can do that")
        if len(players) == len(Side):
            raise Denied(Problem.BEGUN, f"the battle {name!r} has begun", battle=name)
        self.delete(name)
        logger.info("battle %r is withdrawn", name)

    def delete(self, name: str) -> None:
        """Removes a battle from the disk, and sends away those who are at it."""
        self.store.delete(name)
        self._dismiss(name)
        self._lobby_changed()

    def notice_deletions(self) -> None:
        """Catches up with `firephase delete`, which may run beside the server."""
        if self.store.changed_elsewhere():
            for name, room in list(self.rooms.items()):
                if not self.store.holds(room.stored):
                    self._dismiss(name)
            self._lobby_changed()

    def wake_bots(self) -> None:
        """As the server starts: those that owe a turn by correspondence take it."""
        for stored in self.store.with_deadlines():
            if owes_turn(stored.listing, bots := bots_among(stored.listing.players, stored.secret)):
                for bot in bots.values():
                    self.bots.direct(stored.listing.battle, bot, wanted=True)

    def invite_bot(self, invite: InviteBot, address: str) -> None:
        """Seats one of the server's bots."""
        self.gate.open_battle(address, self.find(invite.battle).password, invite.password)
        self.bots.require_free(invite.level)
        self._seat_bot(invite.battle, invite.side, invite.level)

    def rematch(self, room: Room, peer: Peer) -> str:
        """The name of the battle that follows this one: the same for whoever asks."""
        stored = self.find(room.listing.battle)
        if stored.rematch:
            return stored.rematch
        stem = re.sub(r"-\d+$", "", room.listing.battle)[: MAX_BATTLE_NAME - 8]
        name = next(
            name for n in itertools.count(2) if not self.store.name_like(name := f"{stem}-{n}")
        )
        again = replace(room.log.opened, battle=name, revision=REVISION)
        self.open(again, peer, stored.password, stored.id)
        for bot in room.bots.values():
            self._seat_bot(name, bot.side.enemy, bot.level)
        return name

    def rematch_offered(self, room: Room, side: Side) -> str | None:
        """By correspondence: the one that the opponent has sat down in while this side was away."""
        over = room.listing.days and room.log.battle.result
        if not (over and (name := self.find(room.listing.battle).rematch)):
            return None
        with suppress(Denied):  # it is damaged
            return name if self.find(name).listing.players.keys() == {side} else None
        return None

    def count_non_player(self, peer: Peer) -> None:
        """Counts one who is in the lobby, or watches, against the limit."""
        if peer not in self.non_players and len(self.non_players) >= self.settings.non_players:
            raise Denied(Problem.SERVER_FULL, "the server has no room for more spectators")
        self.non_players.add(peer)

    def lobby(self) -> bytes:
        """The frame that lists the battles and the missions."""
        battles = itertools.chain(
            self.store.listings(finished=False, most=self.settings.battles),
            self.store.listings(finished=True, most=_FINISHED_IN_LOBBY),
        )
        listed = map(self._live, battles)
        edits = edits_in(self.settings.ruleset.source)
        return encode_lobby(Lobby((), self.missions.titles(), self.bots.levels, edits), listed)

    @reading("en")
    def describe(self, mission: str) -> Described:
        """The texts of a mission that the lobby offers."""
        if is_generated(mission):
            raise Denied(Problem.BAD_MISSION, "a generated map has no text until it is played")
        try:
            scenario = self.missions.named(mission)
        except FileError as error:
            raise _bad_mission(error) from None
        return Described(scenario.source, scenario.ruleset.source)

    async def _scenario(self, create: Create) -> Scenario:
        with reading(create.language if create.language in LANGUAGES else "en"):
            return await self._read_scenario(create)

    async def _read_scenario(self, create: Create) -> Scenario:
        mission, text, rules = create.mission or DEFAULT_MISSION, create.scenario, create.rules
        try:
            if text is None and rules is None and not is_generated(mission):
                return self.missions.named(mission)
            async with self._parsing:  # a stranger's text may be slow to read
                if text is not None:
                    return await asyncio.to_thread(self.missions.sent, text, rules)
                if is_generated(mission):
                    return await asyncio.to_thread(self.missions.generated, mission, rules)
                return self.missions.named(
                    mission, await asyncio.to_thread(parse_ruleset, rules or "")
                )
        except FileError as error:
            raise _bad_mission(error) from None

    def _require_vacancy(self, name: str, peer: Peer) -> None:
        if self.store.has(self.name_meant(name)):
            raise Denied(Problem.BATTLE_EXISTS, f"the battle {name!r} exists", battle=name)
        if self._creations.exhausted(peer.address):
            raise Denied(Problem.TOO_MANY_BATTLES, "too many new battles from this address")
        if self.store.count_unfinished(DAY) >= self.settings.battles:
            raise Denied(Problem.SERVER_FULL, "the server holds as many battles as it may")

    def _seat_bot(self, battle: str, side: Side | None, level: str) -> None:
        room = self.room(battle)
        try:
            room.seat(BotSeat(room.stored.secret, room.free_side(side), level).seated)
        finally:
            self.release(room)

    def _dismiss(self, name: str) -> None:
        self.bots.drop(name)
        if room := self.rooms.pop(name, None):
            peers = [*room.audience.players.values(), *room.audience.spectators]
            room.close(deleted=True)
            for peer in peers:
                dismiss(peer, _no_such_battle(name))

    def _direct_bots(self, room: Room) -> None:
        for bot in room.bots.values():
            self.bots.direct(room.listing.battle, bot, wanted=room.needs_bots)

    def _room_changed(self, name: str) -> None:
        self._direct_bots(self.rooms[name])
        self._lobby_changed()

    def _live(self, listing: Listing) -> Listing:
        room = self.rooms.get(listing.battle)
        if (left := self.store.time_left(listing)) is not None:
            listing = replace(listing, left=left)
        return with_present(listing, room.audience.players) if room else listing

    def _lobby_changed(self) -> None:
        if self.browsers:
            self._lobby_news.start(_LOBBY_DELAY)

    def _tell_browsers(self) -> None:
        try:
            frame = self.lobby()
        except StoreError as error:
            logger.error("%s", error)
            return
        for peer in list(self.browsers):
            peer.send(frame)


def _no_such_battle(name: str) -> Denied:
    name = name[:MAX_BATTLE_NAME]
    return Denied(Problem.NO_SUCH_BATTLE, f"there is no battle {name!r}", battle=name)


def _bad_mission(error: FileError) -> Denied:
    """It leaves out the file's name, which would say where the host keeps it."""
    return Denied(Problem.BAD_MISSION, ": ".join(filter(None, (error.place, error.cause)))[:300])
