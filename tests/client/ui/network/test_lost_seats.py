"""My battles, for a solo battle that the disk has spoiled."""

import shutil
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from firephase import Side, parse_scenario
from firephase.protocol.shares import fingerprint
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.seats.seat import open_keys, seat_file
from firephase_client.ui.flows.menu import main_menu
from firephase_client.user.home import solo_folder
from firephase_server.storage.store import FILE_NAME
from tests.support.screen import running
from tests.support.servers import RULES, YARD


@pytest.fixture
async def files():
    """The seat files of a battle that Ann has left: hers, and her bot's."""
    async with Embedded(RULES) as hosting:
        seats = await start_solo(hosting, parse_scenario(YARD), Side.STEEL, "ann", "random")
        for session in seats.sessions:
            await session.close()
    return [seat_file(fingerprint(session.seat.token)) for session in seats.sessions]


@asynccontextmanager
async def continuing():
    async with Embedded(RULES) as hosting, running(main_menu, hosting) as game:
        await game.click("My battles")
        assert game.text.count("solo-") == 1
        await game.keys("enter")
        yield game


def run_sql(statement):
    with closing(sqlite3.connect(solo_folder() / FILE_NAME)) as db, db:
        return db.execute(statement).fetchall()


async def test_a_seat_that_is_cut_short_is_named_and_the_battle_goes_on(files):
    files[0].write_text("{")
    async with continuing() as game:
        await game.sees("The seat of ann is restored")
        await game.keys("enter")
        await game.sees("(you)")


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda _own, bots: bots.write_text("{"), "random bot"),
        (lambda _own, bots: bots.unlink(), "random bot"),
        (lambda *_: run_sql("DELETE FROM entries WHERE n = 2"), "damaged"),
    ],
)
async def test_a_battle_that_cannot_go_on_stays_until_it_is_removed(files, harm, cause):
    shutil.rmtree(solo_folder() / "seats")
    harm(*files)
    for answer, left in (("escape", 1), ("enter", 0)):
        async with continuing() as game:
            await game.sees("This battle cannot go on")
            assert cause in game.text
            await game.keys(answer)
            await game.sees("solo-" if left else "You have no battles yet.")
        assert len(run_sql("SELECT * FROM battles")) == left
    assert open_keys() == []
