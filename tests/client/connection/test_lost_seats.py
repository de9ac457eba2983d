"""A solo battle whose seat files are cut short, or gone."""

import shutil

import pytest

from firephase import parse_scenario
from firephase.protocol.shares import fingerprint
from firephase.rules.model.orders import EndPhase
from firephase.rules.model.units import Side
from firephase_client.connection.joining import find
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.hosting.stored import delete_stored
from firephase_client.my_battles.battle import local_battles
from firephase_client.seats.seat import (
    LostSeat,
    mend_seats,
    open_keys,
    saved_seats,
    seat_file,
)
from firephase_client.user.home import home, solo_folder
from tests.support.servers import RULES, YARD, eventually


@pytest.fixture
async def solo():
    """The hosting, the battle's listing, and the seat file of each side. Ann has Steel."""
    async with Embedded(RULES) as hosting:
        scenario = parse_scenario(YARD, RULES)
        seats = await start_solo(hosting, scenario, Side.STEEL, "ann", "random")
        for session in seats.sessions:
            await session.close()
        files = {each.side: seat_file(fingerprint(each.seat.token)) for each in seats.sessions}
        yield hosting, await find(hosting.solo(), seats.view.seat.battle), files


def cut_short(file):
    file.write_bytes(file.read_bytes()[:40])


def delete(file):
    file.unlink()


def spoil_token(file):
    text = file.read_text()
    place = text.index('"token":"') + 9
    file.write_text(text[:place] + ("0" if text[place] != "0" else "1") + text[place + 1 :])


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("harm", [cut_short, delete, spoil_token])
async def test_the_cause_is_named_and_the_battle_goes_on(net, solo, side, harm):
    hosting, listing, files = solo
    harm(files[side])
    (seat,) = saved_seats()
    (told,) = mend_seats(listing)
    assert f"{files[side]}: the seat cannot be read" in told
    harm(files[side])
    seats = await LocalSeats.resumed(hosting.solo(), seat)
    net.run(seats.run())
    for _phase in range(2):
        assert await seats.order(Side.STEEL, EndPhase()) is None
    ended = seats.view.log.last.n
    await eventually(lambda: seats.view.log.last.n > ended)  # the bot has played


async def test_with_no_spare_the_lost_seat_is_named_and_the_battle_can_be_removed(solo):
    hosting, listing, files = solo
    shutil.rmtree(solo_folder() / "seats")
    files[Side.EMPIRE].unlink()
    with pytest.raises(LostSeat, match="random bot: the seat cannot be read: No such file"):
        await LocalSeats.resumed(hosting.solo(), *saved_seats())
    shutil.rmtree(solo_folder() / "seats", ignore_errors=True)
    cut_short(files[Side.STEEL])
    assert [(b.name, b.silence) for b in local_battles(hosting.solo_battles())] == [
        (listing.battle, "damaged-seat")
    ]

    delete_stored(None, listing.battle)
    assert (hosting.solo_battles(), open_keys()) == ([], [])
    assert [file.name for file in (home() / "seats").iterdir()] == ["lock"]


async def test_a_battle_from_before_there_were_spares_gains_them(solo):
    _, listing, files = solo
    shutil.rmtree(solo_folder() / "seats")
    assert mend_seats(listing) == []
    files[Side.EMPIRE].unlink()
    assert len(mend_seats(listing)) == 1
