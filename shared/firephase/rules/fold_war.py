"""How each event changes a campaign. Nothing here judges, as in `fold`."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle
from typing import assert_never

from msgspec.structs import replace

from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import Sector
from firephase.rules.model.grid import Cell
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side, Unit, muster
from firephase.rules.model.war import Deeds, Fighter, Fought, War


def apply_to_war(battle: Battle, event: e.WarEvent) -> Battle:
    """Returns the state after an event that only a campaign has."""
    war = battle.war
    assert war
    match event:
        case e.SectorPicked(side, sector_id):
            sector = war.campaign.sector(sector_id)
            return Battle.start(battlefield(war, sector), battle.revision).but(
                phase=e.Phase.SECTOR,
                by_correspondence=battle.by_correspondence,
                war=war.but(sector=sector, picker=side),
            )
        case e.Enlisted():
            return battle.but(war=_enlisted(war, event))
        case e.Promoted(unit, skill):
            skills = (*war.fighters[unit].skills, war.campaign.skills[skill])
            return battle.but(war=war.with_fighters(replace(war.fighters[unit], skills=skills)))
        case e.Renamed(unit, name):
            return battle.but(war=war.with_fighters(replace(war.fighters[unit], name=name)))
        case e.Mustered(side, units):
            army = dict(Counter(war.fighters[unit].type.id for unit in units))
            fielded = war.but(fielded=war.fielded | {side: units})
            return battle.but(war=fielded, armies=battle.armies | {side: army})
        case e.SectorDecided():
            war = _decided(war, battle, event)
            return battle.but(war=war, choices=(), savepoints=(), draw_offer=None)
        case _:
            assert_never(event)


def with_deed(battle: Battle, war: War, event: e.Event) -> Battle:
    """Notes who strikes, heals or gets out in an event that is about to be applied."""
    deeds = war.deeds
    match event:
        case e.Attacked(unit) | e.RanOver(unit):
            deeds = deeds._replace(striker=battle.units[unit].driver or unit)
        case e.Harmed(unit) if deeds.striker and _has_a_life(battle, battle.units[unit]):
            striker, others = battle.units[deeds.striker], dict(deeds.blows)
            others.pop(unit, None)
            hostile = striker.side is not battle.units[unit].side
            deeds = deeds._replace(blows=others | {unit: striker.id} if hostile else others)
        case e.TreatmentEnded(medic, patient, healed=True) if medic != patient:
            deeds = deeds._replace(cures=(*deeds.cures, (medic, patient)))
        case e.BailedOut(vehicle, crew) if crew not in battle.units:
            deeds = deeds._replace(crews=deeds.crews | {crew: vehicle})
        case _:
            return battle
    return battle.but(war=war.but(deeds=deeds))


def _has_a_life(battle: Battle, unit: Unit) -> bool:
    """From revision 3, a vehicle with a driver has none of its own: the blow that counts is his."""
    return unit.active and not (unit.driver and battle.revision >= 3)


def battlefield(war: War, sector: Sector) -> Scenario:
    """Returns the sector's scenario as it is fought: the last one has the prizes in it."""
    scenario, house_rules = sector.scenario, war.campaign.house_rules
    if scenario.house_rules != house_rules:
        scenario = replace(scenario, house_rules=house_rules)
    if sector is not war.campaign.last:
        return scenario
    claims = {side: sum(prize.first_move for prize in war.prizes(side)) for side in Side}
    first = max((scenario.first, scenario.first.enemy), key=claims.__getitem__)
    relief = tuple(unit for side in Side for unit in _relief(war, scenario, side))
    return replace(scenario, first=first, units=scenario.units + relief)


def _relief(war: War, scenario: Scenario, side: Side) -> Iterator[Unit]:
    """Yields the reinforcements that the side has won. Those with no cell come a turn later."""
    late = [
        (k, p.arrives) for p in war.prizes(side) if p.arrives > 1 for k in p.units.get(side, ())
    ]
    cells, taken = cycle(_rear(scenario, side) if late else ()), set[tuple[Cell, int]]()
    for n, ((kind, due), cell) in enumerate(zip(late, cells, strict=False), 1):
        turn = next(turn for turn in count(due) if (cell, turn) not in taken)
        taken.add((cell, turn))
        if turn <= scenario.turns:
            yield muster(scenario.ruleset, f"{side}-relief-{n}", kind.id, side, cell).but(
                arrives=turn
            )


def _rear(scenario: Scenario, side: Side) -> list[Cell]:
    """Lists the zone's free cells from the back, with those that a vehicle can use first."""
    assert scenario.deployment
    zones, terrain = scenario.deployment.zones, scenario.map.terrain
    movement = scenario.ruleset.movement
    x, y = (round(sum(axis) / len(axis)) for axis in zip(*zones[side.enemy], strict=True))

    def order(cell: Cell) -> tuple[bool, int, Cell]:
        return terrain[cell] not in movement.vehicle, -((cell.x - x) ** 2 + (cell.y - y) ** 2), cell

    free = zones[side] - {unit.at for unit in scenario.units}
    return sorted((cell for cell in free if terrain[cell] in movement.soldier), key=order)


def _enlisted(war: War, event: e.Enlisted) -> War:
    kind = war.campaign.ruleset.types[event.unit_type]
    new = Fighter(event.unit, event.side, kind, event.name, event.origin, event.merit)
    new = replace(new, misses=war.number) if event.damaged else new
    war = war.with_fighters(new)
    if war.sector:
        return war
    *earlier, last = war.fought
    return war.but(fought=(*earlier, last._replace(joined=(*last.joined, new))))


def _decided(war: War, battle: Battle, event: e.SectorDecided) -> War:
    assert war.sector
    points, reports = {side: battle.points(side) for side in Side}, event.reports
    if battle.revision < 3:
        reports = tuple(_in_todays_terms(war, report) for report in reports)
    fought = Fought(war.sector, event.winner, event.ending, battle.turn, points, reports)
    strikers = {report.by for report in reports} - war.fighters.keys()
    fought = fought._replace(strangers=tuple(u for u in battle.units.values() if u.id in strikers))
    served = (
        replace(
            fighter := war.fighters[report.unit],
            type=battle.rules.types[report.becomes or fighter.type.id],
            merit=fighter.merit + report.merit,
            record=fighter.record | {war.number: report},
        )
        for report in reports
    )
    return war.with_fighters(*served).but(
        fought=(*war.fought, fought), sector=None, fielded={}, deeds=Deeds()
    )


def _in_todays_terms(war: War, report: e.Report) -> e.Report:
    """Before revision 3, a vehicle was reported as wounded or killed."""
    terms = {e.Fate.WOUNDED: e.Fate.DAMAGED, e.Fate.KILLED: e.Fate.DESTROYED}
    of_a_vehicle = war.fighters[report.unit].type.is_vehicle and report.fate in terms
    return replace(report, fate=terms[report.fate]) if of_a_vehicle else report
