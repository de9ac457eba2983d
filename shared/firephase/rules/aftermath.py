"""C4 and C6: what a battle of a campaign leaves behind, and whether the war goes on.

`resolve` stops at the end of a battle, so that forecasts and bots need know nothing of wars.
Whoever keeps the log, or plays a whole war, passes each resolution through `carried_on`.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import product

from firephase.rules.combat.targeting import attacks_on
from firephase.rules.combat.weapons import attackers
from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import CRIPPLING_DAMAGE, Side, Unit
from firephase.rules.model.war import Fighter, War
from firephase.rules.resolution import Resolution
from firephase.rules.setup.muster import spellings
from firephase.rules.setup.sectors import war_of

TURNS_FOR_MERIT = 3  # a beaten side earns nothing by coming through a shorter battle

GIVING_UP = e.Ending.RESIGNED, e.Ending.ABANDONED  # These end the whole war.


def carried_on(resolution: Resolution) -> Resolution:
    """If the order has ended a campaign's battle, settles the rosters, and begins the next."""
    battle = resolution.battle
    if not (battle.war and (ended := battle.result)) or battle.preparing:
        return resolution
    resolution.events.remove(ended)
    resolution.battle = battle.but(result=None)
    aftermath = aftermath_of(battle, ended)
    resolution.emit(e.SectorDecided(ended.winner, ended.ending, aftermath.reports()))
    if ended.ending in GIVING_UP or battle.war.at_last_battle:
        resolution.emit(ended if ended.winner else _by_sectors(battle.war, ended))
        return resolution
    for side in Side:
        for event in aftermath.joining(side):
            resolution.emit(event)
    picker = (ended.winner or battle.war.picker).enemy
    resolution.emit(e.PhaseBegun(0, picker, e.Phase.SECTOR))
    return resolution


def _by_sectors(war: War, drawn: e.Ended) -> e.Ended:
    """Ends a war whose last battle is drawn, in favour of the side with more sectors."""
    steel, empire = (len(war.held_by(side)) for side in (Side.STEEL, Side.EMPIRE))
    if steel == empire:
        return drawn
    return e.Ended(Side.STEEL if steel > empire else Side.EMPIRE, e.Ending.SECTORS)


def under_fire(battle: Battle, unit: Unit) -> bool:
    """Tells whether an enemy could attack the unit from where he stands, in a turn of his own.

    Before revision 3 he had to be able to aim at it: a grenade round a corner did not count.
    """
    ready = battle.rested_for(unit.side.enemy)
    foes = attackers(ready, unit)
    if battle.revision < 3:
        return any(any(attacks_on(ready, foe, [unit])) for foe in foes)
    return bool(foes)


def aftermath_of(battle: Battle, ended: e.Ended) -> "Aftermath":
    """Works out what would become of everyone if the battle `ended` so, as it stands."""
    return (Aftermath if battle.revision >= 3 else _EarlierAftermath)(battle, ended)


