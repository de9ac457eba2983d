"""Clients of two versions on one server. tests/compatibility runs the first release itself."""

import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import msgpack
import pytest
from msgspec import to_builtins

from firephase import Resign, Side
from firephase.protocol import messages as m
from firephase.protocol.entries import Opened
from firephase.protocol.records import record_text, verify_record
from firephase.protocol.shares import Party, commitment
from firephase.protocol.terms import Shares, Terms
from firephase_server.store import FILE_NAME
from tests.support.servers import RULES, YARD, end, eventually, shoot


def store_format(net):
    with closing(sqlite3.connect(net.folder / FILE_NAME)) as store:
        return store.execute("PRAGMA user_version").fetchone()[0]


def open_on_new_terms(net):
    opened = Opened("yard", RULES.source, YARD, "", revision=2, days=3)
    net.battles.open(opened, SimpleNamespace(address="test", version=2), None)


@pytest.mark.parametrize(
    ("version", "newest", "spoken"), [(1, 0, 1), (2, 0, 2), (1, 2, 2), (1, 9, 2), (2, 1, 2)]
)
async def test_the_server_speaks_the_newest_version_that_both_know(net, version, newest, spoken):
    await net.start()
    client = await net.raw(hello=False)
    assert await client.ask(m.Hello(version, newest=newest), m.Welcome) == m.Welcome(spoken)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "revision"), [(1, 1, 1), (1, 2, 1), (2, 1, 1), (2, 2, 2)]
)
async def test_a_battle_takes_the_newest_rules_of_both_seats(net, first, second, revision, restart):
    await net.start()
    await net.create()
    await (await net.raw(version=first)).join()
    if restart:
        await net.stop()
        await net.start()
    assert store_format(net) == 1
    await (await net.raw(version=second)).join()

    log = (await net.watch()).log
    assert log.terms == Terms(revision, Shares.BOTH_SEATS, None)
    notes = [to_builtins(entry.body).get("revision") for entry in log.entries]
    assert notes == [None, None, 2 if revision == 2 else None]
    header = json.loads(record_text(log.entries).partition("\n")[0])
    assert header["format"] == store_format(net) == revision


@pytest.mark.parametrize(("earlier", "later"), [(1, 2), (2, 1)])
async def test_a_waiting_player_counts_with_the_client_that_he_came_back_with(net, earlier, later):
    await net.start()
    await net.create()
    before, after = await net.raw(version=earlier), await net.raw(version=later)
    after.token, after.secret = before.token, before.secret
    await before.join()
    await after.join()
    assert (await net.sit(Side.EMPIRE)).log.terms.revision == later


async def test_an_old_client_may_watch_revision_2_and_not_play_it(net):
    await net.start()
    steel, _empire = await net.battle()
    old = await net.raw(version=1)
    refused = await old.ask(m.Join("yard", steel.seat.token, commitment(old.secret, 0), "x"))
    assert (refused.code, refused.details) == ("version", {"client": 1, "server": 2})
    assert steel.online
    assert (await old.ask(m.Watch("yard"), m.Admitted)).last == 3


async def test_a_rematch_settles_its_own_revision(net):
    await net.start()
    steel, _empire = await net.battle()
    await steel.order(Resign())
    await steel.send(m.Rematch())
    await eventually(lambda: any(isinstance(news, m.Rematched) for news in steel.news))
    await (await net.raw(version=1)).join("yard-2")
    assert (await net.sit(Side.EMPIRE, "yard-2")).log.terms.revision == 1


async def test_an_old_client_is_kept_from_a_battle_that_it_cannot_read(net):
    await net.start()
    open_on_new_terms(net)
    await net.create("plain")
    old, new = await net.raw(version=1), await net.raw()
    join = m.Join("yard", old.token, commitment(old.secret, 0), "old")
    for request in (join, m.Watch("yard"), m.Find("yard"), m.InviteBot("yard", "regular")):
        assert (await old.ask(request)).code == "version"
    assert net.battles.listing("yard").players == {}

    for client, names in ((old, {"plain"}), (new, {"plain", "yard"})):
        assert {b.battle for b in (await client.ask(m.Browse(), m.Lobby)).battles} == names
    await net.create("later")
    assert {b.battle for b in (await old.expect(m.Lobby)).battles} == {"plain", "later"}


async def test_a_roll_takes_the_shares_that_the_terms_name(net, tmp_path):
    await net.start()
    open_on_new_terms(net)
    steel, empire = await net.sit(Side.STEEL), await net.sit(Side.EMPIRE)
    await eventually(lambda: steel.log.begun)
    await end(empire.task)
    await shoot(steel)
    await eventually(lambda: steel.log.rolls == 1)
    assert set(steel.log.last.body.shares) == {Party.SERVER, Party.STEEL}
    (record := tmp_path / "yard.jsonl").write_text(record_text(steel.log.entries))
    assert verify_record(record).terms.shares is Shares.ORDERING_SEAT


async def test_only_new_spectators_are_told_of_a_rematch(net):
    await net.start()
    steel, _empire = await net.battle()
    old, new = await net.raw(version=1), await net.watch()
    await old.ask(m.Watch("yard"), m.Admitted)
    await steel.order(Resign())
    await steel.send(m.Rematch())
    await eventually(lambda: m.Rematched("yard-2", Side.STEEL) in new.news)
    await old.ask(m.Find("yard"), m.Found)
    assert "rematched" not in [msgpack.unpackb(frame)["type"] for frame in old.frames]
