"""Names that look alike are one battle, and a name must show something."""

import pytest

from firephase import Side
from firephase.analysis.review import may_review
from firephase.protocol import messages as m
from firephase.protocol.shares import commitment
from firephase_client.connection import joining
from firephase_client.seats.seat import Seat
from tests.support.servers import find_or_create, refusal

ALIKE = [
    ("Friday", "friday"),
    ("caf\u00e9", "cafe\u0301"),
    ("Ёлка", "е\u0308ЛКА"),
    ("yard", "ｙａ\u3164ｒｄ"),
]


@pytest.mark.parametrize(("made", "typed"), ALIKE)
async def test_names_that_look_alike_are_one_battle(net, made, typed):
    await net.start()
    await net.create(made)
    assert await refusal(net.create(typed)) == "battle-exists"
    assert (await find_or_create(net.server, m.Create(typed))).battle == made
    assert (await net.sit(Side.STEEL, typed)).battle_name == made
    assert (await net.watch(typed)).battle_name == made


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\u115f \uffa0", "\u0301", "\ufe00"])
async def test_a_name_that_shows_nothing_is_refused(net, name):
    await net.start()
    assert await refusal(net.create(name)) == "bad-name"
    await net.create()
    client = await net.raw()
    join = m.Join("yard", client.token, commitment(client.secret, 0), name)
    assert (await client.ask(join)).code == "bad-name"
    assert (await client.ask(m.Watch("yard", name))).code == "bad-name"


@pytest.mark.parametrize("bot", [None, "master"])
async def test_only_a_bot_opens_the_review_of_an_unfinished_battle(net, bot):
    await net.start()
    seat = Seat.new(net.address, await net.create(), "master bot", bot)
    net.follow(await joining.sit_down(net.server, seat, Side.EMPIRE))
    assert may_review((await net.sit(Side.STEEL)).log) == bool(bot)
