"""Slow work of one guest's leaves the server free. `make bench` has the times."""

import asyncio
import sys
import threading

import pytest
from tomli import TOMLDecodeError

from firephase import EndPhase, Resign, Side
from firephase.files.toml.tables import read_table
from firephase.protocol import log
from firephase.protocol import messages as m
from firephase.protocol.shares import commitment
from firephase_client.connection import joining
from tests.support import heavy_orders
from tests.support.processes import PATIENCE
from tests.support.servers import YARD, end, eventually, in_step, shoot


class Stall:
    """Makes a function of the log's as slow as the test likes, in the server's threads."""

    def __init__(self, monkeypatch, name):
        self.entered, self.go_on = 0, threading.Event()
        self.applies = lambda *_arguments: True
        real = getattr(log, name)

        def stalled(*arguments):
            in_thread = threading.current_thread() is not threading.main_thread()
            if in_thread and self.applies(*arguments):
                self.entered += 1
                self.go_on.wait(PATIENCE)
            return real(*arguments)

        monkeypatch.setattr(log, name, stalled)


@pytest.fixture
def stall(monkeypatch):
    made = []
    yield lambda name: made.append(Stall(monkeypatch, name)) or made[-1]
    for each in made:
        each.go_on.set()


async def test_many_outsize_orders_leave_an_ordinary_battle_and_another_guest_alone(net, stall):
    await net.start()
    steel, empire = await net.battle()
    case, players = heavy_orders.run_past(1, heavy_orders.field), []
    for name, address in (("a", "hog"), ("b", "hog"), ("c", "hog"), ("d", "other")):
        with net.battles.gate.ticket(address) as ticket:
            player = await net.raw(hello=False)
            await player.ask(m.Hello(m.VERSION, ticket), m.Welcome)
        await player.ask(m.Create(name, scenario=case.scenario, rules=case.ruleset), m.Found)
        await player.join(name, Side.EMPIRE)
        await (await net.raw()).join(name)
        players.append(player)
    slow = stall("judge")
    slow.applies = lambda battle, _side, order: battle.map.width > 100 and order == EndPhase()
    for hog in players[:3]:
        await hog.send(m.Submit(EndPhase(), 3))
    await eventually(lambda: slow.entered)

    await shoot(steel)
    await eventually(lambda: empire.log.rolls)
    await players[3].send(m.Submit(Resign(), 3))
    await players[3].expect(m.Entries, lambda reply: reply.entries[-1].n == 4)
    assert slow.entered == 1
    slow.go_on.set()
    for hog in players[:3]:
        await hog.expect(m.Entries, lambda reply: reply.entries[-1].n == 4)


async def test_the_server_stops_in_the_middle_of_a_roll_and_makes_it_after_its_restart(net, stall):
    await net.start()
    steel, empire = await net.battle()
    slow = stall("dice_from")
    await shoot(steel)
    await eventually(lambda: slow.entered)
    await net.stop()
    assert not slow.go_on.is_set()
    slow.go_on.set()
    await net.start()
    await eventually(lambda: steel.log.rolls == empire.log.rolls == 1)


async def test_of_two_orders_at_once_the_second_is_stale(net, stall):
    await net.start()
    steel, empire = await net.battle()
    slow = stall("judge")
    first = net.run(steel.order(EndPhase()))
    await eventually(lambda: slow.entered)
    second = net.run(empire.order(Resign()))
    await net.server.ask(m.Ping(), m.Pong)
    slow.go_on.set()
    assert (await first, (await second).code) == (None, "stale")


async def test_an_order_is_dropped_if_its_seat_moves_while_it_is_judged(net, stall):
    await net.start()
    await net.create()
    old, new = await net.raw(), await net.raw()
    await old.join(side=Side.STEEL)
    await (await net.raw()).join()
    slow = stall("judge")
    await old.send(m.Submit(Resign(), 3))
    await eventually(lambda: slow.entered)
    new.token = old.token
    await new.join()
    slow.go_on.set()
    await new.send(m.Submit(EndPhase(), 3))
    told = await new.expect(m.Entries, lambda reply: reply.entries[-1].n == 4)
    assert told.entries[-1].body.order == EndPhase()


async def test_a_log_is_loaded_once_for_a_crowd_and_the_lobby_works_meanwhile(net, stall):
    await net.start()
    steel, empire = await net.battle()
    await in_step(steel, empire)
    for session in (steel, empire):
        await end(session.task)
    await eventually(lambda: not net.battles.rooms)
    slow = stall("scenario_of")
    crowd = [net.run(net.watch()) for _ in range(5)]
    await eventually(lambda: slow.entered)
    assert len((await net.server.ask(m.Browse(), m.Lobby)).battles) == 1
    slow.go_on.set()
    assert {(await each).log.last.hash for each in crowd} == {steel.log.last.hash}
    assert slow.entered == 1


async def test_a_battle_that_is_deleted_while_it_loads_is_not_called_damaged(net, stall, caplog):
    await net.start()
    await net.create()
    slow, watcher = stall("scenario_of"), await net.raw()
    await watcher.send(m.Watch("yard"))
    await eventually(lambda: slow.entered)
    net.battles.delete("yard")
    slow.go_on.set()
    assert (await watcher.expect(m.Refused)).code == "no-such-battle"
    assert ("damaged" in caplog.text, net.battles.rooms) == (False, {})


async def test_one_token_that_joins_twice_at_once_takes_one_seat(net):
    await net.start()
    await net.create()
    twins = [await net.raw(), await net.raw()]
    join = m.Join("yard", twins[0].token, commitment(twins[0].secret, 0), "twin")
    await asyncio.gather(*(twin.ask(join, m.Admitted) for twin in twins))
    assert len((await joining.find(net.server, "yard")).players) == 1


async def test_both_players_who_ask_for_a_rematch_at_once_get_the_same(net):
    await net.start()
    await net.create()
    players = [await net.raw(), await net.raw()]
    for player in players:
        await player.join()
    await players[0].send(m.Submit(Resign(), 3))
    await players[1].expect(m.Entries, lambda reply: reply.entries[-1].n == 4)
    await asyncio.gather(*(player.ask(m.Rematch(), m.Rematched) for player in players))
    listed = (await net.server.ask(m.Browse(), m.Lobby)).battles
    assert {listing.battle for listing in listed} == {"yard", "yard-2"}


async def test_the_longest_names_are_refused_without_being_compared(net):
    await net.start()
    await net.create()
    guest, long = await net.raw(), "a" + "\u0301\u0316" * 60_000  # quadratic to normalise
    for request, code in (
        (m.Find(long), "no-such-battle"),
        (m.Watch(long), "no-such-battle"),
        (m.Watch("yard", name=long), "bad-name"),
        (m.Create(long, scenario=YARD), "bad-name"),
        (m.Create("new", mission=long), "bad-mission"),
        (m.Describe(long), "bad-mission"),
    ):
        assert (await guest.ask(request)).code == code


async def test_a_long_text_is_parsed_in_a_thread_as_anywhere_and_lets_others_run():
    text, calls = "a = {b = 1,}\n" + "".join(f"k{n} = {n}\n" for n in range(5000)), []

    def parse():
        sys.setprofile(lambda _frame, event, _value: calls.append(event))
        try:
            return read_table(text)
        finally:
            sys.setprofile(None)

    assert await asyncio.to_thread(parse) == read_table(text)
    assert calls.count("call") > 5000  # at each call of Python's, another thread may take over
    with pytest.raises(TOMLDecodeError, match="line 5002"):
        await asyncio.to_thread(read_table, text + "= 1")
