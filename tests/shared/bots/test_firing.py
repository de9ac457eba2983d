"""The bots skip the attacks that their estimates rule out, and must never skip the best one."""

import pytest

from firephase import Side, fire_phase, legal_attacks, with_house_rules
from firephase.analysis.estimates.worth import PRICES, attack_worth
from firephase.bots.evaluation.firing import Firing
from firephase.rules.combat.targeting import second_targets
from firephase.rules.model.house_rules import HouseRule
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
                assert firing.best().gain >= most
                assert max(option.gain for option in firing.best_of_each_slot()) >= most
    assert compared > 20
