"""Between a campaign's battles: the pick of a sector, the muster, and the last battle's prizes."""

from random import Random

import pytest
from msgspec.structs import replace

from firephase import (
    EndPhase,
    Muster,
    OfferDraw,
    Phase,
    PickSector,
    Recruit,
    Resign,
    Side,
    Why,
    Withdraw,
    default_order,
    load_mission,
    why_not,
    with_house_rules,
)
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Ended, Ending, Origin
from firephase.rules.model.war import Fighter
from firephase.rules.setup.muster import army_of, price, skills_on_offer, skills_to_choose
from firephase.rules.setup.proposals import Namer
from tests.support.wars import after, to_turn_1, war_start

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE
GUNNER = Recruit("steel-smg-gunner", {"en": "Zell"})


def won_by(battle, winner, sector):
    """The loser withdraws before a shot."""
    battle = to_turn_1(after(battle, PickSector(sector)))
    if battle.side is winner:
        battle = after(battle, EndPhase(), EndPhase())
    return after(battle, Withdraw())


def with_roster(*recruits, merit=0):
    """Steel is to muster for battle 2, and has these men from battle 1."""
    battle = after(war_start(), PickSector("mill"), Muster(recruits=recruits))
    battle = after(to_turn_1(battle), EndPhase(), EndPhase(), Withdraw(), PickSector("ford"))
    men = (replace(man, merit=merit) for man in battle.war.roster(STEEL))
    return battle.but(war=battle.war.with_fighters(*men))


def why(battle, order):
    refusal = why_not(battle, battle.to_act, order)
    return refusal and refusal.why


def test_each_side_musters_and_deploys_at_one_sitting():
    battle, phases = war_start(), []
    while battle.preparing:
        phases.append((battle.to_act, battle.phase))
        battle = after(battle, default_order(battle))
    assert phases == [
        (STEEL, Phase.SECTOR),
        (STEEL, Phase.MUSTER),
        (STEEL, Phase.DEPLOY),
        (EMPIRE, Phase.MUSTER),
        (EMPIRE, Phase.DEPLOY),
    ]
    assert all(unit.name for unit in battle.deployed)


@pytest.mark.parametrize("winner", Side)
def test_the_loser_picks_among_the_sectors_not_yet_fought_for(winner):
    battle = won_by(war_start(), winner, "mill")
    assert (battle.result, battle.to_act, battle.war.number) == (None, winner.enemy, 2)
    assert [sector.id for sector in battle.war.open_sectors] == ["ford", "wood"]
    assert {why(battle, PickSector(s)) for s in ("mill", "last", "")} == {Why.NO_SUCH_SECTOR}
    assert why_not(battle, winner, PickSector("ford")).why is Why.NOT_YOUR_TURN


def test_after_a_draw_the_other_side_picks_and_nobody_holds_the_sector():
    battle = to_turn_1(after(war_start(), PickSector("mill")))
    battle = after(battle, OfferDraw(), EndPhase(), EndPhase(), OfferDraw())
    assert (battle.to_act, battle.phase) == (EMPIRE, Phase.SECTOR)
    assert not any(battle.war.held_by(side) for side in Side)
    assert why(battle, OfferDraw()) is Why.WRONG_PHASE


def test_resigning_gives_up_the_whole_war_at_any_point():
    for battle in (war_start(), to_turn_1(war_start())):
        assert after(battle, Resign()).result == Ended(EMPIRE, Ending.RESIGNED)


def test_nobody_withdraws_from_the_last_battle():
    last = to_turn_1(won_by(won_by(war_start(), STEEL, "mill"), EMPIRE, "wood"))
    assert why(last, Withdraw()) is Why.NOWHERE_TO_WITHDRAW


def test_supply_a_whole_front_the_first_move_and_a_vehicle_count_in_the_last_battle_alone():
    battle = won_by(war_start(), EMPIRE, "mill")
    assert army_of(after(battle, PickSector("ford")), EMPIRE, Muster())[0].points == 70
    battle = after(won_by(battle, EMPIRE, "ford"), PickSector("last"))
    assert battle.to_act is battle.scenario.first is EMPIRE
    assert [army_of(battle, side, Muster())[0].points for side in (STEEL, EMPIRE)] == [70, 97]
    (gift,) = (one for one in battle.war.roster(EMPIRE) if one.origin is Origin.PRIZE)
    assert (gift.type.id, price(battle.war, gift)) == ("amolo-doll", 0)
    assert gift.id in to_turn_1(battle).units


@pytest.mark.parametrize(("revision", "refused"), [(3, False), (2, True)])
def test_a_prize_comes_on_top_of_the_limit_of_its_type(revision, refused):
    battle = after(war_start(), PickSector("mill")).but(revision=revision)
    gun = battle.rules.types["goblin"]
    own, won, third = (Fighter(f"steel-{n}", STEEL, gun, {}) for n in (1, 2, 3))
    battle = battle.but(war=battle.war.with_fighters(own, replace(won, origin=Origin.PRIZE), third))
    assert bool(why(battle, Muster((own.id, won.id)))) is refused
    assert why(battle, Muster((own.id, third.id)))


def test_a_skill_that_another_outdoes_is_not_shown():
    war = Battle.start(load_mission("three-fronts")).war
    kind, runner = war.campaign.ruleset.types["steel-medic"], war.campaign.skills["runner"]
    medic = Fighter("steel-1", STEEL, kind, {}, merit=4, skills=(runner,))
    assert [skill.id for skill in skills_on_offer(war, medic)] == ["lucky", "marksman"]
    assert [skill.id for skill in skills_to_choose(war, medic)] == ["lucky"]
    assert len(skills_to_choose(war, replace(medic, skills=()))) == 2


