"""Damage to one battle costs that battle at most, and the message names it."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from firephase.protocol import messages as m
from firephase.protocol.codec import encode
from firephase.protocol.problems import Denied
from firephase.rules.model.orders import EndPhase, Resign
from firephase.rules.model.units import Side
from firephase_client.connection import joining
from firephase_client.hosting.embedded import local
from firephase_server.lobby.battles import Battles
from firephase_server.settings import ServerSettings
from firephase_server.storage.damage import DamagedBattle
from firephase_server.storage.from_outside import read_log
from firephase_server.storage.store import FILE_NAME, Store, StoreError
from tests.support.processes import firephase, one_line
from tests.support.servers import RULES, YARD, end, eventually, in_step, shoot

VICTIM = 2  # the id of "barn", the last battle
ROWS = {"battles": "id = 2", "entries": "battle = 2 AND n = 5"}
# What the log makes good again, or nothing depends on.
HARMLESS = ("name", "rematch", "finished", "changed", "listing", "empire_clock", "steel_clock")


@pytest.fixture
async def logs(net):
    """Of "yard", and of "barn", which has a clock, a password and a roll. The server is down."""
    await net.start()
    yard, _ = await net.battle()
    await net.create("barn", clock=600, password="sesame")
    steel, empire = [await net.sit(side, "barn", "sesame") for side in (Side.STEEL, Side.EMPIRE)]
    await eventually(lambda: steel.log.begun)
    await shoot(steel)
    await eventually(lambda: steel.log.rolls)
    await in_step(steel, empire)
    for session in (yard, _, steel, empire):
        await end(session.task)
    await net.stop()
    return {"yard": yard.log, "barn": steel.log}


def run_sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(statement, values).fetchall()


def spoiled(value, random):
    """Each kind of value that SQLite can hold, and near misses of the right one."""
    yield from (None, 0, -1, 77, 2**63 - 1, 1e300, -0.5, "", "戦車", b"", b"\xc1", b"\x80")
    if isinstance(value, str | bytes):
        data = value.encode() if isinstance(value, str) else value
        for _ in range(12):
            place = random.randrange(len(data))
            flipped = bytes([data[place] ^ 1 << random.randrange(8)])
            yield data[:place] + flipped + data[place + 1 :]
        yield data[: len(data) // 2]


async def look_at(folder, logs):
    """The entries of "barn" as a spectator gets them, or the refusal. All else must work."""
    with closing(Battles(Store(folder), ServerSettings(RULES))) as battles:
        server = local(battles)
        try:
            session = await joining.watch(server, "barn", password="sesame")
            await session.close()
            outcome = session.log.entries
        except Denied as denied:
            outcome = denied
        lobby = {
            listing.battle: listing for listing in (await server.ask(m.Browse(), m.Lobby)).battles
        }
        assert "yard" in lobby
        if isinstance(outcome, list):
            assert lobby["barn"].locked
            assert {side: who.key for side, who in lobby["barn"].players.items()} == {
                side: seat.key for side, seat in logs["barn"].seats.items()
            }
            assert all(0 <= left <= 600 for left in battles.find("barn").clock.values())
        elif outcome.code == "damaged":
            assert list(lobby) == ["yard"]
        assert (await joining.read_log(server, "yard")).entries == logs["yard"].entries
        await server.ask(m.Create("new", scenario=YARD), m.Found)
    return outcome


async def test_any_value_in_any_column_costs_one_battle_at_most(net, logs, tmp_path):
    random, copy, tried = Random(1), tmp_path / "copy", set()
    for table, where in ROWS.items():
        for _, column, kind, *_ in run_sql(net.folder, f"PRAGMA table_info({table})"):
            ((right,),) = run_sql(net.folder, f"SELECT {column} FROM {table} WHERE {where}")
            for value in spoiled(right, random):
                shutil.copytree(net.folder, copy, dirs_exist_ok=True)
                as_text = isinstance(value, bytes) and kind == "TEXT" and len(value) > 1
                put = "CAST(? AS TEXT)" if as_text else "?"
                try:
                    run_sql(copy, f"UPDATE {table} SET {column} = {put} WHERE {where}", value)
                except sqlite3.IntegrityError:
                    continue
                tried.add(column)
                try:
                    exported = read_log(copy, "barn").entries
                except DamagedBattle as damaged:
                    exported = damaged
                for outcome in (exported, await look_at(copy, logs)):
                    if outcome == logs["barn"].entries:
                        continue
                    assert column not in HARMLESS, (column, value, outcome)
                    # Nothing tells one well-formed hash from another.
                    if (column, outcome.code) != ("password", "battle-password"):
                        assert "'barn' is damaged" in str(outcome), (column, value)
                if column in ("secret", "password"):
                    assert exported == logs["barn"].entries
    assert tried >= {*HARMLESS, "id", "secret", "password", "battle", "n", "entry"}


async def test_a_rebuilt_listing_is_stored_and_one_with_no_checksum_is_kept(net, logs, caplog):
    sound = run_sql(net.folder, "SELECT * FROM battles")
    run_sql(net.folder, "UPDATE battles SET listing = x'C1' WHERE name = 'barn'")
    await net.start()
    assert run_sql(net.folder, "SELECT * FROM battles") == sound
    assert "'barn' is rebuilt" in caplog.text
    listing = net.battles.listing("barn")
    caplog.clear()
    run_sql(net.folder, "UPDATE battles SET listing = ? WHERE name = 'barn'", encode(listing))
    assert (net.battles.listing("barn"), caplog.text) == (listing, "")


async def test_damage_under_a_running_server_is_named_in_its_log(net, logs, caplog):
    await net.start()
    run_sql(net.folder, "UPDATE battles SET listing = x'C1'")
    run_sql(net.folder, "UPDATE entries SET entry = x'C1' WHERE battle = ? AND n = 2", VICTIM)
    lobby = await net.server.ask(m.Browse(), m.Lobby)
    assert [listing.battle for listing in lobby.battles] == ["yard"]
    assert "the battle 'barn' is damaged, and is set aside: entry 2 is spoiled" in caplog.text


@pytest.mark.parametrize(
    ("lost", "gap"),
    [
        ("n = 1", "entry 1 is missing"),
        ("n IN (3, 4)", "entries 3 to 4 are missing"),
        ("n > 2", "the entries after 2 are missing"),
        ("n > 0", "all of its entries are missing"),
    ],
)
async def test_export_names_the_battle_and_the_gap(net, logs, tmp_path, lost, gap):
    run_sql(net.folder, f"DELETE FROM entries WHERE battle = {VICTIM} AND {lost}")
    line = one_line(firephase("export", "barn", tmp_path / "barn.jsonl", "--data", net.folder))
    assert "'barn'" in line
    assert gap in line
    assert not (tmp_path / "barn.jsonl").exists()


async def test_a_finished_battle_that_has_lost_its_end_is_not_passed_off_as_unfinished(net):
    await net.start()
    steel, _ = await net.battle()
    for order in (EndPhase(), Resign()):
        await steel.order(order)
    run_sql(net.folder, "DELETE FROM entries WHERE n = ?", steel.log.last.n)
    with pytest.raises(DamagedBattle, match="the entries after 4 are missing"):
        read_log(net.folder, "yard")


async def test_a_damaged_battle_can_be_deleted_and_its_name_used_again(net, logs):
    run_sql(net.folder, "DELETE FROM entries WHERE battle = ? AND n = 3", VICTIM)
    await net.start()
    with pytest.raises(Denied, match="damaged"):
        await net.watch("barn")
    net.battles.store.delete("barn")
    assert run_sql(net.folder, "SELECT DISTINCT battle FROM entries") == [(1,)]
    await net.create("barn")
    assert (await net.watch("barn")).log.last.n == 1


@pytest.mark.parametrize("spelling", [b"passwore", b"pass\xf7ord", b"\xa0(ssword"])
async def test_a_spoiled_schema_is_named_as_the_store_opens(net, logs, spelling):
    file = net.folder / FILE_NAME
    file.write_bytes(file.read_bytes().replace(b"password TEXT", spelling + b" TEXT"))
    with pytest.raises(StoreError, match=FILE_NAME):
        Store(net.folder)
