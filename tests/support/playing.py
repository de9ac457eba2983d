"""A controller on an embedded server, with no screen."""

import asyncio
from contextlib import asynccontextmanager

from firephase import Side, parse_scenario
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.play.controller import Controller
from firephase_client.user.settings import Settings
from tests.support.drawn import RULES

HELD = 10_000  # a slowness at which playback stays on its beat, however slow the machine


@asynccontextmanager
async def controlling(scenario, dice=(), animations=False, sides=None, kept=False):
    """Hot-seat, with `dice` coming before any random ones. It keeps its `signals`."""
    async with Embedded(RULES) as hosting:
        parsed = parse_scenario(scenario, RULES)
        seats = await start_solo(hosting, parsed, Side.STEEL, "T", None, dice, kept=kept)
        controller = Controller(seats, Settings(animations=animations), sides)
        controller.signals = []
        controller.listeners.append(controller.signals.append)
        running = asyncio.create_task(controller.run())
        await answered(controller)
        yield controller
        running.cancel()
        await asyncio.wait([running])


def in_flight(controller):
    """Whether an order is unanswered, or its dice are due."""
    session = controller.session
    return bool(controller.outbox or (session.online and session.log.waiting))


async def answered(controller):
    async with asyncio.timeout(60):
        while in_flight(controller) or not all(s.log.begun for s in controller.seats.sessions):  # noqa: ASYNC110
            await asyncio.sleep(0.001)
