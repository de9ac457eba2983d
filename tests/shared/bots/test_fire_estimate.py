"""With nobody in the way, the quick estimate of fire gives what the rules do."""

from random import Random

import pytest

from firephase import Side, fire_phase, legal_attacks, with_house_rules
from firephase.analysis.estimates.fire import FireEstimate, Shooter, on_the_move
from firephase.analysis.estimates.worth import expected_loss
from firephase.rules.model.geometry import sector
from firephase.rules.model.scenario import HouseRule
from tests.support.drawn import Drawn
from tests.support.seeded import varied_battle


@pytest.mark.parametrize("house_rules", [[], [HouseRule.COVER, HouseRule.MUTUAL_LINES]])
def test_one_soldier_against_one_unit_on_any_ground(house_rules):
    compared = 0
    for seed in range(60):
        whole = fire_phase(varied_battle(seed), Side.STEEL)
        whole = whole.but(scenario=with_house_rules(whole.scenario, house_rules))
        men = [u for u in whole.force(Side.STEEL) if u.standing]
        enemies = [u for u in whole.force(Side.EMPIRE) if u.active and u.on_map]
        if not (men and enemies):
            continue
        man, victim = Random(seed).choice(men), Random(seed).choice(enemies)
        # `legal_attacks` lists no throws beside a target, so he has nothing with a blast.
        man = man.but(ammo={w: 0 for w in man.type.weapons if whole.rules.weapons[w].blast})
        battle = whole.but(units={man.id: man, victim.id: victim})
        own_face = sector(victim.at, victim.facing, man.at) if victim.is_vehicle else None
        shots = [plan.aimed_shot for plan in legal_attacks(battle, man)]
        exact = max((expected_loss(s) for s in shots if s and s.face is own_face), default=0)
        estimate = FireEstimate(battle, [Shooter(man, 0)]).losses(victim)
        assert sum(estimate.values()) == pytest.approx(exact), seed
        compared += exact > 0
    assert compared > 8


def test_a_shot_that_needs_a_move_counts_by_the_chance_of_that_move():
    game = Drawn("""
        M # . . . . . . m
        . . . . . . . . .
    """)
    shooters, victim = [on_the_move(game.battle, game["M"])], game["m"]
    never, half, always = (
        FireEstimate(game.battle, shooters, p).losses(victim) for p in (0, 0.5, 1)
    )
    assert (never[0], 2 * half[0]) == (0, always[0])
    assert always[0] > 0


def test_a_grenade_reaches_a_cell_beyond_its_throw():
    def loss(gap, **ammo):
        game = Drawn(f"R {'. ' * gap} r")
        man = game["R"].but(ammo=game["R"].ammo | ammo)
        return FireEstimate(game.battle, [Shooter(man, 0)]).losses(game["r"])[0]

    throw = Drawn("R r").battle.rules.weapons["frag-grenade"].range
    assert loss(throw) > loss(throw, **{"frag-grenade": 0})
    assert loss(throw + 1) == loss(throw + 1, **{"frag-grenade": 0})
