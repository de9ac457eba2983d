"""A new battle can be played on from any entry of a log."""

import asyncio
from random import Random

from firephase import Side, load_ruleset
from firephase.analysis.review.decisions import prelude_to
from firephase.protocol.chapters import chapters
from firephase.protocol.records import verify_record
from firephase.rules.legal import default_order
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.play.replay import Replay
from tests.support.formats import FORMATS
from tests.support.servers import end
from tests.support.wars import whole_war


async def played_on(hosting, log, entry):
    """Plays on in hot-seat, into turn 1 and at least one order further. It returns the new log."""
    replay = Replay(log)
    replay.go_to_entry(entry)
    shown, prelude = replay.battle, prelude_to(log, replay.entries[-1].n)
    seats = await start_solo(
        hosting, shown.scenario, Side.STEEL, "Ann", None, prelude=prelude, kept=False
    )
    view, task = seats.view, asyncio.create_task(seats.run())
    assert shown.result or (view.log.battle.units, view.log.battle.armies) == (
        shown.units,
        shown.armies,
    )
    async with asyncio.timeout(60):
        preparing = True
        while preparing:
            for session in seats.sessions:
                await session.until(lambda s=session: s.log.begun and not s.log.battle.revealing)
            battle = view.log.battle
            assert await seats.order(battle.to_act, default_order(battle)) is None
            preparing = battle.preparing
    await end(task)
    return view.log


async def test_from_every_entry_of_a_battle_with_a_sealed_army_and_of_those_played_on_from_it():
    log = verify_record(FORMATS / "format-3" / "sealed.jsonl")
    async with Embedded(load_ruleset()) as hosting:
        for entry in log.entries[2:]:
            again = await played_on(hosting, log, entry.n)
            for later in again.entries[2:]:
                await played_on(hosting, again, later.n)


async def test_from_both_ends_of_each_battle_of_a_war_and_from_entries_between():
    async with Embedded(load_ruleset()) as hosting:
        for log in chapters(whole_war()):
            for entry in (log.entries[0], *Random(1).sample(log.entries, 8), log.last):
                await played_on(hosting, log, entry.n)
