"""Nothing that the screen or the page asks in a whole battle raises.

The suite plays a few small battles, and searches some of their positions. `make soak` plays every
mission and campaign for 30 minutes, or for MINUTES, and searches every position. It prints a
FIREPHASE_SOAK_SEED that repeats the run.
"""

import os
from itertools import cycle
from random import Random
from time import monotonic

import pytest

from firephase import load_mission
from firephase.files.missions import BUILT_IN_IDS, GENERATED_IDS
from firephase.locales import LANGUAGES
from firephase.rules.model.events import VehicleTaken
from firephase.rules.model.scenario import HouseRule
from tests.support.soak import Soak, soak

MINUTES = float(os.environ.get("FIREPHASE_SOAK_MINUTES", "0"))
HOUSE_RULES = [(), *((rule.value,) for rule in HouseRule), tuple(rule.value for rule in HouseRule)]
BOTS = [("regular", "random"), ("random", "regular"), ("regular", "regular"), ("random", "random")]
SIZES = [(80, 24), (120, 40), (200, 60)]


async def test_a_battle_in_which_a_crew_takes_the_prize():
    log = await soak(Soak("prize", 1, bots=("regular", "regular"), every=100, reviewed=1))
    assert any(isinstance(event, VehicleTaken) for entry in log.entries for event in entry.events)


@pytest.mark.parametrize(
    "plan",
    [
        Soak("skirmish", 0, ("cover",), BOTS[0], "ru", every=100, hints=1),
        Soak("monastery", 1, ("overwatch",), BOTS[1], "en", SIZES[1], every=100),
        Soak("generated-small:1", 7, HOUSE_RULES[-1], BOTS[1], "ru", every=200),
    ],
    ids=lambda plan: plan.mission,
)
async def test_a_small_battle_under_house_rules(plan):
    assert (await soak(plan)).battle.result


async def test_a_short_campaign():
    plan = Soak("border-raid", 1, (), BOTS[0], "ru", every=200)
    assert len((await soak(plan)).battle.war.fought) == 3


def long_run(seed):
    """Each round has every mission, and the house rules and the bots come round in turn."""
    random = Random(seed)
    house_rules, bots = (cycle(random.sample(each, len(each))) for each in (HOUSE_RULES, BOTS))
    for language in cycle(LANGUAGES):
        missions = [*BUILT_IN_IDS, *(f"{size}:{random.randrange(1000)}" for size in GENERATED_IDS)]
        for mission in sorted(missions, key=lambda name: len(load_mission(name).map.terrain)):
            terms = random.randrange(10**6), next(house_rules), next(bots), language
            yield Soak(mission, *terms, random.choice(SIZES), reviewed=6, hints=1)


@pytest.mark.skipif(not MINUTES, reason="`make soak` runs it")
async def test_battle_after_battle():
    seed = os.environ.get("FIREPHASE_SOAK_SEED") or os.urandom(4).hex()
    print(f"FIREPHASE_SOAK_SEED={seed}")
    end = monotonic() + 60 * MINUTES
    for plan in long_run(seed):
        print(plan, flush=True)
        await soak(plan, end)
        if monotonic() > end:
            break