class Aftermath:
    """The fates of one battle's fighters, and who keeps its vehicles.

    A crew goes by the id of the vehicle that it came in. Once it has got out, its *body* is a
    soldier with another id, who may be driving any vehicle.
    """

    def __init__(self, battle: Battle, ended: e.Ended) -> None:
        self._battle, self._ended, self._war = battle, ended, war_of(battle)
        self._beaten, self._units = ended.winner and ended.winner.enemy, battle.units
        self._fighters = [self._war.fighters[u] for s in Side for u in self._war.fielded[s]]
        # A crew is not among the units if its bailing out was taken back.
        self._crews = {c: v for c, v in self._war.deeds.crews.items() if c in battle.units}
        soldiers = [u for u in battle.units.values() if not (u.is_vehicle or u.lost)]
        self._exposed = {u.id for u in soldiers if u.side is self._beaten and under_fire(battle, u)}
        down = [self._who(unit.id) for unit in soldiers if self._needs_a_medic(unit)]
        down = [unit for unit in down if unit in self._war.fighters]
        down.sort(key=lambda unit: -self._war.fighters[unit].merit)
        medics = (u for u in soldiers if u.side is self._beaten and u.has(Trait.MEDIC))
        able = (medic.id for medic in medics if self._wounds(medic) < CRIPPLING_DAMAGE)
        self._medics = dict(zip(down, able, strict=False))

    def reports(self) -> tuple[e.Report, ...]:
        """Returns a report on each fighter who was mustered."""
        felled = {
            self._who(unit): self._who(by)
            for unit, by in self._war.deeds.blows.items()
            if self._is_felled(self._units[unit])
        }
        kills, cures = Counter(felled.values()), Counter(medic for medic, _man in self._cures())
        reports = []
        for fighter in self._fighters:
            unit, (fate, becomes) = fighter.id, self._outcome(fighter)
            seasoned = fighter.side is self._ended.winner or self._battle.turn >= TURNS_FOR_MERIT
            merit = kills[unit] + cures[unit] + (seasoned and not fate.is_final)
            by, medic = felled.get(unit), self._medics.get(unit)
            reports.append(
                e.Report(unit, fate, merit, kills[unit], cures[unit], by, medic, becomes)
            )
        return tuple(reports)

    def joining(self, side: Side) -> Iterator[e.Enlisted]:
        """Yields the vehicles that the side keeps, and has no crew for.

        A captured one keeps its name, unless anyone who lives on has it.
        """
        ids, gone = self._war.new_ids(side), {f.id for f in self._fighters if self._is_lost(f)}
        living = (one for each in Side for one in self._war.roster(each) if one.id not in gone)
        taken = {text for one in living for text in spellings(one.name)}
        for began in self._battle.began:
            if self._kept.get(began.id) is side and began.id not in self._drives.values():
                origin = e.Origin.CAPTURE if _is_foreign(began, side) else e.Origin.SALVAGE
                free = origin is e.Origin.CAPTURE and taken.isdisjoint(spellings(began.name))
                taken |= spellings(name := began.name if free else {})
                damaged = self._units[began.id].damage > 0
                yield e.Enlisted(side, next(ids), began.type.id, origin, name, damaged=damaged)

    # People

    def _who(self, unit: str) -> str:
        return self._war.who(unit)

    def _body(self, fighter: Fighter) -> Unit:
        return self._units[next((c for c, v in self._crews.items() if v == fighter.id), fighter.id)]

    def _is_felled(self, unit: Unit) -> bool:
        """Tells whether a person was put out of action here. An abandoned vehicle is none."""
        return unit.id not in self._crews.values() and (not unit.active or bool(unit.driver))

    def _cures(self) -> Collection[tuple[str, str]]:
        treated = ((medic, self._who(man)) for medic, man in self._war.deeds.cures)
        return {*treated, *((medic, man) for man, medic in self._medics.items())}

    def _outcome(self, fighter: Fighter) -> tuple[e.Fate, str | None]:
        """Returns his fate, and his new type if he has lost a vehicle or gained one."""
        fate, vehicle = self._fate(fighter), self._drives.get(fighter.id)
        if fate.is_final:
            return fate, None
        if not vehicle:
            return fate, self._body(fighter).type.id if fighter.type.is_vehicle else None
        if fate is e.Fate.UNHURT and self._units[vehicle].damage:
            fate = e.Fate.DAMAGED
        return fate, self._units[vehicle].type.id if vehicle != fighter.id else None

    def _is_lost(self, fighter: Fighter) -> bool:
        return self._fate(fighter).is_final

    def _fate(self, fighter: Fighter) -> e.Fate:
        body = self._body(fighter)
        if body.is_vehicle and self._is_felled(body):
            return e.Fate.DESTROYED if body.lost else e.Fate.KILLED
        if (vehicle := self._seat(body)) and self._keeper(vehicle) is not fighter.side:
            return e.Fate.CAPTURED
        return e.Fate.UNHURT if body.is_vehicle else self._soldiers_fate(body)

    def _soldiers_fate(self, soldier: Unit) -> e.Fate:
        if soldier.lost:
            return e.Fate.KILLED
        if (wounds := self._wounds(soldier)) < CRIPPLING_DAMAGE:
            return e.Fate.WOUNDED if wounds else e.Fate.UNHURT
        carried = self._who(soldier.id) in self._medics or not self._needs_a_medic(soldier)
        return e.Fate.SAVED if carried else e.Fate.LEFT

    def _wounds(self, soldier: Unit) -> int:
        """Counts his wounds, with the one that a beaten man takes if he leaves under fire."""
        return soldier.damage + (soldier.id in self._exposed)

    def _needs_a_medic(self, soldier: Unit) -> bool:
        """Tells whether he is beaten and unconscious, and out of a withdrawal's reach."""
        if soldier.side is not self._beaten or self._wounds(soldier) < CRIPPLING_DAMAGE:
            return False
        return soldier.id in self._exposed or self._ended.ending is not e.Ending.WITHDREW

    # Vehicles

    def _seat(self, body: Unit) -> Unit | None:
        """Returns the vehicle that a living fighter is the crew of, as the battle ends."""
        vehicle = self._units[body.inside] if body.inside else body
        return vehicle if body.is_vehicle or vehicle.driver == body.id else None

    def _keeper(self, vehicle: Unit) -> Side | None:
        """Returns who keeps it: its crew if it can drive, or else whoever holds the field."""
        if vehicle.lost:
            return None
        if vehicle.allowance:
            return vehicle.side
        return self._ended.winner or (vehicle.side if vehicle.crewed else None)

    @cached_property
    def _kept(self) -> dict[str, Side]:
        """Holds whose roster each vehicle goes to. One that a sector only lent goes back."""
        kept = {}
        for began in self._battle.began:
            if began.is_vehicle and (unit := self._units.get(began.id)) and not unit.lost:
                owned = began.id in self._war.fighters
                side = self._keeper(unit) or (began.side if owned else None)
                if side and (owned or _is_foreign(began, side)):
                    kept[began.id] = side
        return kept

    @cached_property
    def _drives(self) -> dict[str, str]:
        """Gives each crew the vehicle that it is in, or else its own, or else any that is spare."""
        bodies = {f.id: self._body(f) for f in self._fighters if not self._is_lost(f)}
        crews = [unit for unit, body in bodies.items() if body.is_vehicle or body.has(Trait.CREW)]
        crews.sort(key=lambda crew: -self._war.fighters[crew].merit)
        seated = ((crew, seat.id) for crew in crews if (seat := self._seat(bodies[crew])))
        drives: dict[str, str] = {}
        for crew, vehicle in (*seated, *((c, c) for c in crews), *product(crews, self._kept)):
            spare = self._kept.get(vehicle) is bodies[crew].side and vehicle not in drives.values()
            if spare and crew not in drives:
                drives[crew] = vehicle
        return drives


