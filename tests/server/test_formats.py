"""What an older version saved must open for ever. Add a folder for each new format."""

import shutil
from pathlib import Path

import pytest

from firephase.protocol.records import verify_record
from firephase.rules.orders import EndPhase
from firephase.rules.units import Side
from firephase_client.connection import joining
from firephase_client.connection.seats import saved_seats
from firephase_client.home import home
from firephase_server import store


@pytest.mark.parametrize("version", range(1, store.FORMAT + 1))
async def test_a_stored_battle_its_seats_and_its_record(net, version):
    saved = Path(__file__).with_name(f"format-{version}")
    shutil.copytree(saved, net.folder)
    shutil.copytree(saved / "seats", home() / "seats")
    await net.start()
    sessions = [net.follow(await joining.resume(net.server, seat)) for seat in saved_seats()]
    (steel,) = (session for session in sessions if session.side is Side.STEEL)
    assert steel.log.entries == verify_record(saved / "yard.jsonl").entries
    assert await steel.order(EndPhase()) is None
