"""The bots play for the house rules. Capitals are Steel's, and Steel is to play."""

import pytest
from msgspec import structs

from firephase import Attack, EndPhase, Side, fire_phase, legal_attacks, make_bot
from firephase.bots.master.bot import MasterBot
from firephase.bots.simulation import play
from firephase.bots.weights import MASTER
from firephase.files.house_rules import with_house_rules
from firephase.rules.model.scenario import HouseRule
from tests.shared.bots.test_tactics import move
from tests.support.drawn import Drawn, at
from tests.support.seeded import varied_battle


@pytest.fixture(params=["regular", "veteran", "master"])
def level(request):
    return request.param


def test_it_fires_from_cover(level):
    for seed in range(3):
        drawn = Drawn(
            """
            ~ M ~ ~ ~ ~ ~ ~ ~ m
            ~ , ~ ~ ~ ~ ~ ~ ~ ~
            """,
            house_rules=(HouseRule.COVER,),
        )
        move(drawn, make_bot(level, seed))
        assert drawn["M"].at == at("B2")


def test_it_does_not_walk_into_overwatch_for_a_step_or_two(level):
    def walks(on_watch):
        drawn = Drawn("M . . . . . . . . m", house_rules=(HouseRule.OVERWATCH,), turns=4)
        drawn.change("m", on_watch=on_watch)
        return make_bot(level, 1).choose(drawn.battle, Side.STEEL) != EndPhase()

    assert (walks(False), walks(True)) == (True, False)


def test_it_takes_every_shot_that_mutual_lines_give(level):
    found = 0
    for seed in range(30):
        plain = varied_battle(seed)
        scenario = with_house_rules(plain.scenario, [HouseRule.MUTUAL_LINES])
        for unit in plain.force(Side.STEEL):
            others = [u.but(attack_spent=True) for u in plain.force(Side.STEEL) if u is not unit]
            before = fire_phase(plain.with_units(*others), Side.STEEL)
            after = before.but(scenario=scenario)
            gained = [p for p in legal_attacks(after, unit) if p.weapon.kind == "aimed"]
            if any(p.shots[0].target.active for p in gained) and not list(
                legal_attacks(before, unit)
            ):
                found += 1
                assert isinstance(make_bot(level).choose(after, Side.STEEL), Attack)
    assert found


def test_it_finishes_battles_under_all_of_them(level, monkeypatch):
    monkeypatch.setattr(MasterBot, "weights", structs.replace(MASTER, turns=12))
    for seed in range(3):
        scenario = with_house_rules(varied_battle(seed).scenario, list(HouseRule))
        assert play(scenario, {side: make_bot(level, seed) for side in Side}, seed).result
