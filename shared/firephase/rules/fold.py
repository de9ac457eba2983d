"""How each event changes the state. Nothing here judges: a stored log folds as it was ruled."""

from collections.abc import Iterable
from functools import reduce

from msgspec.structs import replace

from firephase.rules.fold_war import apply_to_war, with_deed
from firephase.rules.model import events as e
from firephase.rules.model.battle import (
    PHASES,
    Battle,
    Savepoint,
    Treatment,
    allows,
    bailing_out_costs_fire,
)
from firephase.rules.model.orders import Undo
from firephase.rules.model.roster import placed
from firephase.rules.model.ruleset import Mount
from firephase.rules.model.scenario import HouseRule
from firephase.rules.model.units import Unit, muster


def fold(battle: Battle, events: Iterable[e.Event]) -> Battle:
    """Returns the battle after these events."""
    return reduce(apply, events, battle)


def apply(battle: Battle, event: e.Event) -> Battle:
    """Returns the battle after one event."""
    if battle.war:
        battle = with_deed(battle, battle.war, event)
    units = battle.units
    match event:
        case e.Moved():
            return _moved(battle, event)
        case e.MoveUndone():
            *earlier, last = battle.savepoints
            return battle.but(units=last.units, treatments=last.treatments, savepoints=(*earlier,))
        case e.VehicleTaken(crew, vehicle):
            return _taken(battle, units[crew], units[vehicle])
        case e.RanOver(roll=roll):
            return battle.but(savepoints=()) if roll else battle
        case e.StoppedShort(vehicle):
            return battle.with_units(_halted(units[vehicle]))
        case e.Attacked():
            return battle.with_units(_attacked(units[event.unit], event)).but(savepoints=())
        case e.Shot():
            return battle
        case e.Harmed(unit, damage, crew_killed=crew_killed):
            hit = units[unit].but(damage=damage)
            return battle.with_units(hit.but(crewed=False, driver=None) if crew_killed else hit)
        case e.ChoiceAsked(choice):
            return battle.but(choices=(*battle.choices, choice))
        case e.SteppedAside(unit, to):
            return battle.with_units(units[unit].but(at=to)).but(choices=battle.choices[1:])
        case e.Stayed():
            return battle.but(choices=battle.choices[1:])
        case e.BailedOut():
            return _bailed_out(battle, event)
        case e.TreatmentBegun(medic, patient):
            treatments = (*battle.treatments, Treatment(units[medic], units[patient]))
            return battle.with_units(units[medic].but(attack_spent=True)).but(treatments=treatments)
        case e.TreatmentEnded(medic, patient, healed):
            others = tuple(other for other in battle.treatments if other.medic.id != medic)
            treated = units[patient].but(damage=units[patient].damage - healed)
            return battle.with_units(treated).but(treatments=others)
        case e.PhaseBegun():
            return _phase_begun(battle, event)
        case e.Arrived(unit, at):
            party = (u for u in battle.awaited.values() if unit in (u.id, u.inside))
            return battle.with_units(*(u.but(at=at) for u in party))
        case e.Scored():
            return battle.but(scored=(*battle.scored, event))
        case e.StandingOrderGiven(side, bail_out):
            rest = battle.bailing_out - {side}
            return battle.but(bailing_out=rest | {side} if bail_out else rest)
        case e.DrawOffered(side):
            return battle.but(draw_offer=side)
        case e.Ended():
            return battle.but(result=event, choices=(), savepoints=(), draw_offer=None)
        case e.ArmySealed():
            return battle.but(sealed=event)
        case e.ArmyChosen(side, army):
            return battle.but(armies=battle.armies | {side: army})
        case e.Deployed(side, placements):
            new = placed(battle, side, placements)
            return battle.with_units(*new).but(deployed=(*battle.deployed, *new))
        case _:
            return apply_to_war(battle, event)