def test_reinforcements_come_in_at_the_back_of_the_zone_in_their_turn():
    battle = to_turn_1(won_by(won_by(war_start(), STEEL, "wood"), STEEL, "mill"))
    assert "steel-relief-1" not in battle.units
    sniper = after(battle, *[EndPhase()] * 4).units["steel-relief-1"]
    assert (sniper.type.id, sniper.at.x) == ("steel-sniper", 0)


@pytest.mark.parametrize(
    ("second", "result"),
    [(STEEL, Ended(STEEL, Ending.SECTORS)), (EMPIRE, Ended(None, Ending.AGREED))],
)
def test_a_drawn_last_battle_goes_to_the_side_with_more_sectors(second, result):
    battle = to_turn_1(won_by(won_by(war_start(), STEEL, "mill"), second, "wood"))
    assert after(battle, OfferDraw(), EndPhase(), EndPhase(), OfferDraw()).result == result


def test_a_rank_takes_merit_gives_a_skill_and_raises_the_price():
    order = Muster(("steel-1",), skills={"steel-1": ("grenadier",)})
    assert why(with_roster(GUNNER, merit=1), order) is Why.NO_SUCH_SKILL
    battle = with_roster(GUNNER, merit=2)
    assert why(battle, replace(order, skills={"steel-1": ("runner",)})) is Why.NO_SUCH_SKILL
    battle = to_turn_1(after(battle, order))
    assert battle.units["steel-1"].ammo == {"frag-grenade": 3, "at-grenade": 1}
    assert price(battle.war, battle.war.fighters["steel-1"]) == 16 + 2


def test_two_ranks_can_be_taken_at_once_and_no_third():
    battle, both = with_roster(GUNNER, merit=99), ("marksman", "runner")
    assert why(battle, Muster(("steel-1",), skills={"steel-1": both})) is None
    assert why(battle, Muster(("steel-1",), skills={"steel-1": (*both, "lucky")}))


@pytest.mark.parametrize(
    ("kind", "offered"),
    [
        ("steel-smg-gunner", ["marksman", "grenadier"]),
        ("steel-flamer", ["runner", "lucky"]),
        ("deshem-nal", ["marksman", "runner"]),
    ],
)
def test_only_skills_that_help_are_offered(kind, offered):
    war = with_roster(Recruit(kind), merit=2).war
    assert [skill.id for skill in skills_on_offer(war, war.fighters["steel-1"])] == offered


def test_the_budget_counts_ranks_and_kept_vehicles_at_their_own_prices():
    battle = with_roster(Recruit("deshem-nal"), GUNNER, merit=2)
    order = Muster(("steel-1", "steel-2"), (Recruit(GUNNER.type), Recruit("steel-medic")))
    allowance, army = army_of(battle, STEEL, order)
    assert (allowance.cost(army), why(battle, order)) == (24 + 16 + 16 + 13, None)
    assert why(battle, replace(order, skills={"steel-2": ("marksman",)})) is Why.ILLEGAL_ARMY


@pytest.mark.parametrize(
    ("order", "refused"),
    [
        (Muster(), Why.ILLEGAL_ARMY),
        (Muster(recruits=(Recruit("dakhsa"),)), Why.ILLEGAL_ARMY),
        (Muster(recruits=(Recruit("dragon"),)), Why.ILLEGAL_ARMY),
        (Muster(("steel-1",), (Recruit("steel-medic"),) * 2), Why.ILLEGAL_ARMY),
        (Muster(("steel-1", "steel-1")), Why.NOT_FIT),
        (Muster(("empire-1",)), Why.NOT_ON_ROSTER),
        (Muster(("steel-1",), names={"empire-1": {"en": "Fool"}}), Why.NOT_ON_ROSTER),
        (Muster(("steel-1",), skills={"empire-1": ()}), Why.NOT_ON_ROSTER),
        *(
            (Muster(("steel-1",), names={"steel-1": {"en": name}}), Why.BAD_FIGHTER_NAME)
            for name in ("", " ", "x" * 17, "a\x1b[2J", "a\nb", "a\u202eb")
        ),
        (Muster(recruits=(Recruit(GUNNER.type, {"\x1b": "a"}),)), Why.BAD_FIGHTER_NAME),
        (Muster(recruits=(Recruit(GUNNER.type, {"": "Bob"}),)), Why.BAD_FIGHTER_NAME),
        (Muster(recruits=(Recruit(GUNNER.type, {"ru": "ZELL"}),)), Why.NAME_TAKEN),
        (Muster(recruits=(Recruit(GUNNER.type, {"en": "Bob"}),) * 2), Why.NAME_TAKEN),
    ],
)
def test_a_wrong_muster_is_refused(order, refused):
    assert why(with_roster(GUNNER), order) is refused


def test_a_man_is_renamed_and_keeps_his_id_and_record():
    battle = after(with_roster(GUNNER), Muster(("steel-1",), names={"steel-1": {"en": "Пётр"}}))
    assert to_turn_1(battle).units["steel-1"].name == {"en": "Пётр"}
    assert list(battle.war.fighters["steel-1"].record) == [1]


def test_names_never_repeat_even_when_the_list_runs_out():
    battle = with_roster(GUNNER)
    names, kind = Namer(battle.war, STEEL, Random(1)), battle.rules.types[GUNNER.type]
    drawn = ["Zell", *(names.next(kind)["en"] for _ in range(200))]
    assert len(set(drawn)) == len(drawn)


def test_a_campaigns_house_rules_hold_in_each_sector():
    campaign = with_house_rules(war_start().scenario, ["cover"])
    for battle in (Battle.start(campaign), war_start(campaign.source)):
        assert to_turn_1(battle).scenario.house_rules == ("cover",)
