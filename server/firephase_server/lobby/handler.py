"""One connection's side of the protocol, with no socket in it."""

import logging
from collections.abc import Mapping
from enum import IntEnum, auto
from typing import assert_never

from msgspec.structs import replace

from firephase.plain import plain
from firephase.protocol import messages as m
from firephase.protocol.codec import BadFrame, decode_request, encode, type_of
from firephase.protocol.entries import Seated
from firephase.protocol.names import require_name
from firephase.protocol.problems import Denied, Problem, version_mismatch
from firephase.protocol.shares import fingerprint
from firephase.rules.model.units import Side
from firephase_server.lobby.audience import Peer
from firephase_server.lobby.battles import Battles
from firephase_server.lobby.rematches import side_held_for
from firephase_server.lobby.room import Room, not_a_player, storage_failure
from firephase_server.pacing import TokenBucket
from firephase_server.storage.store import StoreError

logger = logging.getLogger(__name__)

_FATAL = (Problem.BAD_FRAME, Problem.TOO_FAST, Problem.TOO_MANY_ATTEMPTS)


class Priority(IntEnum):
    """A server that is out of connections lets go of the lowest."""

    UNGREETED = auto()
    IDLE = auto()
    NON_PLAYER = auto()
    PLAYER = auto()


class RequestHandler:
    """Takes one peer's frames, and answers them."""

    def __init__(self, battles: Battles, peer: Peer) -> None:
        self._battles, self._peer = battles, peer
        settings = battles.settings
        self._messages = TokenBucket(settings.message_burst, settings.messages_a_second)
        self._chat = TokenBucket(settings.chat_burst, settings.chat_a_second)
        self.greeted = False
        self._left = False
        self._room: Room | None = None
        self._name = ""
        self._passes_server = self._passes_battle = False  # with no password, as by a page's key

    @property
    def priority(self) -> Priority:
        """How much it would lose with its connection."""
        room = self._room
        if room and room.audience.side_of(self._peer) and not room.log.battle.result:
            return Priority.PLAYER
        if self._peer in self._battles.non_players:
            return Priority.NON_PLAYER
        return Priority.IDLE if self.greeted else Priority.UNGREETED

    async def receive(self, frame: bytes | str) -> bool:
        """Answers one frame, and returns whether it moved a battle on.

        That never counts as too fast.
        """
        if self._gone:
            return False
        request = None
        try:
            if not self._messages.spend():
                raise Denied(Problem.TOO_FAST, "too many messages")
            if await self._handle(request := decode_request(frame)):
                self._messages.refund()
                return True
        except BadFrame as error:
            self.refuse(Denied(Problem.BAD_FRAME, f"bad frame: {error}"))
        except StoreError as error:
            logger.error("%s", error)
            self.refuse(storage_failure(error), request)
        except Denied as denied:
            self.refuse(denied, request)
        return False

    def leave(self) -> None:
        """Takes it out of the lobby, and of its battle."""
        self._left = True
        self._battles.lobby.browsers.discard(self._peer)
        self._battles.non_players.discard(self._peer)
        if room := self._room:
            self._room = None
            room.leave(self._peer)
            self._battles.release(room)

    def refuse(
        self, denied: Denied, request: m.Request | None = None, *, fatal: bool = False
    ) -> None:
        """Tells the peer, and ends the connection if the fault is one that does."""
        self._reply(replace(denied.refused, request=type_of(request) if request else None))
        if fatal or denied.code in _FATAL or not self.greeted:
            logger.info("%s is turned away: %s", self._peer.address, plain(str(denied)))
            self.leave()
            self._peer.close()

    @property
    def _gone(self) -> bool:
        return self._left or self._peer.closed

    def _reply(self, reply: m.Reply) -> None:
        self._peer.send(encode(reply))

    async def _handle(self, request: m.Request) -> bool:
        if isinstance(request, m.Hello) == self.greeted and not isinstance(request, m.Inquire):
            raise Denied(Problem.UNEXPECTED, "'hello' comes first, and once")
        battles = self._battles
        if not (self.priority is Priority.PLAYER and isinstance(request, m.Submit | m.Reveal)):
            await battles.turnstile.enter()
        battles.notice_deletions()
        if self._gone:  # it has left meanwhile, or its battle was among them
            return False
        match request:
            case m.Hello():
                self._greet(request)
            case m.Browse():
                battles.count_non_player(self._peer)
                battles.lobby.browsers.add(self._peer)
                self._peer.send(await battles.lobby.frame())
            case m.Find(battle):
                self._reply(m.Found(battles.listing(battles.store.name_meant(battle))))
            case m.Inquire(seats):
                self._reply(m.Standings(await self._standings(seats)))
                if not self.greeted:
                    self._peer.close()
            case m.WithdrawBattle(battle, token):
                battles.withdraw(battle := battles.store.name_meant(battle), token)
                self._reply(m.Withdrawn(battle))
            case m.Describe(mission):
                self._reply(await battles.maker.describe(mission, self._peer.address))
            case m.Create(battle):
                await battles.maker.create(request, self._peer.address)
                self._reply(m.Found(battles.listing(battle)))
            case m.Join() | m.Watch():
                await self._enter(request)
            case m.InviteBot():
                battle = battles.store.name_meant(request.battle)
                await battles.invite_bot(replace(request, battle=battle), self._peer.address)
                self._reply(m.Found(battles.listing(battle)))
            case m.Submit():
                await self._seat()[0].submit(self._peer, request)
                return True
            case m.Reveal():
                room, side = self._seat()
                return await room.reveal(side, request)
            case m.Say(text):
                self._say(text)
            case m.Rematch():
                await self._rematch()
            case m.Adjourn():
                room, side = self._seat()
                room.adjourn(side)
            case m.Ping():
                self._reply(m.Pong())
            case _:
                assert_never(request)
        return False

    def _greet(self, hello: m.Hello) -> None:
        if hello.version != m.VERSION:
            raise version_mismatch(client=hello.version, server=m.VERSION)
        gate = self._battles.gate
        if hello.password in gate.tickets:
            self._peer.address = gate.tickets[hello.password]
        elif not self._passes_server:
            gate.open_server(self._seat_shown(hello) or self._peer.address, hello.password)
        self.greeted = True
        self._reply(m.Welcome(m.VERSION))

    def _seat_shown(self, request: m.Hello | m.Join) -> str | None:
        """Returns the key of the seat whose token came with the request, if we have that seat."""
        key = fingerprint(request.token) if request.token else None
        return key if key and self._battles.standing(request.battle, key) else None

    async def _standings(self, seats: Mapping[str, str]) -> dict[str, m.Listing]:
        found: dict[str, m.Listing] = {}
        for key, name in seats.items():
            await self._battles.turnstile.enter()
            if listing := self._battles.standing(name, key):
                found[key] = listing
        return found

    async def _enter(self, request: m.Join | m.Watch) -> None:
        if self._room:
            raise Denied(Problem.UNEXPECTED, "one connection serves one battle")
        # He who makes a battle waits for nobody from here on, so he is the first to sit down.
        made = isinstance(request, m.Join) and await self._make_battle(request)
        name = self._battles.store.name_meant(request.battle)
        async with self._battles.visiting(name, self._peer.address) as room:
            if not made:
                await self._battles.turnstile.enter()  # a crowd may have waited for one log
            if self._gone:
                return
            side = await self._take_place(room, request)
            if self._gone:
                return
            page = self._battles.gate.players_key(room.stored) if side else None
            room.admit(self._peer, side, request.since, page)
            self._room = room
        self._battles.lobby.browsers.discard(self._peer)
        if side:
            self._battles.non_players.discard(self._peer)
        self._name = room.log.seats[side].name if side else request.name
        if side and (rematch := self._battles.rematch_offered(room, side)):
            self._reply(m.Rematched(rematch, side.enemy))

    async def _make_battle(self, join: m.Join) -> bool:
        """Makes the battle that comes with a `join`, unless an earlier try has seated him in it."""
        if not join.create or self._seat_shown(join):
            return False
        require_name(join.name, m.MAX_PLAYER_NAME)
        create = replace(join.create, battle=join.battle, password=join.password)
        await self._battles.maker.create(create, self._peer.address)
        return True

    async def _take_place(self, room: Room, request: m.Join | m.Watch) -> Side | None:
        battles, held = self._battles, None
        if isinstance(request, m.Join):
            if side := room.listing.side_of(key := fingerprint(request.token)):
                return side
            held = side_held_for(battles.store, room.listing, request)
        if not (held or self._passes_battle):
            battles.gate.open_battle(self._peer.address, room.stored.password, request.password)
        if request.name or isinstance(request, m.Join):
            require_name(request.name, m.MAX_PLAYER_NAME)
        if isinstance(request, m.Watch):
            battles.count_non_player(self._peer)
            return None
        return await room.seat(
            held or request.side,
            lambda side: Seated(side, request.name, key, request.commitment, bot=request.bot),
            self._peer.address,
        )

    def _seat(self) -> tuple[Room, Side]:
        if not self._room:
            raise not_a_player()
        return self._room, self._room.side_of(self._peer)

    def _say(self, text: str) -> None:
        room = self._room
        if not room:
            raise Denied(Problem.UNEXPECTED, "chat belongs to a battle")
        side = room.audience.side_of(self._peer)
        fits = text.strip() and len(text) <= m.MAX_CHAT
        if not (fits and self._chat.spend() and (side or room.crowd_chat.spend())):
            message = f"chat takes a line a second, of 1 to {m.MAX_CHAT} characters"
            raise Denied(Problem.BAD_CHAT, message, longest=m.MAX_CHAT)
        room.say(said := m.Said(self._name, plain(text), side))
        self._battles.say_across(room, said)

    async def _rematch(self) -> None:
        room, side = self._seat()
        if not room.log.battle.result:
            raise Denied(Problem.UNEXPECTED, "a rematch comes after the battle")
        name = await self._battles.rematch(room, self._peer.address)
        room.audience.tell_all(encode(m.Rematched(name, side)))
