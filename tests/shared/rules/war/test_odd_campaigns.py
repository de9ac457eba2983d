"""Whatever campaign the reader accepts can be played to its end, and replayed battle by battle."""

from random import Random

import pytest
import tomli_w

from firephase import FileError, Side, parse_scenario
from firephase.protocol.chapters import chapters
from firephase.protocol.log import Log
from firephase.words.chronicle import chronicle, roll_of_the_dead
from firephase.words.digest import digest
from tests.support.servers import RULES
from tests.support.wars import war_log


def battlefield(random):
    """Its zones may be tiny or closed to vehicles, and its budget may buy one man."""
    ground, depth = random.choice(".%,"), random.randint(1, 3)
    own = {"id": "свой", "type": random.choice(list(RULES.types)), "at": "E1"}
    return {
        "turns": 3,
        "first": random.choice(list(Side)).value,
        "map": f"{ground}.......{ground}\n" * 3,
        "units": [own | {"side": random.choice(list(Side)).value}][: random.randint(0, 1)],
        "deployment": {
            "points": random.choice([8, 20, 60, 200]),
            "steel": [f"A1:A{depth}"],
            "empire": [f"I1:I{depth}"],
        },
    }


def odd_campaign(random):
    def prize():
        units = {
            side.value: random.choices(list(RULES.types), k=random.randint(0, 4)) for side in Side
        }
        return units | {"arrives": random.randint(1, 3), "supply": random.choice([0, 999])}

    skills = {
        "глаз": {"aim": 2},
        "legs": {"move": 4},
        "all": {"dodge": 4, "ammo": {"at-grenade": 9}},
    }
    ranks = [
        {
            "name": "r",
            "merit": n,
            "cost": random.choice([0, 999]),
            "skills": random.sample(list(skills), 2),
        }
        for n in range(1, random.randint(1, 5))
    ]
    return {
        "battles": 4,
        "house_rules": random.sample(["cover", "overwatch", "mutual-lines"], random.randint(0, 3)),
        "kept_vehicle_cost": random.choice([0, 100]),
        "skills": skills,
        "ranks": ranks,
        "names": {"steel": {"soldiers": ["Sixteen letters!"], "vehicles": ['"x" [b]']}},
        "fronts": {"f": {}},
        "sectors": {s: battlefield(random) | {"front": "f", "prize": prize()} for s in "abc"},
        "last": battlefield(random),
    }


@pytest.mark.parametrize("seed", range(20))
def test_it_ends_and_each_of_its_battles_verifies(seed):
    log = war_log(tomli_w.dumps(odd_campaign(Random(seed))), seed)
    war, told = log.battle.war, list(chapters(log))
    assert len(chronicle(war)) == len(told) == 4
    assert list(digest(log.entries))[-1].text.endswith(("wins the war.", "in a draw."))
    assert all(line for side in Side for line in roll_of_the_dead(war, side))
    for chapter in told:
        checked = Log(chapter.entries[0])
        for entry in chapter.entries[1:]:
            checked.append(entry, checked.check(entry))
        assert checked.battle.result


def test_a_sector_with_too_many_units_of_its_own_is_refused():
    file = odd_campaign(Random(1))
    file["last"]["units"] = [{}] * 101
    with pytest.raises(FileError, match="101 units are more than the limit of 100"):
        parse_scenario(tomli_w.dumps(file))
