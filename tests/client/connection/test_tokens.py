"""A seat's token goes only where its owner means it to."""

import sys

import pytest
from msgspec.structs import replace

from firephase import Side
from firephase.protocol import messages as m
from firephase_client.connection import joining
from firephase_client.connection.link import Server
from firephase_client.connection.seats import NewAddress, own_seats
from firephase_client.failure import Failure
from firephase_client.launch import asking, connect
from tests.support.logs import steels_seat


async def seat_taken_elsewhere(net, bot=None):
    await net.start()
    await net.create()
    session = await net.sit(Side.STEEL)
    replace(session.seat, address="elsewhere:7340", bot=bot).save()
    return session


async def test_a_key_under_another_battles_name_finds_no_seat(net):
    await seat_taken_elsewhere(net)
    listing = await joining.find(net.server, "yard")
    assert list(own_seats(listing)) == [Side.STEEL]
    assert own_seats(replace(listing, battle="bait")) == {}


@pytest.mark.parametrize("taken_at", ["a.example", "b.example:7341", "wss://b.example:7340", ""])
async def test_a_new_address_is_not_even_dialled(taken_at):
    async def dial():
        raise AssertionError("it was dialled")

    with pytest.raises(NewAddress):
        await joining.resume(Server("b.example", dial), steels_seat(taken_at))


@pytest.mark.parametrize("typed", ["B.example:7340", "ws://b.example:7340/", " b.example"])
def test_one_address_may_be_typed_in_many_ways(typed):
    steels_seat("b.example").require_address(typed)
    with pytest.raises(NewAddress):
        steels_seat("c.example").require_address(typed)


@pytest.mark.parametrize("agrees", [True, False])
async def test_a_person_is_asked(net, monkeypatch, capsys, agrees):
    first = await seat_taken_elsewhere(net)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(asking.click, "confirm", lambda *_words, **_options: agrees)
    joined = connect.take_seat(net.address, connect.SeatWanted("yard", Side.STEEL, "steel"))
    if agrees:
        await (await joined).close()
    else:
        with pytest.raises(Failure, match="not sent"):
            await joined
        assert first.online
    assert "at elsewhere:7340, not at" in capsys.readouterr().err
    listing = (await net.server.ask(m.Find("yard"), m.Found)).listing
    assert (own_seats(listing)[Side.STEEL].address == net.address) == agrees


async def test_a_bot_warns_and_goes_on(net, capsys):
    await seat_taken_elsewhere(net, bot="regular")
    session = await connect.take_seat(
        net.address, connect.SeatWanted("yard", Side.STEEL, "steel"), "regular"
    )
    await session.close()
    assert session.side is Side.STEEL
    assert "at elsewhere:7340, not at" in capsys.readouterr().err
