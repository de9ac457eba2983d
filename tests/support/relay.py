"""Somebody on the path, who passes on every byte and keeps a copy."""

import socket
from contextlib import AbstractContextManager, suppress
from threading import Thread


class Relay(AbstractContextManager):
    """It listens on loopback, and leads to the loopback port `target`, which may be changed."""

    def __init__(self, target):
        self.target, self._streams = target, []
        self._door = socket.create_server(("127.0.0.1", 0))
        self.port = self._door.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self._sockets = [self._door]
        Thread(target=self._accept, daemon=True).start()

    def __exit__(self, *_):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    @property
    def heard(self):
        return b"".join(self._streams)

    def _accept(self):
        with suppress(OSError):
            while True:
                self._sockets.append(near := self._door.accept()[0])
                self._sockets.append(far := socket.create_connection(("127.0.0.1", self.target)))
                for ends in ((near, far), (far, near)):
                    Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        self._streams.append(stream := bytearray())
        with suppress(OSError):
            while data := source.recv(1 << 16):
                stream += data
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)