def _moved(battle: Battle, event: e.Moved) -> Battle:
    unit, to = battle.units[event.unit], event.path[-1]
    units, ran = battle.units.copy(), unit.ran or event.ran
    units[unit.id] = replace(
        unit, at=to, facing=event.facing, spent=event.spent, inside=event.into, ran=ran
    )
    for rider in battle.aboard(unit) if unit.type.is_vehicle else ():
        units[rider.id] = rider.but(at=to, carried=True)
    return replace(battle, units=units, savepoints=() if event.final else _saved(battle, unit))


def _saved(battle: Battle, mover: Unit) -> tuple[Savepoint, ...]:
    return (*battle.savepoints, Savepoint(mover.id, battle.units, battle.treatments))


def _halted(unit: Unit) -> Unit:
    return unit.but(spent=max(unit.spent, unit.allowance))


def _taken(battle: Battle, crew: Unit, vehicle: Unit) -> Battle:
    ran = crew.ran and battle.revision >= 2  # A6: he has lost the vehicle's attack too
    if battle.revision >= 3:  # V3: a name and skills are the crew's
        vehicle = vehicle.but(name=crew.name or vehicle.name, skills=crew.skills)
    return battle.with_units(
        _halted(vehicle.but(side=crew.side, crewed=True, driver=crew.id, ran=ran, on_watch=False))
    )


def _attacked(unit: Unit, event: e.Attacked) -> Unit:
    weapon = event.weapon
    if weapon in unit.ammo:
        unit = unit.but(ammo=unit.ammo | {weapon: unit.ammo[weapon] - 1})
    if unit.type.weapons[weapon] is Mount.TURRET and unit.turret is None:
        unit = unit.but(turret=unit.at.to(event.aim))
    return unit.but(fired=unit.fired | {weapon}, attack_spent=not unit.is_vehicle, on_watch=False)


def own_crew(battle: Battle, vehicle: Unit, crew_id: str, crew_type: str) -> Unit:
    """V3: makes a soldier of the crew that came with the vehicle, and has its name and skills."""
    crew = muster(battle.rules, crew_id, crew_type, vehicle.side, vehicle.at)
    return crew.but(name=vehicle.name).taught(*vehicle.skills) if battle.revision >= 3 else crew


def _bailed_out(battle: Battle, event: e.BailedOut) -> Battle:
    vehicle = battle.units[event.unit]
    crew = battle.units.get(event.crew) or own_crew(battle, vehicle, event.crew, event.crew_type)
    vehicle = vehicle.but(skills=()) if battle.revision >= 3 else vehicle
    # The crew has one turn, not one inside and another outside.
    crew = crew.but(at=event.to, inside=None, attack_spent=bool(vehicle.fired))
    crew = _halted(crew) if vehicle.spent else crew
    if bailing_out_costs_fire(battle, vehicle):
        vehicle = vehicle.but(abandoned_by=vehicle.abandoned_by | {vehicle.side})
    own_move = vehicle.side is battle.side and allows(battle.phase, Undo)
    return battle.with_units(crew, vehicle.but(crewed=False, driver=None)).but(
        choices=battle.choices[1:], savepoints=_saved(battle, vehicle) if own_move else ()
    )


def would_watch(battle: Battle, unit: Unit) -> bool:
    """H2: a unit goes on watch as its turn ends, if it has not moved or attacked."""
    taken = unit.driver is not None and battle.units[unit.driver].spent > 0
    idle = not (unit.spent or unit.fired or unit.attack_spent or taken)
    return idle and unit.side is battle.side and unit.active and unit.on_map


def _phase_begun(battle: Battle, event: e.PhaseBegun) -> Battle:
    if PHASES[event.phase].opens_turn:
        if HouseRule.OVERWATCH in battle.scenario.house_rules and not battle.preparing:
            battle = battle.with_units(
                *(unit.but(on_watch=would_watch(battle, unit)) for unit in battle.units.values())
            )
        # A draw offer stands until the side that got it has played a turn without accepting.
        offer = battle.draw_offer if battle.draw_offer is not event.side else None
        battle = battle.rested_for(event.side).but(draw_offer=offer)
    return battle.but(turn=event.turn, side=event.side, phase=event.phase, savepoints=())
