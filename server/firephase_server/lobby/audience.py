"""Who is at a battle, and what they say."""

from collections import deque
from collections.abc import Iterable
from typing import Protocol

from firephase.protocol.codec import encode
from firephase.protocol.messages import Said
from firephase.protocol.problems import Denied
from firephase.rules.model.units import Side

_REMEMBERED_CHAT = 50


class Peer(Protocol):
    """The far end of a connection. No call waits."""

    address: str
    closed: bool

    def send(self, frame: bytes) -> None:
        """Queues one frame, without waiting."""

    def catch_up(self, frames: Iterable[bytes]) -> None:
        """Sends what may be far more than a reader is otherwise let fall behind by."""

    def close(self) -> None:
        """Ends the connection, after what is queued."""


def dismiss(peer: Peer, reason: Denied) -> None:
    """Tells it why, and closes its connection."""
    peer.send(encode(reason.refused))
    peer.close()


class Audience:
    """The connections at one battle, and its recent chat."""

    def __init__(self, *, private_chat: bool = False) -> None:
        """With `private_chat`, no spectator hears the players."""
        self._private_chat = private_chat
        self.players: dict[Side, Peer] = {}
        self.spectators: set[Peer] = set()
        self._chat: deque[Said] = deque(maxlen=_REMEMBERED_CHAT)

    def __bool__(self) -> bool:
        return bool(self.players or self.spectators)

    def side_of(self, peer: Peer) -> Side | None:
        """Returns the seat that this peer holds now, if it holds one."""
        return next((side for side, player in self.players.items() if player is peer), None)

    def tell_players(self, frame: bytes) -> None:
        """Sends it to each seat that is connected."""
        for peer in list(self.players.values()):
            peer.send(frame)

    def tell_spectators(self, frame: bytes) -> None:
        """Sends it to everyone who watches."""
        for peer in list(self.spectators):
            peer.send(frame)

    def tell_all(self, frame: bytes) -> None:
        """Sends it to everyone, the players first."""
        self.tell_players(frame)
        self.tell_spectators(frame)

    def chat(self, said: Said, *, finished: bool) -> None:
        """Spectators could give advice, so the players hear them only after the battle."""
        frame = encode(said)
        if said.side or finished:
            self.tell_players(frame)
        if not (said.side and self._private_chat):
            self.tell_spectators(frame)
            self._chat.append(said)

    def recent_chat(self, side: Side | None) -> list[Said]:
        """Returns what one who enters on this side, or to watch, may read."""
        return [said for said in self._chat if said.side or not side]
