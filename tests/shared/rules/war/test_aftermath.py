"""What a battle of a campaign leaves behind."""

from random import Random

import pytest
from msgspec.structs import replace

from firephase import (
    Attack,
    BailOut,
    Cell,
    EndPhase,
    Move,
    Muster,
    PickSector,
    Recruit,
    Side,
    Why,
    Withdraw,
    default_order,
    fold,
    rolled_by,
    why_not,
)
from firephase.rules.aftermath import aftermath_of, carried_on
from firephase.rules.model.events import (
    Attacked,
    Ended,
    Ending,
    Fate,
    Harmed,
    Origin,
    TreatmentEnded,
    VehicleTaken,
)
from firephase.rules.resolution import Resolution
from firephase.rules.setup.muster import price
from firephase.words.campaigns import fate_words
from firephase.words.chronicle import chronicle
from tests.support.wars import RAID, after, to_turn_1, war_start

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE
LOST, WITHDREW = Ended(EMPIRE, Ending.POINTS), Ended(EMPIRE, Ending.WITHDREW)
WON, DRAWN = Ended(STEEL, Ending.POINTS), Ended(None, Ending.TIE)
# The Empire's one rifleman stands at H3, with the wall at F3 and G3 between him and A3 to E3.
HIDDEN, ALSO_HIDDEN, EXPOSED = Cell(4, 2), Cell(3, 2), Cell(11, 2)
FAR, FOX, CREW = Cell(0, 2), {"en": "Fox"}, "steel-1-crew"
TAKEN = VehicleTaken("thief", "steel-1")


def field(*types, sector="mill", text=RAID):
    battle = after(
        war_start(text.replace("points = 70", "points = 120")),
        PickSector(sector),
        Muster(recruits=tuple(map(Recruit, types))),
    )
    battle = after(battle, default_order(battle), Muster(recruits=(Recruit("empire-rifleman"),)))
    no_grenades = {"frag-grenade": 0, "at-grenade": 0}
    battle = changed(to_turn_1(battle), "empire-1", at=Cell(7, 2), ammo=no_grenades)
    for n in range(len(types)):
        battle = changed(battle, f"steel-{n + 1}", at=Cell(HIDDEN.x - n, 2))
    return battle


def changed(battle, unit, **changes):
    return battle.with_units(battle.units[unit].but(**changes))


def reports(battle, ended):
    return {report.unit: report for report in aftermath_of(battle, ended).reports()}


@pytest.mark.parametrize(
    ("wounds", "at", "ended", "fate"),
    [
        (0, EXPOSED, WON, Fate.UNHURT),
        (1, EXPOSED, WON, Fate.WOUNDED),
        (2, EXPOSED, WON, Fate.SAVED),
        (3, HIDDEN, WON, Fate.KILLED),
        (2, EXPOSED, DRAWN, Fate.SAVED),
        (0, HIDDEN, LOST, Fate.UNHURT),
        (2, HIDDEN, LOST, Fate.LEFT),
        (2, HIDDEN, WITHDREW, Fate.SAVED),
        (1, HIDDEN, WITHDREW, Fate.WOUNDED),
        (0, EXPOSED, WITHDREW, Fate.WOUNDED),
        (1, EXPOSED, WITHDREW, Fate.LEFT),
        (2, EXPOSED, WITHDREW, Fate.LEFT),
    ],
)
def test_a_soldiers_fate(wounds, at, ended, fate):
    battle = changed(field("steel-smg-gunner"), "steel-1", damage=wounds, at=at)
    assert reports(battle, ended)["steel-1"].fate is fate


@pytest.mark.parametrize(("medics_wounds", "saved"), [(1, 1), (2, 0)])
def test_a_medic_on_his_feet_brings_one_man_out(medics_wounds, saved):
    battle = field("steel-smg-gunner", "steel-smg-gunner", "steel-medic")
    for unit, wounds in (("steel-1", 2), ("steel-2", 2), ("steel-3", medics_wounds)):
        battle = changed(battle, unit, damage=wounds)
    told = reports(battle, LOST)
    assert [r.medic for r in told.values() if r.fate is Fate.SAVED] == ["steel-3"] * saved
    assert told["steel-3"].cures == saved


