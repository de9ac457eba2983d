"""One version of the protocol, and the terms of a battle in its first entry."""

import msgpack
import pytest

from firephase import Resign, Side
from firephase.protocol import messages as m
from firephase.protocol.records import record_text, verify_record
from firephase.protocol.shares import Party
from firephase.rules.model.battle import REVISION
from tests.support.servers import RULES, end, eventually, shoot


@pytest.mark.parametrize("hello", [{"version": 1}, {"version": 1, "newest": 2}, {"version": 3}])
async def test_any_other_version_is_refused(net, hello):
    await net.start()
    client = await net.raw(hello=False)
    await client.socket.send(msgpack.packb({"type": "hello", **hello}))
    refused = await client.expect(m.Refused)
    assert (refused.code, refused.details) == ("version", {"client": hello["version"], "server": 2})
    await client.closed()


async def test_the_first_entry_has_the_revision_and_the_whole_ruleset(net):
    await net.start()
    steel, _empire = await net.battle()
    assert [entry.body.revision for entry in steel.log.entries] == [REVISION, None, None]
    assert steel.log.opened.ruleset == RULES.source


async def test_a_roll_takes_the_shares_that_the_terms_name(net, tmp_path):
    await net.start()
    await net.create(days=3)
    steel, empire = await net.sit(Side.STEEL), await net.sit(Side.EMPIRE)
    await eventually(lambda: steel.log.begun)
    await end(empire.task)
    await shoot(steel)
    await eventually(lambda: steel.log.rolls == 1)
    assert set(steel.log.last.body.shares) == {Party.SERVER, Party.STEEL}
    (record := tmp_path / "yard.jsonl").write_text(record_text(steel.log.entries))
    assert verify_record(record).last == steel.log.last


async def test_spectators_are_told_of_a_rematch(net):
    await net.start()
    steel, _empire = await net.battle()
    watcher = await net.watch()
    await steel.order(Resign())
    await steel.send(m.Rematch())
    await eventually(lambda: m.Rematched("yard-2", Side.STEEL) in watcher.news)
