import os
import signal
import sys

import pytest

from firephase.protocol import messages as m
from firephase.rules.orders import EndPhase, Resign
from firephase.rules.units import Side
from firephase_client.connection import joining
from firephase_server import lobby_bots
from tests.support.processes import children
from tests.support.servers import end, eventually, refusal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="processes are counted in /proc")


@pytest.fixture
def bots():
    before = set(children(os.getpid()))
    return lambda: set(children(os.getpid())) - before


def invite(net, level="random", battle="yard", password=None):
    return net.server.ask(m.InviteBot(battle, level, Side.EMPIRE, password), m.Found)


async def test_a_bot_plays_rests_returns_and_follows_a_rematch(net, bots, monkeypatch):
    monkeypatch.setattr(lobby_bots, "_RESTART_DELAY", 0)
    await net.start(password="door")
    await net.create(password="word")
    assert await refusal(invite(net)) == "battle-password"
    found = await invite(net, "regular", password="word")
    assert found.listing.players[Side.EMPIRE].name == "regular bot"
    assert not bots()

    steel = await net.sit(Side.STEEL, password="word")
    await eventually(lambda: Side.EMPIRE in steel.presence.present)
    await end(steel.task)
    await eventually(lambda: not bots() and not net.battles.rooms)

    await net.stop()
    await net.start(password="door")
    steel = net.follow(await joining.resume(net.server, steel.seat))
    os.kill((await eventually(bots)).pop(), signal.SIGKILL)
    await steel.order(EndPhase())
    await steel.order(EndPhase())
    await eventually(lambda: steel.log.last.n > 5)
    while not steel.log.battle.result:
        await steel.order(Resign())
    await eventually(lambda: not bots())

    await steel.send(m.Rematch())
    await eventually(lambda: any(isinstance(news, m.Rematched) for news in steel.news))
    empire = await net.sit(Side.EMPIRE, "yard-2", "word")
    await eventually(lambda: empire.log.last.n > 3)
    await net.stop()
    assert not bots()


async def test_only_the_built_in_levels_are_seated_and_only_so_many(net, bots):
    await net.start(bots=1)
    lobby = await net.server.ask(m.Browse(), m.Lobby)
    assert lobby.bots == ("random", "regular", "veteran", "master")
    for battle in ("yard", "second", "third"):
        await net.create(battle)
    assert await refusal(invite(net, "mine.py:Bot")) == "no-bot"
    await invite(net)
    await invite(net, battle="second")
    first, second = await net.sit(Side.STEEL), await net.sit(Side.STEEL, "second")
    assert await refusal(invite(net, battle="third")) == "no-bot"
    await eventually(lambda: Side.EMPIRE in first.presence.present)
    assert len(bots()) == 1
    await end(first.task)
    await eventually(lambda: Side.EMPIRE in second.presence.present)
