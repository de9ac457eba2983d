"""One page's feed. It is an ordinary spectator, whose frames are put into the page's terms."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from hmac import compare_digest
from typing import Any

import msgspec

from firephase.locales import LANGUAGES, ngettext, reading
from firephase.locales.foreign import cause_among
from firephase.page.document import as_json
from firephase.protocol import messages as m
from firephase.protocol.codec import decode_reply, encode, encode_entries
from firephase.protocol.problems import Denied, Problem
from firephase.words.names import player_name
from firephase.words.terms import listing_state, listing_title
from firephase_server.lobby.audience import Peer
from firephase_server.lobby.handler import RequestHandler
from firephase_server.page.watched_steps import StepFeed, StepFeeds
from firephase_server.storage.store import StoreError
from firephase_server.timer import Timer

HEARTBEAT = 10  # seconds: a script cannot see pings, and takes a longer silence for a lost link
_ENTRIES = encode_entries([])[:-1]  # how every frame of entries begins


class PageRequest(msgspec.Struct):
    """The one message that a page sends. With no `battle` it gets the list of them."""

    language: str = "en"
    battle: str | None = None
    key: str = ""  # from the link to a locked server or battle


class FeedHandler(RequestHandler):
    """All that it can ask for a page is to browse or to watch."""

    def __init__(self, feeds: StepFeeds, socket: Peer) -> None:
        self._viewer = _Viewer(socket)
        super().__init__(feeds.battles, self._viewer)
        self._feeds, self._socket = feeds, socket
        self._heartbeat = Timer(self._beat)

    async def receive(self, frame: bytes | str) -> bool:
        """Takes the page's one message. A refusal of any kind ends the feed."""
        try:
            asked = self._read(frame)
        except Denied as denied:
            self.refuse(denied, fatal=True)
            return False
        self._viewer.language = asked.language
        self._heartbeat.start(HEARTBEAT)
        self._passes_server, self._passes_battle = self._opened_by(asked)
        await super().receive(encode(m.Hello(m.VERSION)))
        await super().receive(encode(m.Watch(asked.battle) if asked.battle else m.Browse()))
        if self._room:
            self._viewer.feed = self._feeds.join(self._room, asked.language, self._socket)
        elif self._viewer not in self._battles.lobby.browsers:
            self._socket.close()
        return False

    def leave(self) -> None:
        """Takes it out of its feed too."""
        self._heartbeat.cancel()
        if feed := self._viewer.feed:
            self._viewer.feed = None
            self._feeds.leave(feed, self._socket)
        super().leave()

    def _opened_by(self, asked: PageRequest) -> tuple[bool, bool]:
        """Returns whether its key passes the server's lock, and the battle's."""
        gate, store = self._battles.gate, self._battles.store
        with suppress(Denied, StoreError):  # the request itself will say so, if it may
            if asked.battle and store.name_meant(asked.battle) in gate.opened_by(asked.key, store):
                return True, True
        hosts = gate.hosts_key()
        return hosts is not None and compare_digest(asked.key.encode(), hosts.encode()), False

    def _beat(self) -> None:
        self._socket.send(b'{"type":"alive"}')
        self._heartbeat.start(HEARTBEAT)

    def _read(self, frame: bytes | str) -> PageRequest:
        if self.greeted:
            raise Denied(Problem.SPECTATOR, "a page sends one message, and then only reads")
        try:
            asked = msgspec.json.decode(frame, type=PageRequest)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise Denied(Problem.BAD_FRAME, f"bad frame: {str(error)[:200]}") from None
        if asked.language not in LANGUAGES:
            raise Denied(Problem.BAD_FRAME, "bad frame: no such language")
        return asked


class _Viewer:
    """The `Peer` that a battle or the lobby sees."""

    def __init__(self, socket: Peer) -> None:
        self._socket = socket
        self.address, self.language = socket.address, "en"
        self.closed = False
        self.feed: StepFeed | None = None

    def send(self, frame: bytes) -> None:
        if frame.startswith(_ENTRIES):
            if self.feed:
                self.feed.wake()
        elif worded := _for_page(frame, self.language):
            self._socket.send(worded)

    def catch_up(self, frames: Iterable[bytes]) -> None:
        others = (frame for frame in frames if not frame.startswith(_ENTRIES))
        self._socket.catch_up(filter(None, (_for_page(each, self.language) for each in others)))

    def close(self) -> None:
        self.closed = True
        self._socket.close()


@lru_cache(maxsize=8)  # a frame that goes to a whole crowd is put into each language once
def _for_page(frame: bytes, language: str) -> bytes | None:
    with reading(language):
        message = _in_the_pages_terms(decode_reply(frame))
    return as_json(message).encode(errors="replace") if message else None


def _in_the_pages_terms(reply: m.Reply | None) -> dict[str, Any] | None:
    match reply:
        case m.Lobby():
            return {"type": "battles", "battles": [_row(listing) for listing in reply.battles]}
        case m.Presence(spectators=n):
            watching = ngettext("{n} watching", "{n} watching", n).format(n=n)
            clock = {"clock": reply.clock, "ticking": reply.ticking}
            return {"type": "presence", "present": reply.present, "watching": watching} | clock
        case m.Said(name, text, side):
            return {"type": "said", "name": player_name(name), "text": text, "side": side}
        case m.Rematched(battle):
            return {"type": "rematch", "battle": battle}
        case m.Refused(code, message, details):
            if "cause" in details:
                details = details | {"cause": cause_among(details)}
            return {"type": "refused", "code": code, "message": message, "details": details}
    return None


def _row(listing: m.Listing) -> dict[str, Any]:
    return {
        "battle": listing.battle,
        "mission": listing_title(listing),
        "players": {side: player_name(player.name) for side, player in listing.players.items()},
        "status": listing.status,
        "state": listing_state(listing),
        "locked": listing.locked,
    }
