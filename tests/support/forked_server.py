"""A real server in a process of its own, which starts at once because its imports are done."""

import asyncio
import multiprocessing
import sys
from contextlib import AbstractContextManager

from firephase import load_ruleset
from firephase_client.hosting import opening
from firephase_server.settings import ServerSettings

_FORKS = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_FORKS.set_forkserver_preload([opening.__name__])


class ForkedServer(AbstractContextManager):
    def __init__(self, folder):
        self._folder, self._port, self._process = folder, 0, None

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """Returns its address once it listens. That stays the same from one start to the next."""
        ours, theirs = _FORKS.Pipe(duplex=False)
        with ours:
            with theirs:
                arguments = (self._folder, self._port, theirs)
                self._process = _FORKS.Process(target=_serve, args=arguments)
                self._process.start()
            self._port = ours.recv()
        return f"127.0.0.1:{self._port}"

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.join()


def _serve(folder, port, ready):
    async def serve():
        settings, reach = ServerSettings(load_ruleset()), opening.Reach([port])
        async with opening.open_server(folder, settings, reach) as (_battles, doors):
            ready.send(doors.port)
            await asyncio.sleep(600)

    asyncio.run(serve())
