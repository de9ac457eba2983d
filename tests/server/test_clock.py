import asyncio
import time

import pytest

from firephase.files.scenarios import parse_scenario
from firephase.protocol.entries import DAY, Opened, Ordered
from firephase.protocol.messages import Presence
from firephase.rules.model.orders import Attack, EndPhase, StepAside
from firephase.rules.model.units import Side
from firephase_client.connection import joining
from firephase_client.hosting.embedded import local
from tests.support.servers import YARD, end, eventually, in_step, shoot


async def test_at_zero_the_whole_turn_ends_and_the_other_clock_starts(net):
    await net.start()
    _, empire = await net.battle(clock=1)
    await eventually(lambda: empire.log.last.n >= 5)
    for entry in empire.log.entries[3:5]:
        assert entry.body == Ordered(Side.STEEL, EndPhase(), entry.events, by_clock=True)
    await eventually(lambda: empire.presence.ticking is Side.EMPIRE)


async def test_it_runs_for_whoever_must_act_and_not_while_dice_are_awaited(net):
    await net.start()
    steel, empire = await net.battle(clock=600)
    await end(empire.task)
    await eventually(lambda: steel.presence.ticking is Side.STEEL)
    await shoot(steel)
    await eventually(lambda: steel.presence.ticking is None)
    assert steel.presence.clock[Side.STEEL] < steel.presence.clock[Side.EMPIRE] == 600


async def test_a_choice_runs_the_choosers_clock_and_at_zero_takes_the_default(net):
    await net.start()
    net.server = local(net.battles)
    tank = YARD.replace('"steel-smg-gunner", side', '"khshal", facing = "E", side', 1)
    net.battles.maker.open(Opened.of("yard", parse_scenario(tank), clock=600, script=(6, 6)))
    steel, empire = await net.sit(Side.STEEL), await net.sit(Side.EMPIRE)
    await eventually(lambda: steel.log.begun)
    await steel.order(EndPhase())
    assert await steel.order(Attack("s1", "khshal-gun", ("e1",))) is None
    await eventually(lambda: steel.presence.ticking is Side.EMPIRE)

    await end(empire.task)
    await end(steel.task)
    # A client that saw the turn begin would know that its time has not run out.
    steel = net.follow(await joining.resume(net.server, steel.seat))
    net.battles.rooms["yard"].attendance.clock.set({Side.STEEL: 600, Side.EMPIRE: 0})
    await eventually(lambda: steel.presence.ticking is Side.STEEL)
    assert isinstance(steel.log.last.body.order, StepAside)
    assert steel.log.last.body.by_clock


async def test_it_is_saved_as_it_runs_and_stands_still_while_the_server_is_down(net):
    await net.start(clock_saves=0.02)
    steel, empire = await net.battle(clock=600)
    await in_step(steel, empire)
    await eventually(lambda: net.battles.find("yard").clock[Side.STEEL] < 599.9)
    await end(steel.task)
    await end(empire.task)
    await net.stop()
    await net.start()
    saved = net.battles.find("yard").clock
    assert saved[Side.STEEL] < 599.9
    spectator = await net.watch()
    await eventually(lambda: spectator.presence.clock == saved)


@pytest.fixture
def suspend(monkeypatch):
    """Lets seconds pass, for the loop's timers too, in which the server does not run."""
    slept, steady = [0], time.monotonic
    monkeypatch.setattr("firephase_server.timer.monotonic", lambda: steady() + slept[0])

    def sleep(seconds):
        slept[0] += seconds
        asyncio.get_running_loop().time = lambda: steady() + slept[0]

    return sleep


async def test_time_in_which_the_host_is_suspended_is_nobodys(net, suspend):
    await net.start(grace=60)
    await net.create("post", days=1)
    await net.create(clock=60)
    for battle in ("post", "yard"):
        steel, empire = [await net.raw(ping_interval=None) for _ in Side]
        await steel.join(battle, Side.STEEL)
        await empire.join(battle, Side.EMPIRE)
    await empire.socket.close()
    await steel.expect(Presence, lambda told: told.ticking and told.present == (Side.STEEL,))
    suspend(3 * DAY)
    told = await steel.expect(Presence)
    assert (told.ticking, told.gone) == (Side.STEEL, ())
    assert told.clock[Side.STEEL] > 30
    assert net.battles.rooms["yard"].log.last.n == 3
    assert net.battles.listing("post").left > DAY - 30
