import os
import signal
import sys

import pytest

from firephase.protocol import messages as m
from firephase.rules.model.orders import EndPhase, Resign
from firephase.rules.model.units import Side
from firephase_client.connection import joining
from firephase_server.lobby.bots import Claim, share_out
from tests.support.processes import children
from tests.support.servers import end, eventually, refusal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="processes are counted in /proc")


@pytest.fixture
def bots():
    before = set(children(os.getpid()))
    return lambda: set(children(os.getpid())) - before


def invite(net, level="random", battle="yard", password=None):
    return net.server.ask(m.InviteBot(battle, level, Side.EMPIRE, password), m.Found)


async def test_a_bot_plays_rests_returns_and_follows_a_rematch(net, bots):
    await net.start(password="door", bot_restart=0)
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
    await net.start(password="door", bot_restart=0)
    steel = net.follow(await joining.resume(net.server, steel.seat))
    os.kill((await eventually(bots)).pop(), signal.SIGKILL)
    await steel.order(EndPhase())
    await steel.order(EndPhase())
    await eventually(lambda: steel.log.last.n > 5)
    while not steel.log.battle.result:
        await steel.order(Resign())
    await eventually(lambda: not bots())

    empire = await net.rematch(steel)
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


async def test_a_guest_who_only_sits_gives_up_his_slot_when_anothers_bot_must_play(net, bots):
    await net.start(bots=1)
    await net.create()
    await invite(net)
    idle = await net.sit(Side.STEEL)
    await eventually(lambda: Side.EMPIRE in idle.presence.present)

    await net.create("second")
    with net.battles.gate.ticket("elsewhere") as ticket:
        other = await net.raw(hello=False)
        await other.ask(m.Hello(m.VERSION, ticket), m.Welcome)
    await other.ask(m.InviteBot("second", "random", Side.STEEL), m.Found)
    await other.join("second")
    await other.expect(m.Entries, lambda reply: reply.entries[-1].n > 3)
    assert len(bots()) == 1


def claims(count, guest, *, attended=True, due=True):
    return [Claim(guest, attended, due, changed=0, since=0) for _ in range(count)]


def running(*parties):
    return [sum(claim.running for claim in party) for party in parties]


@pytest.mark.parametrize("address", ["hog", "other"])
def test_an_absent_guests_busy_bots_leave_half_of_the_slots_to_one_who_wants_them(address):
    absent, present = claims(30, "hog", attended=False), claims(8, address)
    share_out(absent, 8, now=0)
    assert running(absent) == [8]
    for now in (0.1, 5):
        share_out(absent + present, 8, now)
        assert running(absent, present) == [4, 4]


def test_busy_bots_take_turns_when_there_are_more_guests_than_slots():
    first, second = claims(1, "first"), claims(1, "second")
    for now, expected in ((0, [1, 0]), (10, [1, 0]), (31, [0, 1]), (40, [0, 1]), (62, [1, 0])):
        share_out(first + second, 1, now)
        assert running(first, second) == expected


def test_a_bot_that_need_not_act_puts_off_no_other():
    first, second = claims(1, "first", due=False), claims(1, "second", due=False)
    for now in (0, 100):
        share_out(first + second, 1, now)
        assert running(first, second) == [1, 0]
