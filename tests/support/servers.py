"""A server on a real loopback socket inside the test's process, and clients for it."""

import asyncio
import secrets
from contextlib import AsyncExitStack

from websockets.asyncio.client import connect

from firephase.protocol import messages as m
from firephase.protocol.codec import decode_reply, encode
from firephase.protocol.problems import Denied
from firephase.protocol.shares import commitment
from firephase.rules.model.orders import Attack, EndPhase
from firephase.rules.model.units import Side
from firephase_client.connection import joining
from firephase_client.connection.link import Timing
from firephase_client.connection.websocket import remote
from firephase_client.hosting.opening import Reach, open_server
from firephase_client.seats.seat import Seat
from firephase_server.settings import ServerSettings
from tests.support.drawn import RULES
from tests.support.processes import PATIENCE

EAGER = Timing(retry=0.05)
YARD = """
turns = 20
map = '''
......
......
......
'''
units = [
  { id = "s1", type = "steel-smg-gunner", side = "steel", at = "A1" },
  { id = "s2", type = "steel-smg-gunner", side = "steel", at = "A3" },
  { id = "e1", type = "empire-rifleman", side = "empire", at = "E1" },
  { id = "e2", type = "empire-rifleman", side = "empire", at = "E3" },
]
"""
SHOT = Attack("s1", next(iter(RULES.types["steel-smg-gunner"].weapons)), ("e1",))


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return value


async def refusal(job):
    """The code with which the server turns it down."""
    try:
        await job
    except Denied as denied:
        return denied.code
    raise AssertionError("it was allowed")


class Raw:
    """A client that does only what it is told to, and keeps every frame."""

    def __init__(self, socket):
        self.socket, self.frames = socket, []
        self.token, self.secret = secrets.token_hex(32), secrets.token_hex(32)

    async def send(self, message):
        await self.socket.send(message if isinstance(message, bytes | str) else encode(message))

    async def expect(self, kind, condition=lambda _reply: True):
        async with asyncio.timeout(PATIENCE):
            while True:
                self.frames.append(await self.socket.recv())
                reply = decode_reply(self.frames[-1])
                if isinstance(reply, kind) and condition(reply):
                    return reply

    async def ask(self, message, kind=m.Refused):
        await self.send(message)
        return await self.expect(kind)

    async def join(self, battle="yard", side=None):
        first = commitment(self.secret, 0)
        return await self.ask(m.Join(battle, self.token, first, "raw", side), m.Admitted)

    async def closed(self):
        await asyncio.wait_for(self.socket.wait_closed(), PATIENCE)


class Net(AsyncExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.port = folder, 0
        self._serving = AsyncExitStack()
        self.push_async_callback(self.stop)

    async def start(self, origins=(), ruleset=RULES, ssh=False, **settings):
        """After `stop`, on the same port and folder."""
        reach = Reach([self.port], [0] * ssh, origins=origins)
        server = open_server(self.folder, ServerSettings(ruleset, **settings), reach)
        self.battles, self.doors = await self._serving.enter_async_context(server)
        self.port, self.address = self.doors.port, f"127.0.0.1:{self.doors.port}"
        self.server = remote(self.address, settings.get("password"))
        self.server.timing = EAGER

    async def stop(self):
        await self._serving.aclose()

    async def raw(self, *, hello=True, **options):
        socket = await connect(f"ws://{self.address}", proxy=None, max_size=None, **options)
        self.callback(socket.transport.abort)
        client = Raw(socket)
        if hello:
            await client.ask(m.Hello(m.VERSION, self.server.password), m.Welcome)
        return client

    async def create(self, battle="yard", **more):
        return (await self.server.ask(m.Create(battle, scenario=YARD, **more), m.Found)).listing

    def follow(self, session):
        """It gains `news`, all that it has heard, and `task`, which follows it."""
        session.news = []
        session.listeners.append(session.news.append)
        session.task = self.run(session.follow())
        return session

    def run(self, job):
        task = asyncio.create_task(job)
        self.push_async_callback(end, task)
        return task

    async def sit(self, side, battle="yard", password=None):
        seat = Seat.new(self.address, await joining.find(self.server, battle), side.value)
        return self.follow(await joining.sit_down(self.server, seat, side, password))

    async def rematch(self, session):
        """Asks for the rematch of its battle, and takes the seat that is held there."""
        await session.send(m.Rematch())
        told = await eventually(lambda: [n for n in session.news if isinstance(n, m.Rematched)])
        listing, side = await joining.find(self.server, told[0].battle), session.side.enemy
        return self.follow(await joining.take_held(self.server, listing, side, session.seat))

    async def watch(self, battle="yard"):
        return self.follow(await joining.watch(self.server, battle, "eve"))

    async def battle(self, **more):
        """Steel and Empire, seated, with Steel to move."""
        await self.create(**more)
        steel, empire = [await self.sit(side) for side in (Side.STEEL, Side.EMPIRE)]
        await eventually(lambda: steel.log.begun)
        return steel, empire


async def end(task):
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)


async def in_step(*sessions):
    await eventually(lambda: len({session.log.last.hash for session in sessions}) == 1)


async def shoot(steel):
    """From the first move phase, to the order whose dice are then awaited."""
    assert await steel.order(EndPhase()) is None
    assert await steel.order(SHOT) is None


async def find_or_create(server, request):
    """The listing of a battle in which nobody need sit."""
    found = await joining.existing(server, request.battle)
    return found or (await server.ask(request, m.Found)).listing
