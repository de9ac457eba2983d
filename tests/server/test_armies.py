"""Turn 0 over a real server: sealing, revealing, the clock and a restart."""

import asyncio

import pytest

from firephase import ChooseArmy, ClaimWin, Phase, SealArmy, Side, default_order
from firephase.protocol import messages as m
from firephase.protocol.codec import encode
from firephase.protocol.entries import Ordered
from firephase.protocol.log import BadEntry
from firephase.rules.model.orders import Resign
from firephase.rules.setup.armies import MAX_ARMY
from firephase_client.connection import joining
from tests.support.armies import EMPIRE_ARMY, FIELD, STEEL_ARMY
from tests.support.servers import end, eventually, in_step

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE


async def seated(net, scenario=FIELD, **terms):
    await net.server.ask(m.Create("yard", scenario=scenario, **terms), m.Found)
    steel, empire = await net.sit(STEEL), await net.sit(EMPIRE)
    await eventually(lambda: steel.log.begun)
    return steel, empire


async def test_the_first_army_is_hidden_until_the_second_is_fixed(net):
    await net.start()
    steel, empire = await seated(net)
    assert await empire.order(ChooseArmy(EMPIRE_ARMY)) is None
    await in_step(steel, empire)
    assert isinstance(steel.log.last.body.order, SealArmy)
    assert b"rifleman" not in encode(steel.log.last)
    assert (steel.must_act, empire.must_act) == (True, False)
    assert await steel.order(ChooseArmy(STEEL_ARMY)) is None
    await eventually(lambda: steel.log.battle.phase is Phase.DEPLOY)
    assert steel.log.battle.armies == {STEEL: STEEL_ARMY, EMPIRE: EMPIRE_ARMY}


async def test_a_sealed_army_is_the_same_size_whatever_it_holds(net):
    await net.start()
    sizes = set()
    for name, army in {"one": {"amolo": 1}, "two": EMPIRE_ARMY}.items():
        await net.server.ask(m.Create(name, scenario=FIELD), m.Found)
        _, empire = await net.sit(STEEL, name), await net.sit(EMPIRE, name)
        await empire.order(ChooseArmy(army))
        sizes.add(len(encode(empire.log.last)))
    assert len(sizes) == 1


async def test_both_may_be_ready_at_the_same_moment(net):
    await net.start()
    steel, empire = await seated(net)
    orders = steel.order(ChooseArmy(STEEL_ARMY)), empire.order(ChooseArmy(EMPIRE_ARMY))
    assert await asyncio.gather(*orders) == [None, None]
    await eventually(lambda: steel.log.battle.phase is Phase.DEPLOY)


async def test_an_army_with_a_fault_never_leaves_the_client(net):
    await net.start()
    steel, _ = await seated(net)
    assert (await steel.order(ChooseArmy({"dakhsa": 1}))).code == "illegal-army"
    assert steel.must_act


async def test_a_seat_reveals_after_it_and_the_server_have_restarted(net):
    await net.start()
    steel, empire = await seated(net)
    await empire.order(ChooseArmy(EMPIRE_ARMY))
    await end(empire.task)
    await steel.order(ChooseArmy(STEEL_ARMY))
    await end(steel.task)
    await net.stop()
    await net.start()
    back = net.follow(await joining.resume(net.server, empire.seat))
    await eventually(lambda: back.log.battle.armies.get(EMPIRE) == EMPIRE_ARMY)


async def test_a_withheld_army_stops_the_clock_and_counts_as_an_absence(net):
    await net.start(grace=0.05)
    steel, empire = await seated(net, clock=600)
    await empire.order(SealArmy("0" * 64))
    await steel.order(ChooseArmy(STEEL_ARMY))
    await eventually(lambda: steel.presence.gone == (EMPIRE,))
    assert (steel.presence.ticking, EMPIRE in steel.presence.present) == (None, True)

    forged = steel.log.ordered(EMPIRE, Resign(), by_clock=True)
    with pytest.raises(BadEntry, match="the clock"):
        steel.log.check(steel.log.next_entry(forged))
    assert await steel.order(ClaimWin()) is None


async def test_the_clock_picks_and_places_for_those_who_do_not(net):
    await net.start()
    steel, _ = await seated(net, clock=1)
    await eventually(lambda: steel.log.last.n >= 7)
    bodies = [entry.body for entry in steel.log.entries[3:7]]
    assert all(isinstance(body, Ordered) and body.by_clock for body in bodies)
    assert steel.log.battle.turn == 1


async def test_the_largest_army_is_placed_in_one_request(net):
    await net.start()
    rows = "\n".join(["." * 10] * 14)
    zones = 'steel = ["A1:J6"], empire = ["A9:J14"]'
    text = f"first = 'empire'\nmap = '''\n{rows}\n'''\ndeployment = {{ points = 9999, {zones} }}"
    steel, empire = await seated(net, text)
    await steel.order(ChooseArmy(STEEL_ARMY))
    await empire.order(ChooseArmy({"empire-rifleman": MAX_ARMY - 12, "kish-amolo": 12}))
    await eventually(lambda: empire.log.battle.phase is Phase.DEPLOY)
    assert await empire.order(default_order(empire.log.battle)) is None
    assert len(empire.log.battle.units) == MAX_ARMY