def test_the_wounded_miss_one_battle_and_the_dead_are_gone():
    battle = changed(field(*["steel-smg-gunner"] * 3), "steel-1", damage=1)
    battle = after(changed(battle, "steel-2", damage=3), Withdraw(), PickSector("ford"))
    refusals = [why_not(battle, STEEL, Muster((f"steel-{n}",))) for n in (1, 2, 3)]
    assert [r and r.why for r in refusals] == [Why.NOT_FIT, Why.NOT_ON_ROSTER, None]
    battle = after(to_turn_1(battle), Withdraw())
    assert battle.war.is_fit(battle.war.fighters["steel-1"])


@pytest.mark.parametrize(
    ("state", "ended", "fate"),
    [
        ({}, LOST, Fate.UNHURT),
        ({"damage": 1}, LOST, Fate.DAMAGED),
        ({"damage": 2}, LOST, Fate.CAPTURED),
        ({"damage": 2}, WON, Fate.DAMAGED),
        ({"damage": 2}, DRAWN, Fate.DAMAGED),
        ({"damage": 9, "crewed": False}, WON, Fate.DESTROYED),
    ],
)
def test_a_vehicle_goes_with_its_crew_if_it_can_drive_and_else_to_the_winner(state, ended, fate):
    battle = changed(field("khshal"), "steel-1", **state)
    assert reports(battle, ended)["steel-1"].fate is fate
    taken = [new.unit_type for new in aftermath_of(battle, ended).joining(EMPIRE)]
    assert taken == ["khshal"] * (fate is Fate.CAPTURED)


def on_foot(*types, sector="mill", **state):
    """Fox, of merit 3, has got out of his tank, which is `steel-1`."""
    battle = field("khshal", *types, sector=sector)
    fox = replace(battle.war.fighters["steel-1"], name=FOX, merit=3)
    battle = changed(battle.but(war=battle.war.with_fighters(fox)), "steel-1", name=FOX)
    return changed(after(battle, BailOut("steel-1", Cell(4, 1))), CREW, **{"at": FAR} | state)


def ended_so(battle, ended):
    resolution = Resolution(battle, ())
    resolution.emit(ended)
    return carried_on(resolution).battle


@pytest.mark.parametrize(
    ("state", "wrecked", "ended", "fate", "kind"),
    [
        ({}, False, WON, Fate.UNHURT, "khshal"),
        ({}, False, DRAWN, Fate.UNHURT, "khshal"),
        ({"damage": 1}, False, WON, Fate.WOUNDED, "khshal"),
        ({}, False, WITHDREW, Fate.UNHURT, "steel-crew"),
        ({"damage": 2}, True, WON, Fate.SAVED, "steel-crew"),
        ({"damage": 2}, True, WITHDREW, Fate.SAVED, "steel-crew"),
        ({"damage": 2}, True, LOST, Fate.LEFT, "khshal"),
        ({"damage": 3}, False, WON, Fate.KILLED, "khshal"),
    ],
)
def test_a_crew_on_foot_has_a_soldiers_fate_and_stays_itself(state, wrecked, ended, fate, kind):
    war = ended_so(changed(on_foot(**state), "steel-1", damage=3 * wrecked), ended).war
    fox = war.fighters["steel-1"]
    assert (fox.record[1].fate, fox.type.id, fox.name) == (fate, kind, FOX)
    assert fox.merit >= 3
    assert war.is_fit(fox) == (fate is Fate.UNHURT)
    assert [one for side in Side for one in war.roster(side) if one.name == FOX] == [fox] * (
        not fate.is_final
    )


