"""House rules from the command line to the record."""

import json

import pytest

from firephase import FileError, Side, dump_scenario, load_mission, parse_scenario
from firephase.files.house_rules import house_rules_named, with_house_rules
from firephase.protocol import messages as m
from firephase.protocol.records import verify_record
from firephase.rules.model.events import Attacked
from firephase.rules.model.orders import EndPhase, Move
from firephase.rules.model.scenario import HouseRule
from tests.support.drawn import at
from tests.support.processes import firephase
from tests.support.servers import YARD, eventually, find_or_create, in_step

COVER, OVERWATCH, MUTUAL = HouseRule


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("overwatch,cover", (COVER, OVERWATCH)),
        (" Cover, mutual lines,cover,", (COVER, MUTUAL)),
        ("ｃｏｖｅｒ", (COVER,)),
        ("all", (COVER, OVERWATCH, MUTUAL)),
        ("none", ()),
        ("", ()),
    ],
)
def test_a_list_is_read_as_people_type_it(typed, rules):
    assert house_rules_named(typed) == rules


def test_a_wrong_name_gets_the_nearest():
    with pytest.raises(FileError, match="did you mean 'overwatch'"):
        parse_scenario(f'house_rules = ["overwach"]\n{YARD}')
    done = firephase("odds", "skirmish", "--house-rules", "cover,mutual")
    assert (done.returncode, "did you mean 'mutual-lines'" in done.stderr) == (2, True)


@pytest.mark.parametrize("mission", ["offensive", "generated-large:1"])
def test_chosen_rules_go_into_the_text_and_come_out_again(mission):
    chosen = with_house_rules(load_mission(mission), HouseRule)
    assert parse_scenario(chosen.source) == chosen == parse_scenario(dump_scenario(chosen))
    assert parse_scenario(with_house_rules(chosen, ()).source).house_rules == ()


async def test_the_request_goes_before_the_scenarios_own(net):
    await net.start()
    own = f'house_rules = ["cover"]\n{YARD}'
    for name, asked, expected in (
        ("a", None, (COVER,)),
        ("b", (MUTUAL,), (MUTUAL,)),
        ("c", (), ()),
    ):
        listing = await find_or_create(net.server, m.Create(name, scenario=own, house_rules=asked))
        assert listing.house_rules == expected


@pytest.mark.parametrize("days", [None, 3])
async def test_overwatch_is_rolled_for_a_move_and_everyone_checks_it(net, days):
    await net.start()
    steel, empire = await net.battle(house_rules=(OVERWATCH,), days=days)
    spectator = await net.watch()
    for session in (steel, steel, empire, empire):
        await in_step(steel, empire)
        assert await session.order(EndPhase()) is None
    await in_step(steel, empire)
    assert await steel.order(Move("s1", at("B2"))) is None
    await eventually(lambda: spectator.log.rolls == 1)
    await in_step(steel, empire, spectator)
    shots = [event for event in spectator.log.last.events if isinstance(event, Attacked)]
    assert shots
    assert all(shot.overwatch for shot in shots)
    assert (steel.log.battle.to_act, steel.log.battle.savepoints) == (Side.STEEL, ())


def test_bots_play_a_battle_under_them_and_its_record_says_so(processes, tmp_path):
    server, notice = processes.serve(), "House rules, not the book's: cover, overwatch"
    seat = ("bot", server.address, "friday", "--pace", 0, "--house-rules")
    first = processes.start(*seat, "cover,overwatch")
    first.says("plays")
    second = processes.start(*seat, "none")
    watcher = processes.start("watch", server.address, "friday", "--plain")
    assert [each.wait() for each in (first, second, watcher)] == [0, 0, 0]
    assert (notice in watcher.out, notice in second.err) == (True, True)
    assert "changes nothing" in second.err
    record = tmp_path / "friday.jsonl"
    firephase("export", "friday", record, "--from", server.address)
    assert verify_record(record).battle.scenario.house_rules == (COVER, OVERWATCH)
    assert notice in firephase("verify", record).stdout


def test_simulate_takes_them():
    command = ("simulate", "monastery", "--games", 2, "--jobs", 1, "--json")
    book, house = (
        json.loads(firephase(*command, *more).stdout) for more in ((), ("--house-rules", "all"))
    )
    assert (book.pop("house_rules"), house.pop("house_rules")) == ([], list(HouseRule))
    assert book != house
