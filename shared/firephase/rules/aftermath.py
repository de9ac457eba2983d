"""C4 and C6: what a battle of a campaign leaves behind, and whether the war goes on.

`resolve` stops at the end of a battle, so that forecasts and bots need know nothing of wars.
Whoever keeps the log, or plays a whole war, passes each resolution through `carried_on`.
"""

from collections import Counter
from collections.abc import Iterator

from firephase.rules.combat.targeting import attacks_on
from firephase.rules.combat.weapons import attackers
from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import CRIPPLING_DAMAGE, Side, Unit
from firephase.rules.model.war import War
from firephase.rules.resolution import Resolution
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
    aftermath = Aftermath(battle, ended)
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


class Aftermath:
    """What would become of everyone if the battle `ended` so, as it stands."""

    def __init__(self, battle: Battle, ended: e.Ended) -> None:
        self._battle, self._ended, self._war = battle, ended, war_of(battle)
        self._beaten = ended.winner and ended.winner.enemy
        soldiers = [u for u in battle.units.values() if not (u.is_vehicle or u.lost)]
        self._exposed = {u.id for u in soldiers if u.side is self._beaten and under_fire(battle, u)}
        down = [u for u in soldiers if u.id in self._war.fighters and self._needs_a_medic(u)]
        down.sort(key=lambda unit: -self._war.fighters[unit.id].merit)
        medics = (u for u in soldiers if u.side is self._beaten and u.has(Trait.MEDIC))
        able = (medic.id for medic in medics if self._wounds(medic) < CRIPPLING_DAMAGE)
        self._medics = dict(zip((unit.id for unit in down), able, strict=False))

    def reports(self) -> tuple[e.Report, ...]:
        """Returns a report on each fighter who was mustered."""
        war, units, winner = self._war, self._battle.units, self._ended.winner
        felled = {unit: by for unit, by in war.deeds.blows.items() if not units[unit].active}
        kills = Counter(felled.values())
        cures = Counter([*war.deeds.cures, *self._medics.values()])
        reports = []
        for side in Side:
            seasoned = side is winner or self._battle.turn >= TURNS_FOR_MERIT
            for unit in war.fielded[side]:
                fate = self._fate(units[unit], side)
                merit = kills[unit] + cures[unit] + (seasoned and not fate.is_final)
                by, medic = felled.get(unit), self._medics.get(unit)
                reports.append(e.Report(unit, fate, merit, kills[unit], cures[unit], by, medic))
        return tuple(reports)

    def joining(self, side: Side) -> Iterator[e.Enlisted]:
        """Yields the vehicles that the side has captured, and its crews that outlived their own."""
        war, units, ids = self._war, self._battle.units, self._war.new_ids(side)
        for began in self._battle.began:
            foreign = began.is_vehicle and (began.side is not side or not began.crewed)
            if foreign and (unit := units.get(began.id)) and self._keeper(unit) is side:
                yield e.Enlisted(side, next(ids), unit.type.id, e.Origin.CAPTURE, unit.name)
        lost = {report.unit: report for report in self.reports() if report.fate.is_final}
        for crew, vehicle in war.deeds.crews.items():
            unit = units.get(crew)  # he is not there if his bailing out was taken back
            if unit and unit.side is side and vehicle in lost and self._walks_away(unit):
                old = war.fighters[vehicle]
                merit = old.merit + lost[vehicle].merit
                yield e.Enlisted(side, next(ids), unit.type.id, e.Origin.CREW, old.name, merit)

    def _walks_away(self, soldier: Unit) -> bool:
        return not (soldier.lost or self._needs_a_medic(soldier))

    def _fate(self, unit: Unit, side: Side) -> e.Fate:
        if unit.lost:
            return e.Fate.KILLED
        if unit.is_vehicle:
            if self._keeper(unit) is side.enemy:
                return e.Fate.CAPTURED
            return e.Fate.UNHURT if unit.active and not unit.damage else e.Fate.WOUNDED
        if (wounds := self._wounds(unit)) < CRIPPLING_DAMAGE:
            return e.Fate.WOUNDED if wounds else e.Fate.UNHURT
        carried = unit.id in self._medics or not self._needs_a_medic(unit)
        return e.Fate.SAVED if carried else e.Fate.LEFT

    def _keeper(self, vehicle: Unit) -> Side | None:
        """Returns who keeps it: its crew if it can drive, or else whoever holds the field."""
        if vehicle.lost:
            return None
        if vehicle.allowance:
            return vehicle.side
        return self._ended.winner or (vehicle.side if vehicle.crewed else None)

    def _wounds(self, soldier: Unit) -> int:
        """Counts his wounds, with the one that a beaten man takes if he leaves under fire."""
        return soldier.damage + (soldier.id in self._exposed)

    def _needs_a_medic(self, soldier: Unit) -> bool:
        """Tells whether he is beaten and unconscious, and out of a withdrawal's reach."""
        if soldier.side is not self._beaten or self._wounds(soldier) < CRIPPLING_DAMAGE:
            return False
        return soldier.id in self._exposed or self._ended.ending is not e.Ending.WITHDREW
