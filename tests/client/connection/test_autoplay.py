"""What a bot is told of the seat opposite."""

import pytest

from firephase import Side, make_bot
from firephase_client.connection import joining
from firephase_client.connection.autoplay import autoplay
from firephase_client.seats.seat import Seat


@pytest.mark.parametrize(("name", "level"), [("ann", "regular"), ("master bot", None)])
async def test_a_bot_knows_a_person_by_his_seat_and_not_by_his_name(net, name, level):
    await net.start()
    await net.create()
    steel = await net.sit(Side.STEEL)
    seat = Seat.new(net.address, await joining.find(net.server, "yard"), name, level)
    net.follow(await joining.sit_down(net.server, seat, Side.EMPIRE, None))
    await steel.until(lambda: steel.log.begun)
    await autoplay(steel, bot := make_bot("regular", 1), one_turn=True)
    assert bot.against_person is (level is None)
