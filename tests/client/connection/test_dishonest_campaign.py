"""Nobody can alter a war: not its host, and not a player who has lost a battle."""

import asyncio
from functools import cache

import pytest
from msgspec.structs import replace

from firephase import FileError, Side, make_bot, parse_scenario
from firephase.protocol.chapters import chapters
from firephase.protocol.entries import Played, seal
from firephase.protocol.log import BadEntry
from firephase.protocol.records import record_text, verify_record
from firephase.rules.legal import default_order
from firephase.rules.model import events as e
from firephase.rules.model.orders import Muster, Recruit, Withdraw
from firephase_client.connection.autoplay import autoplay
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.launch.own_battles import own_battles
from firephase_client.my_battles import words
from firephase_client.my_battles.results import results
from tests.client.connection.test_dishonest_server import opened, showing
from tests.support.logs import SECRETS, give, log_of, write
from tests.support.servers import RULES, end
from tests.support.wars import RAID, war_log, whole_war

# Every sector gives a unit, and a battle is enough for a rank, so any war has each kind of event.
GENEROUS = RAID.replace("merit = 2", "merit = 1").replace(", arrives = 2", "")
GENEROUS = GENEROUS.replace("supply = 20,", 'steel = ["khshal"], empire = ["amolo-doll"],')


@cache
def honest():
    return war_log(GENEROUS)


def altered(kind, change, applies=lambda _event: True):
    """Returns the war up to its first such event, which is changed under a sound hash."""
    for entry in honest().entries:
        for place, event in enumerate(events := list(entry.events)):
            if isinstance(event, kind) and applies(event):
                events[place : place + 1] = change(event)
                log = log_of(honest().entries[: entry.n - 1])
                log.entries.append(log.next_entry(replace(entry.body, events=tuple(events))))
                return log
    raise AssertionError("the war has no such event")


def with_first_report(**changes):
    def change(decided):
        first = next(report for report in decided.reports if report.fate is not e.Fate.UNHURT)
        reports = (replace(r, **changes) if r is first else r for r in decided.reports)
        return [replace(decided, reports=tuple(reports))]

    return change


def is_prize(enlisted):
    return enlisted.origin is e.Origin.PRIZE


LIES = {
    "a recruit's type": (e.Enlisted, lambda new: [replace(new, unit_type="khshal", merit=9)]),
    "a name": (e.Enlisted, lambda new: [replace(new, name={"en": "Traitor"})]),
    "a man left out": (e.Mustered, lambda army: [replace(army, units=army.units[1:])]),
    "a fate": (e.SectorDecided, with_first_report(fate=e.Fate.UNHURT)),
    "merit": (e.SectorDecided, with_first_report(merit=9)),
    "the winner": (e.SectorDecided, lambda it: [replace(it, winner=it.winner.enemy)]),
    "a skill": (e.Promoted, lambda rank: [replace(rank, skill="lucky")]),
    "a second rank": (e.Promoted, lambda rank: [rank, replace(rank, skill="lucky")]),
    "a prize withheld": (e.Enlisted, lambda _prize: [], is_prize),
    "a prize stolen": (e.Enlisted, lambda it: [replace(it, side=it.side.enemy)], is_prize),
}


@pytest.mark.parametrize("lie", LIES)
async def test_an_altered_roster_is_caught_by_the_client_and_by_verify(lie, tmp_path):
    log = altered(*LIES[lie])
    cause = f"entry {log.last.n}: the events are not those"
    with pytest.raises(BadEntry, match=cause):
        await opened(showing(log))
    (record := tmp_path / "war.jsonl").write_text(record_text(log.entries))
    with pytest.raises(FileError, match=cause):
        verify_record(record)


@pytest.mark.parametrize(
    ("by_clock", "cause"), [(False, "that we never gave"), (True, "the clock gives an order")]
)
async def test_a_host_cannot_muster_for_a_seat(by_clock, cause):
    log = war_log(until=lambda b: (b.side, b.phase) == (Side.STEEL, e.Phase.MUSTER))
    sealed = seal(SECRETS[Side.STEEL], log.last.hash, default_order(log.battle))
    weak = Muster(recruits=(Recruit("steel-smg-gunner"),))
    write(log, log.ordered(Side.STEEL, weak, sealed, by_clock=by_clock))
    with pytest.raises(BadEntry, match=cause):
        await opened(showing(log))


async def test_a_host_cannot_take_back_a_battle_that_he_lost():
    before = war_log(until=lambda battle: not battle.preparing)
    await opened(showing(give(before.copy(), before.battle.side, Withdraw())))
    with pytest.raises(BadEntry, match="dropped it"):
        await opened(showing(before))


async def play(seats, until):
    """Bots play both seats, and are stopped as if the window had been closed."""
    jobs = [session.follow() for session in seats.sessions]
    jobs += [autoplay(session, make_bot("regular", 1)) for session in seats.sessions]
    tasks = list(map(asyncio.create_task, jobs))
    await seats.view.until(lambda: until(seats.view.log.battle))
    seen = seats.view.log.copy()
    for task in tasks:
        await end(task)
    return seen


async def test_a_solo_war_goes_on_from_where_it_was_left_and_counts_once():
    async with Embedded(RULES) as hosting:
        seats = await start_solo(hosting, parse_scenario(RAID), Side.STEEL, "ann", "regular")
        seen = await play(seats, lambda battle: battle.war.fought)
    (line,) = await own_battles()
    assert (words.mission(line), words.state(line), results([line])) == (
        "Raid 2/3",
        "your turn",
        [],
    )

    async with Embedded(RULES) as hosting:
        seats = await LocalSeats.resumed(hosting.solo(), line.seat)
        assert seats.view.log.entries[: seen.last.n] == seen.entries
        await play(seats, lambda battle: battle.result)
    (line,) = await own_battles()
    assert [result.mission["en"] for result in results([line])] == ["Raid"]


async def test_one_battle_can_be_played_on_but_not_the_war():
    war = whole_war()
    first = Played(war.start.side, default_order(war.start), revision=war.start.revision)
    async with Embedded(RULES) as hosting:
        with pytest.raises(BadEntry, match="played from its start"):
            await start_solo(
                hosting, war.start.scenario, Side.STEEL, "ann", None, prelude=(first,), kept=False
            )
        field = next(chapters(war)).start.scenario
        seats = await start_solo(hosting, field, Side.STEEL, "ann", None, kept=False)
        assert seats.view.log.battle.war is None