def test_a_medic_brings_out_a_crew():
    told = reports(on_foot("steel-medic", damage=2), LOST)["steel-1"]
    assert (told.fate, told.medic) == (Fate.SAVED, "steel-2")


def test_merit_dies_with_a_crew_and_its_tank_gets_another():
    battle = changed(field("khshal"), "steel-1", crewed=False, damage=1, name=FOX)
    war = ended_so(battle, WON).war
    (tank,) = war.roster(STEEL)
    assert war.fighters["steel-1"].record[1].fate is Fate.KILLED
    assert (tank.origin, tank.type.id, tank.merit, tank.name) == (Origin.SALVAGE, "khshal", 0, {})


@pytest.mark.parametrize(("namesake", "name"), [("Wolf", FOX), ("FOX", {})])
def test_a_captured_tank_keeps_a_name_that_nobody_has_and_is_repaired_first(namesake, name):
    battle = field("khshal")
    rifleman = replace(battle.war.fighters["empire-1"], name={"en": namesake})
    battle = battle.but(
        war=battle.war.with_fighters(rifleman),
        deployed=tuple(unit.but(name=FOX) for unit in battle.deployed),
    )
    battle = ended_so(changed(battle, "steel-1", damage=2), LOST)
    _rifleman, tank = battle.war.roster(EMPIRE)
    assert (tank.name, battle.war.is_fit(tank)) == (name, False)
    assert after(to_turn_1(battle), Withdraw()).war.is_fit(tank)


def test_a_captured_tank_fights_for_its_captor_and_its_crew_for_their_own_side():
    battle = after(on_foot(), Withdraw())
    _rifleman, tank = battle.war.roster(EMPIRE)
    battle = after(battle, PickSector("ford"), Muster(("steel-1",)))
    battle = to_turn_1(after(battle, default_order(battle), Muster((tank.id,))))
    assert [(u.type.id, u.side) for u in battle.units.values()] == [
        ("steel-crew", STEEL),
        ("khshal", EMPIRE),
    ]


def test_a_crew_with_no_vehicle_is_given_one_that_its_side_has_won():
    war = ended_so(field("steel-crew", sector="wood"), WON).war
    assert [(one.id, one.type.id) for one in war.roster(STEEL)] == [("steel-1", "khshal")]
    assert "has a new vehicle: Khshal tank." in chronicle(war)[0]


def test_a_name_and_skills_go_with_the_crew():
    battle = field("khshal")
    aim = (battle.war.campaign.skills["marksman"],)
    battle = changed(battle, "steel-1", name=FOX, skills=aim)
    out = after(battle, BailOut("steel-1", Cell(4, 1)))
    assert (out.units[CREW].name, out.units[CREW].skills) == (FOX, aim)
    assert after(out, Move(CREW, HIDDEN)).units["steel-1"].skills == aim
    thief = out.units[CREW].but(id="thief", name={"en": "Wolf"}, skills=())
    taken = fold(changed(battle, "steel-1", crewed=False).with_units(thief), [TAKEN])
    assert (taken.units["steel-1"].name, taken.units["steel-1"].skills) == (thief.name, ())


@pytest.mark.parametrize("back_in", [False, True])
def test_a_crews_kill_is_its_own_on_foot_or_back_in_its_tank(back_in):
    battle = on_foot()
    battle = fold(battle, [VehicleTaken(CREW, "steel-1")] * back_in)
    unit, weapon = ("steel-1", "universal") if back_in else (CREW, "pistol")
    shot = Attacked(unit, weapon, Cell(7, 2), ("empire-1",))
    told = reports(fold(battle, [shot, Harmed("empire-1", 3, "dead")]), WON)
    assert (told["steel-1"].kills, told["steel-1"].merit, told["empire-1"].by) == (1, 2, "steel-1")


