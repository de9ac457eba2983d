"""The bots skip the attacks that their estimates rule out, and must never skip the best one."""

import gc
from contextlib import suppress

import pytest

from firephase import (
    Attack,
    Battle,
    Refusal,
    Side,
    fire_phase,
    legal_attacks,
    load_mission,
    plan_attack,
    with_house_rules,
)
from firephase.analysis.estimates.worth import PRICES, attack_worth
from firephase.bots.evaluation.firing import Firing
from firephase.rules.combat.targeting import second_targets
from firephase.rules.model.scenario import HouseRule
from tests.support.seeded import varied_battle


@pytest.mark.parametrize("house_rules", [[], list(HouseRule)])
def test_no_legal_attack_gains_more_than_the_one_that_is_chosen(house_rules):
    compared = 0
    for seed in range(40):
        battle = fire_phase(varied_battle(seed), Side.STEEL)
        battle = battle.but(scenario=with_house_rules(battle.scenario, house_rules))
        worth = {unit_id: 1 + n / 7 for n, unit_id in enumerate(battle.units)}
        for unit in battle.force(Side.STEEL):
            plans = [
                p
                for one in legal_attacks(battle, unit)
                for p in (one, *second_targets(battle, one))
            ]
            if (most := max((attack_worth(p, worth, PRICES) for p in plans), default=0)) > 0:
                firing, compared = Firing(battle, unit, worth), compared + 1
                assert firing.best(splash=True).gain >= most
                assert max(option.gain for option in firing.best_of_each_slot()) >= most
    assert compared > 20


@pytest.mark.parametrize("weapon", ["sand-wasp", "frag-grenade"])
def test_an_attack_that_is_refused_leaves_nothing_for_the_garbage_collector(weapon):
    battle = Battle.start(load_mission("offensive"))
    rifleman = next(u for u in battle.units.values() if u.type.id == "empire-rifleman")
    far_off = Attack(rifleman.id, weapon, (next(iter(battle.force(Side.STEEL))).id,))
    gc.freeze()  # to collect what the earlier tests left would take seconds
    for _try in range(5):
        with suppress(Refusal):
            plan_attack(battle, far_off)
            pytest.fail("the target is in reach")
    assert gc.collect() == 0
