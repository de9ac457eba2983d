"""The game's SSH subsystem, which carries the websocket of an `ssh://` client."""

from firephase.protocol.addresses import SUBSYSTEM
from firephase.protocol.tunnel import TunnelEnd
from firephase_server.ssh.session import GuestSession


class TunnelOrGuest(GuestSession):
    """A session is made before it says what it wants: the subsystem, or else a guest's game.

    The subsystem's bytes go to the same kind of connection as those of the game's own port. So
    every password and limit holds for it, with no second copy.
    """

    _tunnel: TunnelEnd | None = None

    def subsystem_requested(self, subsystem: str) -> bool:
        """Grants the game's own subsystem, once, and no other."""
        if subsystem != SUBSYSTEM or self._tunnel or self._task:
            return False
        self._tunnel = TunnelEnd(self._service.new_connection())
        self._tunnel.connection_made(self._channel)
        self.playing = True
        return True

    def session_started(self) -> None:
        if not self._tunnel:
            super().session_started()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._tunnel:
            self._tunnel.data_received(data, datatype)
        else:
            super().data_received(data, datatype)

    def eof_received(self) -> bool:
        return self._tunnel.eof_received() if self._tunnel else super().eof_received()

    def pause_writing(self) -> None:
        if self._tunnel:
            self._tunnel.pause_writing()
        else:
            super().pause_writing()

    def resume_writing(self) -> None:
        if self._tunnel:
            self._tunnel.resume_writing()
        else:
            super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._tunnel:
            self.playing = False
            self._tunnel.connection_lost(exc)
        else:
            super().connection_lost(exc)