def test_a_man_who_is_treated_twice_earns_his_medic_one_merit():
    battle = changed(field("steel-smg-gunner", "steel-medic"), "steel-1", damage=2)
    battle = fold(battle, [TreatmentEnded("steel-2", "steel-1", healed=True)] * 2)
    assert reports(battle, WITHDREW)["steel-2"].merit == 1


def test_where_the_wounded_fight_one_costs_less_and_keeps_his_wound_until_he_rests():
    battle = field(*["steel-smg-gunner"] * 3, text=f"wounded_cost = 50\n{RAID}")
    for unit, wounds in (("steel-1", 1), ("steel-2", 1), ("steel-3", 2)):
        battle = changed(battle, unit, damage=wounds)
    battle = after(ended_so(battle, DRAWN), PickSector("ford"))
    man = battle.war.fighters["steel-1"]
    assert price(battle.war, man) == (man.type.cost + 1) // 2
    assert why_not(battle, STEEL, Muster(("steel-3",))).why is Why.NOT_FIT
    battle = to_turn_1(after(battle, Muster(("steel-1",))))
    assert battle.units["steel-1"].damage == 1
    war = ended_so(battle, DRAWN).war
    assert [war.fights_wounded(one) for one in war.roster(STEEL)] == [True, False, False]
    assert all(map(war.is_fit, war.roster(STEEL)))


def test_the_chronicle_counts_the_captured_by_type():
    battle = changed(field("khshal", sector="wood"), "steel-1", crewed=False)
    (story,) = chronicle(after(battle, Withdraw()).war)
    assert story.endswith("Captured by Empire: Khshal tank ×2.")


def test_an_abandoned_tank_on_the_map_goes_to_the_winner_and_in_a_draw_to_nobody():
    battle = field("steel-smg-gunner", sector="wood")
    for ended, gains in ((WON, [1, 0]), (LOST, [0, 1]), (DRAWN, [0, 0])):
        joining = aftermath_of(battle, ended).joining
        assert [len(list(joining(side))) for side in (STEEL, EMPIRE)] == gains


def test_a_kill_is_credited_to_the_man_who_made_it():
    battle = changed(field("steel-smg-gunner", "steel-smg-gunner"), "steel-2", at=EXPOSED)
    battle = after(changed(battle, "empire-1", damage=1), EndPhase())
    shot, dice = Attack("steel-2", "stub", ("empire-1",)), rolled_by(Random(1))
    while (over := after(battle, shot, dice=dice)).war.number == 1:
        pass
    told = {report.unit: report for report in over.war.fought[0].reports}
    assert [(told[man].kills, told[man].merit) for man in ("steel-1", "steel-2")] == [
        (0, 1),
        (1, 2),
    ]
    assert told["empire-1"].by == "steel-2"


def test_the_chronicle_counts_the_unconscious_apart_from_the_lost():
    battle = changed(field("steel-smg-gunner", "steel-smg-gunner"), "steel-2", damage=2)
    (story,) = chronicle(after(battle, Withdraw()).war)
    assert "Lost for good: Steel 0, Empire 0. Out of action, but saved: Steel 1, Empire 0." in story


def test_a_killer_who_is_on_no_roster_is_named_by_his_type():
    battle = changed(field("steel-smg-gunner"), "empire-1", damage=1)
    guest = battle.units["steel-1"].but(id="guest", name={}, at=EXPOSED)
    battle = after(battle.with_units(guest), EndPhase())
    shot, dice = Attack("guest", "stub", ("empire-1",)), rolled_by(Random(1))
    while (
        not (war := after(battle, shot, dice=dice).war).fought
        or war.fighters["empire-1"].record[1].fate is not Fate.KILLED
    ):
        pass
    assert (
        fate_words(war, war.fighters["empire-1"].record[1])
        == "felled by an enemy Submachine gunner"
    )


def test_running_away_at_once_earns_nothing():
    battle = field("steel-smg-gunner")
    assert [reports(battle.but(turn=n), WITHDREW)["steel-1"].merit for n in (2, 3)] == [0, 1]
