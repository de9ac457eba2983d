"""What a battle of a campaign leaves behind."""

from random import Random

import pytest

from firephase import (
    Attack,
    BailOut,
    Cell,
    EndPhase,
    Muster,
    PickSector,
    Recruit,
    Side,
    Why,
    Withdraw,
    default_order,
    fold,
    resolve,
    rolled_by,
    why_not,
)
from firephase.bots import make_bot
from firephase.bots.base import next_order
from firephase.rules.aftermath import Aftermath, carried_on
from firephase.rules.model.events import Ended, Ending, Fate, Origin
from firephase.words.campaigns import fate_words
from firephase.words.chronicle import chronicle
from tests.support.wars import after, to_turn_1, war_start

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE
LOST, WITHDREW = Ended(EMPIRE, Ending.POINTS), Ended(EMPIRE, Ending.WITHDREW)
WON, DRAWN = Ended(STEEL, Ending.POINTS), Ended(None, Ending.TIE)
# The Empire's one rifleman stands at H3, with the wall at F3 and G3 between him and A3 to E3.
HIDDEN, ALSO_HIDDEN, EXPOSED = Cell(4, 2), Cell(3, 2), Cell(11, 2)


def field(*types, sector="mill"):
    battle = after(war_start(), PickSector(sector), Muster(recruits=tuple(map(Recruit, types))))
    battle = after(battle, default_order(battle), Muster(recruits=(Recruit("empire-rifleman"),)))
    no_grenades = {"frag-grenade": 0, "at-grenade": 0}
    battle = changed(to_turn_1(battle), "empire-1", at=Cell(7, 2), ammo=no_grenades)
    for n in range(len(types)):
        battle = changed(battle, f"steel-{n + 1}", at=Cell(HIDDEN.x - n, 2))
    return battle


def changed(battle, unit, **changes):
    return battle.with_units(battle.units[unit].but(**changes))


def reports(battle, ended):
    return {report.unit: report for report in Aftermath(battle, ended).reports()}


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
        ({"damage": 1}, LOST, Fate.WOUNDED),
        ({"damage": 2}, LOST, Fate.CAPTURED),
        ({"crewed": False}, WITHDREW, Fate.CAPTURED),
        ({"crewed": False}, WON, Fate.WOUNDED),
        ({"crewed": False}, DRAWN, Fate.WOUNDED),
        ({"side": EMPIRE}, WON, Fate.CAPTURED),
        ({"side": EMPIRE, "damage": 2}, WON, Fate.WOUNDED),
        ({"damage": 9}, WON, Fate.KILLED),
    ],
)
def test_a_vehicle_goes_with_its_crew_if_it_can_drive_and_else_to_the_winner(state, ended, fate):
    battle = changed(field("khshal"), "steel-1", **state)
    assert reports(battle, ended)["steel-1"].fate is fate
    taken = [new.unit_type for new in Aftermath(battle, ended).joining(EMPIRE)]
    assert taken == ["khshal"] * (fate is Fate.CAPTURED)


def test_a_captured_tank_fights_for_its_captor_and_its_crew_for_their_own_side():
    battle = after(field("khshal"), BailOut("steel-1", ALSO_HIDDEN), Withdraw())
    (crew,), (_rifleman, tank) = battle.war.roster(STEEL), battle.war.roster(EMPIRE)
    assert (crew.origin, crew.type.id, tank.origin) == (Origin.CREW, "steel-crew", Origin.CAPTURE)
    battle = after(battle, PickSector("ford"), Muster((crew.id,)))
    battle = to_turn_1(after(battle, default_order(battle), Muster((tank.id,))))
    assert (battle.units[tank.id].type.id, battle.units[tank.id].side) == ("khshal", EMPIRE)


def test_the_chronicle_counts_the_captured_by_type():
    battle = changed(field("khshal", sector="wood"), "steel-1", crewed=False)
    (story,) = chronicle(after(battle, Withdraw()).war)
    assert story.endswith("Captured by Empire: Khshal tank ×2.")


def test_an_abandoned_tank_on_the_map_goes_to_the_winner_and_in_a_draw_to_nobody():
    battle = field("steel-smg-gunner", sector="wood")
    for ended, gains in ((WON, [1, 0]), (LOST, [0, 1]), (DRAWN, [0, 0])):
        joining = Aftermath(battle, ended).joining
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
        == "killed by an enemy Submachine gunner"
    )


def test_running_away_at_once_earns_nothing():
    battle = field("steel-smg-gunner")
    assert [reports(battle.but(turn=n), WITHDREW)["steel-1"].merit for n in (2, 3)] == [0, 1]


@pytest.mark.parametrize("seed", range(12))
def test_any_war_ends_and_its_state_is_the_fold_of_its_events(seed):
    battle, dice = war_start(), rolled_by(Random(seed))
    bot = make_bot(("random", "regular")[seed % 2], seed)
    while side := battle.to_act:
        done = carried_on(resolve(battle, side, next_order(bot, battle, side), dice))
        assert fold(battle, done.events) == done.battle
        battle = done.battle
    assert len(battle.war.fought) == 3
    for fighter in battle.war.fighters.values():
        fates = [report.fate for report in fighter.record.values()]
        assert not any(fate.is_final for fate in fates[:-1])
        hurt = {n for n, report in fighter.record.items() if report.fate is not Fate.UNHURT}
        assert not {n + 1 for n in hurt} & fighter.record.keys()
