"""Whatever file and orders were accepted can be replayed, reviewed, exported and played on from."""

from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from firephase import (
    Cell,
    FileError,
    Muster,
    Resign,
    Side,
    Withdraw,
    make_bot,
    parse_scenario,
    why_not,
)
from firephase.analysis.review.analysis import Analysis
from firephase.analysis.review.decisions import prelude_to
from firephase.bots.base import next_order
from firephase.files.toml.tables import written
from firephase.page.document import replay_page
from firephase.protocol.chapters import chapters
from firephase.protocol.log import Log
from firephase.protocol.records import record_text, verify_record
from firephase.rules.model.battle import REVISION
from firephase.words.chronicle import chronicle, roll_of_the_dead
from firephase.words.digest import digest
from firephase_client.play.replay import Replay
from firephase_client.reports.analysis import analysis_json, analysis_lines
from tests.support.formats import FORMATS
from tests.support.logs import begun, give, log_of, shares, write
from tests.support.servers import RULES

TEXTS = ("Bob", "bob", "Sixteen letters!", '"""', "'x' [b] {0}", "\\", "戦車", "й", "a\xa0b", "%s")
LANGUAGES = ("en", "ru", "EN", "", " ", "a.b", '"', "я")
IDS = ("a" * 40, "глаз", "a.b", '"', "two words", "Steel-1", "last-", "0")


def some(random, **keys):
    return {key: value for key, value in keys.items() if random.random() < 0.5}


def name(random, languages=("en", "ru", "a.b")):
    return {code: random.choice(TEXTS) for code in random.sample(languages, random.randint(1, 2))}


def battlefield(random, skills):
    """Its zones may be tiny or closed to vehicles, and its budget may buy one man."""
    ground, depth, own = random.choice(".%,"), random.randint(1, 3), random.choice(IDS)
    unit = {"id": own, "type": random.choice(list(RULES.types)), "at": "E1"}
    unit |= {"side": random.choice(list(Side)).value}
    unit |= some(random, name=name(random), skills=random.sample(skills, 2), arrives=2, damage=1)
    cells = [str(Cell(random.randrange(9), random.randrange(3))) for _ in range(9)]
    objectives = [
        {"kind": "hold", "cells": cells} | some(random, name=name(random), side="steel"),
        {"kind": "break-through", "cells": ["D1:E3", "C2:F2"], "side": "empire"},
        {"kind": "destroy"} | some(random, units=[own]),
    ]
    return some(random, name=name(random), briefing="a\r\n\x7f'''\\", scoring="own-turn") | {
        "turns": 2,
        "first": random.choice(list(Side)).value,
        "map": f"{ground}.......{ground}\n" * 3,
        "units": [unit],
        "objectives": random.sample(objectives, random.randint(0, 3)),
        "deployment": {
            "points": random.choice([8, 20, 60, 200]),
            "steel": [f"A1:A{depth}"],
            "empire": [f"I1:I{depth}"],
        },
    }


def odd_file(random, *, war):
    def prize():
        units = {s.value: random.choices(list(RULES.types), k=random.randint(0, 4)) for s in Side}
        return some(random, **units, arrives=2, supply=999, first_move=True)

    dials = ({"aim": 2}, {"move": 4}, {"dodge": 4, "ammo": {"at-grenade": 9}})
    ids = random.sample(IDS, len(dials))
    skills = {
        key: dial | some(random, name=name(random)) for key, dial in zip(ids, dials, strict=True)
    }
    house_rules = random.sample(["cover", "overwatch", "mutual-lines"], random.randint(0, 3))
    file = {"skills": skills, "house_rules": house_rules}
    if not war:
        return file | battlefield(random, ids)
    ranks = [
        {"name": "r", "merit": n, "cost": random.choice([0, 999]), "skills": random.sample(ids, 2)}
        for n in range(1, random.randint(1, 5))
    ]
    names = some(random, soldiers=random.choices(TEXTS, k=3), vehicles=[name(random)])
    sectors = random.sample(IDS, 2)
    return file | {
        "battles": 3,
        "kept_vehicle_cost": random.choice([0, 100]),
        "ranks": ranks,
        "names": {"steel": names},
        "fronts": {"f": {}},
        "sectors": {
            s: battlefield(random, ids) | {"front": "f", "prize": prize()} for s in sectors
        },
        "last": battlefield(random, ids),
    }


def odd_log(seed, *, war):
    """Every third is under revision 2, which took more names. Some are given up on the way."""
    random = Random(seed)
    revision = REVISION if seed % 3 else 2
    log = begun(scenario=written(odd_file(random, war=war)), revision=revision)
    bot = make_bot("regular", seed)
    while side := log.battle.to_act:
        order = odd = next_order(bot, log.battle, side)
        if isinstance(order, Muster):
            named = (replace(new, name=name(random, LANGUAGES)) for new in order.recruits)
            odd = replace(order, recruits=tuple(named))
        elif random.random() < 0.02:
            odd = random.choice([Withdraw(), Withdraw(), Resign()])
        give(log, side, order if why_not(log.battle, side, odd) else odd)
        if log.waiting:
            write(log, log.roll(shares(log)))
    return log


def show_battle(log):
    checked, replay = Log(log.entries[0]), Replay(log)
    for entry in log.entries[1:]:
        checked.append(entry, checked.check(entry))
        replay.go_to_entry(entry.n)
        prelude = prelude_to(log, entry.n)
        anew = begun(scenario=log.opened.scenario, revision=REVISION, prelude=prelude)
        if not (checked.waiting or checked.battle.result):
            assert anew.battle.units == replay.battle.units == checked.battle.units
    analysis = Analysis(log)
    list(islice(analysis.steps(), 3))
    assert list(analysis_lines(analysis)) and analysis_json(analysis)


def show(log):
    assert list(digest(log.entries))
    assert log.last.hash in replay_page(log)
    for battle in chapters(log) if log.battle.war else [log]:
        show_battle(battle)


@pytest.mark.parametrize("seed", range(12))
def test_a_war(seed, tmp_path):
    log = odd_log(seed, war=True)
    (record := tmp_path / "war.jsonl").write_text(record_text(log.entries), "utf-8")
    show(verify_record(record))
    war = log.battle.war
    assert len(chronicle(war)) == len(list(chapters(log))) == len(war.fought)
    assert all(line for side in Side for line in roll_of_the_dead(war, side))


@pytest.mark.parametrize("seed", range(6))
def test_a_battle_with_armies(seed):
    show(odd_log(seed, war=False))


@pytest.mark.parametrize("war", [True, False])
def test_a_log_that_stops_at_any_of_its_first_entries(war):
    entries = odd_log(1, war=war).entries
    for n in range(3, 14):
        show(log_of(entries[:n]))


def test_a_stored_war_with_a_nameless_skill_a_grid_of_cells_and_a_blank_language():
    log = verify_record(FORMATS / "format-3" / "odd.jsonl")
    show(log)
    first = next(chapters(log)).start
    assert first.scenario.objectives == log.battle.war.fought[0].sector.scenario.objectives
    assert first.units["steel-1"].name == {"en": "Bob"}


def test_a_sector_with_too_many_units_of_its_own_is_refused():
    file = odd_file(Random(1), war=True)
    file["last"]["units"] = [{}] * 101
    with pytest.raises(FileError, match="101 units are more than the limit of 100"):
        parse_scenario(written(file))
