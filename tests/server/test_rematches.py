"""The seats of a rematch are its two players'."""

import pytest

from firephase import Resign, Side
from firephase.protocol import messages as m
from firephase_client.connection import joining
from firephase_client.connection.trust import WrongServer
from firephase_client.launch.connect import SeatWanted, take_seat
from firephase_client.seats.seat import Seat
from tests.support.servers import Net, end, eventually, refusal


async def offered(net, password=None):
    """Steel's session in the rematch, and Empire's in the battle before."""
    await net.create(password=password)
    steel, empire = [await net.sit(side, password=password) for side in (Side.STEEL, Side.EMPIRE)]
    await eventually(lambda: steel.log.begun)
    await steel.order(Resign())
    again = await net.rematch(steel)
    await end(steel.task)
    return again, empire


async def test_nobody_else_gets_the_seat_even_with_the_password_or_after_a_restart(net):
    await net.start()
    again, empire = await offered(net, "word")
    await net.stop()
    await net.start()
    listing = await joining.find(net.server, "yard-2")
    assert listing.held == {Side.STEEL: m.Player("empire", empire.seat.key)}
    assert await refusal(net.sit(Side.STEEL, "yard-2", "word")) == "seat-held"
    invite = m.InviteBot("yard-2", "random", password="word")
    assert await refusal(net.server.ask(invite, m.Found)) == "seat-held"
    assert await refusal(joining.take_held(net.server, listing, None, again.seat)) == "seat-held"

    own = await joining.take_held(net.server, listing, Side.STEEL, empire.seat)
    await own.close()
    assert (own.log.begun, own.name) == (True, "empire")
    assert not (await joining.find(net.server, "yard-2")).held


async def test_the_two_hear_each_other_until_the_second_has_sat_down(net):
    await net.start()
    again, empire = await offered(net)
    await empire.send(m.Say("one moment"))
    await eventually(lambda: again.chat)
    await again.send(m.Say("fine"))
    await eventually(lambda: len(empire.chat) == 2)
    assert (again.chat[0].side, empire.chat[1].side) == (Side.STEEL, Side.STEEL)


async def test_a_withdrawn_rematchs_name_does_not_seat_him_with_a_stranger(net):
    await net.start()
    again, empire = await offered(net)
    await net.server.ask(m.WithdrawBattle("yard-2", again.seat.token), m.Withdrawn)
    other = await net.create("yard-2")
    taking = joining.take_held(net.server, other, Side.STEEL, empire.seat)
    assert await refusal(taking) == "no-such-battle"


async def test_the_former_token_goes_to_no_other_server(net, tmp_path):
    await net.start()
    _again, empire = await offered(net)
    async with Net(tmp_path / "other") as other:
        await other.start()
        with pytest.raises(WrongServer):
            await joining.take_held(other.server, await other.create(), Side.STEEL, empire.seat)


async def test_a_bot_of_the_command_line_takes_the_seat_that_is_held_for_it(net):
    await net.start()
    seat = Seat.new(net.address, await net.create(), "random bot", "random")
    await (await joining.sit_down(net.server, seat, Side.EMPIRE)).close()
    steel = await net.sit(Side.STEEL)
    await steel.order(Resign())
    await net.rematch(steel)
    bot = await take_seat(net.address, SeatWanted("yard-2"), "random")
    await bot.close()
    assert (bot.side, bot.log.begun) == (Side.STEEL, True)


async def test_a_finished_battle_is_kept_for_as_long_as_it_holds_a_seat(net):
    await net.start()
    again, empire = await offered(net)
    await net.create("barn")
    others = [await net.sit(side, "barn") for side in Side]
    await others[1].order(Resign())
    for session in (again, empire, *others):
        await end(session.task)
    await net.stop()
    await net.start(keep_finished=0, upkeep=0.05)
    await eventually(lambda: not net.battles.store.has("barn"))
    assert await refusal(net.sit(Side.STEEL, "yard-2")) == "seat-held"
    await net.rematch(net.follow(await joining.resume(net.server, empire.seat)))
    await net.stop()
    await net.start(keep_finished=0, upkeep=0.05)
    await eventually(lambda: not net.battles.store.has("yard"))
