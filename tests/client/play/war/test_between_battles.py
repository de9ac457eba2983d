"""What is told of a battle's end, and what the controller forgets as the map changes."""

from msgspec.structs import replace

from firephase import Cell, Resign, Side
from firephase.protocol.listings import progress_of
from firephase.rules.legal import default_order
from firephase.rules.model.events import Fate, Origin, Phase, Promoted, Report
from firephase.rules.model.orders import PickSector, Withdraw
from firephase.rules.setup.proposals import proposing
from firephase.words.chronicle import chronicle
from firephase_client.play.confirming import confirmation
from firephase_client.play.mustering import Mustering
from firephase_client.play.recap import turn_starts
from firephase_client.play.viewer import Moment
from firephase_client.play.war import battle_number, debriefs_owed, parting_words
from firephase_client.ui.war.debrief import debrief
from tests.support.logs import begun, give
from tests.support.playing import answered, controlling
from tests.support.wars import RAID, to_turn_1, war_log, war_start, whole_war

WIDE_MILL = RAID.replace("............\n", "." * 30 + "\n", 2).replace(
    ".....##.....\n............\n............\n", ("." * 30 + "\n") * 12, 1
)


def test_a_debrief_has_each_fighter_once_however_long_ago_it_was():
    war = whole_war().battle.war
    for number, past in enumerate(war.fought, 1):
        told = [debrief(war, number, side) for side in Side]
        listed = [one.id for d in told for one, _ in d.lost + d.out + d.wounded + d.unhurt]
        assert sorted(listed) == sorted(report.unit for report in past.reports)


def test_whoever_is_promoted_at_a_muster_was_announced_in_a_debrief():
    log = whole_war()
    war = log.battle.war
    taken = {e.unit for entry in log.entries for e in entry.events if isinstance(e, Promoted)}
    told = {one.id for n in (1, 2, 3) for s in Side for one, _ in debrief(war, n, s).promoted}
    assert told
    assert told == taken


def test_a_debrief_is_owed_until_the_side_gives_an_order():
    log = war_log(until=lambda battle: battle.war.fought and battle.phase is Phase.MUSTER)
    picker = log.battle.war.picker
    assert debriefs_owed(log.entries, [picker]) == 0
    assert debriefs_owed(log.entries, [picker.enemy]) == 1
    assert debriefs_owed(log.entries, []) == 0
    assert debriefs_owed(log.entries[:5], [picker.enemy]) == 0


def test_the_clock_makes_the_muster_that_is_shown_and_each_war_has_its_own():
    battle = war_log(until=lambda battle: battle.phase is Phase.MUSTER).battle
    shown = Mustering(battle, battle.side, proposing(battle.war, battle.side)).order
    assert battle.war.seed
    assert shown == default_order(battle) != default_order(battle.but(war=battle.war.but(seed="")))


def test_a_war_that_is_over_is_in_its_last_battle():
    assert [battle_number(b) for b in (war_start(), whole_war().battle)] == [1, 3]


def test_a_war_resigned_between_battles_keeps_the_number_that_the_page_gives():
    log = war_log(until=lambda battle: battle.war.fought and battle.phase is Phase.SECTOR)
    give(log, Side.STEEL, Resign())
    assert battle_number(log.battle) == progress_of(log.battle).number == 2


def test_resigning_offers_a_withdrawal_only_where_there_can_be_one():
    battle = to_turn_1(war_start())
    asked = confirmation(battle, battle.side, Resign(), ())
    assert "whole war" in asked.heading
    assert asked.instead == Withdraw()
    assert not confirmation(battle, battle.side.enemy, Resign(), ()).instead


def test_a_single_battle_is_only_resigned():
    battle = begun().battle
    for order in (Resign(), Withdraw()):
        asked = confirmation(battle, battle.side, order, ())
        assert (asked.heading, asked.instead) == ("Resign?", None)


async def test_nothing_of_a_large_map_is_kept_on_a_small_one():
    async def give(order=None):
        controller.give(controller.battle.to_act, order or default_order(controller.battle))
        await answered(controller)

    async with controlling(WIDE_MILL) as controller:
        cursor = controller.cursor
        await give(PickSector("mill"))
        while controller.battle.preparing:
            await give()
        first = cursor.unit
        controller.stay()
        cursor.notes.march({first.id: Cell(29, 13)})
        cursor.point(Cell(29, 13))
        await give(Withdraw())
        controller.signals.clear()
        await give(PickSector("ford"))
        assert Moment.NEW_FIELD in controller.signals
        assert cursor.cell in controller.battle.map
        while controller.battle.preparing:
            await give()
        assert not (
            cursor.notes.marches or cursor.notes.stayers(controller.battle) or controller.recap
        )
        assert turn_starts(controller.entries, 3) == [len(controller.entries) - 1]


def test_a_chronicle_tells_of_rescues_and_captures():
    war = whole_war().battle.war
    past = war.fought[0]
    medic, man = (war.fighters[report.unit] for report in past.reports[:2])
    tank = replace(man, id="t", type=war.campaign.ruleset.types["khshal"], origin=Origin.CAPTURE)
    past = past._replace(reports=(Report(man.id, Fate.SAVED, medic=medic.id),), joined=(tank,))
    (story,) = chronicle(war.with_fighters(tank).but(fought=(past,)))
    assert f"{medic.name['en']} brought {man.name['en']} out." in story
    assert story.count("Khshal tank.") == 1


def test_on_the_last_turn_a_man_under_fire_is_told_what_a_defeat_would_do_to_him():
    battle = to_turn_1(war_start())
    side = battle.scenario.first.enemy
    man, foe = (next(u for u in battle.force(s) if not u.is_vehicle) for s in (side, side.enemy))
    man = man.but(at=Cell(6, 0))
    battle = battle.but(units={}, side=side).with_units(man, foe.but(at=Cell(4, 0)))
    battle = battle.but(war=battle.war.but(fielded={side: (man.id,), side.enemy: (foe.id,)}))
    last, hurt = battle.but(turn=battle.scenario.turns), man.but(damage=1)
    assert parting_words(last, man) == "Under fire. In a defeat: wounded."
    assert parting_words(last.with_units(hurt), hurt).endswith("left on the field.")
    assert not parting_words(battle, man)
    assert not parting_words(last.but(war=last.war.but(fielded={})), man)
    assert not parting_words(last.with_units(foe.but(damage=2)), man)