def _is_foreign(began: Unit, side: Side) -> bool:
    return began.is_vehicle and (began.side is not side or not began.crewed)


class _EarlierAftermath(Aftermath):
    """Before revision 3 the fighter was the vehicle, and a crew that outlived it joined anew."""

    def joining(self, side: Side) -> Iterator[e.Enlisted]:
        ids = self._war.new_ids(side)
        for began in self._battle.began:
            if _is_foreign(began, side) and self._kept.get(began.id) is side:
                yield e.Enlisted(side, next(ids), began.type.id, e.Origin.CAPTURE, began.name)
        lost = {report.unit: report for report in self.reports() if report.fate.is_final}
        for crew, vehicle in self._crews.items():
            unit = self._units[crew]
            if unit.side is side and vehicle in lost and not self._soldiers_fate(unit).is_final:
                old = self._war.fighters[vehicle]
                merit = old.merit + lost[vehicle].merit
                yield e.Enlisted(side, next(ids), unit.type.id, e.Origin.CREW, old.name, merit)

    def _who(self, unit: str) -> str:
        return unit

    def _is_felled(self, unit: Unit) -> bool:
        return not unit.active

    def _cures(self) -> Collection[tuple[str, str]]:
        return [*self._war.deeds.cures, *((medic, man) for man, medic in self._medics.items())]

    def _outcome(self, fighter: Fighter) -> tuple[e.Fate, str | None]:
        unit = self._units[fighter.id]
        if unit.lost or not unit.is_vehicle:
            return self._soldiers_fate(unit), None
        if self._keeper(unit) is fighter.side.enemy:
            return e.Fate.CAPTURED, None
        return e.Fate.UNHURT if unit.active and not unit.damage else e.Fate.WOUNDED, None
