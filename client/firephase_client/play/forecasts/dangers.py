"""Danger for the screen: on the cells in reach, under the cursor, and from one enemy."""

from collections.abc import Callable, Collection, Iterable
from functools import cache, partial
from typing import NamedTuple

from firephase.analysis.bunching import Bunch, caught_together
from firephase.analysis.danger import Band, Danger, DangerMap, danger_to
from firephase.analysis.threat import attackers_in_place
from firephase.rules.combat.weapons import attackers
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.units import Unit
from firephase.rules.space.sweep import Steps
from firephase_client.play.cursor import Cursor, after
from firephase_client.play.forecasts.background import Background
from firephase_client.play.intent import Walk
from firephase_client.play.selection import Selection

REST = 0.15  # seconds on one cell, after which the cursor is not just passing over it


class Look(NamedTuple):
    """What a unit would face on one cell. The `shooters` could fire at it without moving."""

    danger: Danger
    shooters: Collection[str] = ()
    bunch: Bunch | None = None


class Survey:
    """The danger to one unit in one state of the battle."""

    def __init__(self, battle: Battle, victim: Unit) -> None:
        self.battle, self.victim, self.map = battle, victim, DangerMap(battle, victim)
        self.at, self.glance = cache(self.map.at), cache(self._glance)
        self.in_reach: dict[Cell, Band] = {}  # as the unit would arrive, unless it is turned
        self.safest: list[tuple[Cell, Danger]] = []  # first, and of equals the nearest

    def _glance(self, cell: Cell, facing: Facing) -> Look:
        """Tells as much of a cell as a key has time for."""
        if not (danger := self.at(cell, facing)).sources:
            return Look(danger)
        there = self.victim.but(at=cell, facing=facing, inside=None)
        shooters = attackers(self.map.threats.enemys_turn.with_units(there), there)
        return Look(danger, [enemy.id for enemy in shooters])


class EnemyZone(NamedTuple):
    """Where one enemy can go, and where he could then attack the victim."""

    moves: frozenset[Cell]
    attacks: frozenset[Cell]


class DangerWatch:
    """Works out dangers between keys. An answer is None until `on_done` is called for it."""

    def __init__(self, cursor: Cursor, on_done: Callable[[], None]) -> None:
        self.cursor, self.background = cursor, Background(on_done)
        self.whole_map = False
        self.blind = False  # It finds no danger anywhere.
        self._offered: Cell | None = None
        self._pinned: str | None = None

    def forget(self) -> None:
        """Drops all that was worked out or pinned."""
        self.background.clear()
        self._offered = self._pinned = None

    @property
    def victim(self) -> Unit | None:
        """The selected unit. With none, one more soldier of our side, or of the side on turn."""
        selection = self.cursor.selection
        battle = selection.battle if selection else self.cursor.battle
        deployed = battle.turn or len({unit.side for unit in battle.units.values()}) > 1
        if self.blind or battle.result or not deployed:
            return None
        if selection:
            return selection.unit
        ours = [unit for unit in battle.force(self.cursor.home_side) if unit.active]
        anyone = min(ours, key=lambda unit: (unit.is_vehicle, len(unit.type.traits)), default=None)
        return anyone and anyone.but(id="", damage=0, inside=None)

    @property
    def survey(self) -> Survey | None:
        """The survey grades the cells that the `victim` can reach."""
        if not (victim := self.victim):
            return None
        battle, selection = self.cursor.battle, self.cursor.selection
        work = partial(_surveyed, battle, victim, selection)
        return self.background.result("survey", (battle, victim), work)

    def survey_of(self, cell: Cell | None = None) -> Survey | None:
        """Gives a survey that holds on the cell, or on all. One of the whole map takes longer."""
        if not (near := self.survey) or cell in near.in_reach or not near.in_reach:
            return near
        work = partial(_surveyed, near.battle, near.victim, None)
        return self.background.result("far", near, work)

    @property
    def everywhere(self) -> dict[Cell, Band] | None:
        """The band of every cell where the victim could stand, if the whole map is asked for."""
        if not (self.whole_map and (survey := self.survey_of())):
            self.background.drop("everywhere")
            return None
        return self.background.result("everywhere", survey, partial(_everywhere, survey))

    @property
    def place(self) -> Unit | None:
        """The unit whom the cursor asks about, as he would stand: the victim, or a friend."""
        cursor, victim = self.cursor, self.victim
        if isinstance(walk := cursor.intent, Walk):
            return walk.outlook.unit
        if not victim or (victim.id and victim.at == cursor.cell):
            return victim
        if pointed := cursor.pointed:
            return None if pointed.lost or self.pointed_enemy else pointed
        ground = cursor.battle.rules.movement.costs(victim.type)
        passable = cursor.battle.map.terrain[cursor.cell] in ground
        return victim.but(at=cursor.cell, inside=None) if passable else None

    def under_cursor(self) -> Look | None:
        """Gives what the `place` would face: the survey's answer, and after a rest all of it."""
        unit, victim, battle = self.place, self.victim, self.cursor.battle
        if not (unit and victim):
            self.background.drop("look")
            return None
        walk = self.cursor.intent
        surveyed = unit.id == victim.id and not unit.inside
        if isinstance(walk, Walk) and (not surveyed or unit.at in battle.occupants):
            battle = walk.outlook.battle  # He gets in, or ends where he has run a man over.
        if (look := self.closely(battle, unit, REST)) or not surveyed:
            return look
        survey = self.survey_of(unit.at)
        return survey.glance(unit.at, unit.facing) if survey else None

    def closely(self, battle: Battle, unit: Unit, delay: float = 0) -> Look | None:
        """Gives all that a unit faces in any position. Only one such answer is kept."""
        return self.background.result("look", (battle, unit), partial(_look, battle, unit), delay)

    def to(self, unit: Unit) -> Danger | None:
        """Gives the danger to a unit who stays where he is."""
        battle = self.cursor.battle
        return self.background.result("unit", (battle, unit), partial(danger_to, battle, unit))

    @property
    def pointed_enemy(self) -> Unit | None:
        """The victim's enemy under the cursor, if he is in action."""
        return self._if_hostile(self.cursor.pointed)

    @property
    def pinned(self) -> Unit | None:
        """The enemy whose zone stays on the map, while he is in action."""
        return self._if_hostile(self.cursor.battle.units.get(self._pinned or ""))

    def _if_hostile(self, unit: Unit | None) -> Unit | None:
        victim = unit and self.victim
        return unit if unit and victim and unit.side is not victim.side and unit.active else None

    def pin(self) -> None:
        """Pins the enemy under the cursor, or else lets go of the one who is pinned."""
        pointed = self.pointed_enemy
        self._pinned = pointed.id if pointed and pointed != self.pinned else None

    def zone(self, *, pointing: bool) -> EnemyZone | None:
        """Returns the pinned enemy's zone, or with `pointing` that of one under the cursor."""
        enemy, pinned, work = self.pointed_enemy if pointing else None, self.pinned, self.background
        survey = self.survey_of() if enemy or pinned else None
        if not (survey and enemy and enemy != pinned):
            work.drop("pointed")
        elif zone := work.result("pointed", (survey, enemy), partial(_zone, survey, enemy), REST):
            return zone
        if not (survey and pinned):
            return None
        return work.result("pinned", (survey, pinned), partial(_zone, survey, pinned))

    def next_safest(self) -> Cell | None:
        """The safest cell in reach, and when asked again from there the next safest."""
        if not ((survey := self.survey) and survey.safest):
            return None
        last = self._offered if self._offered == self.cursor.cell else None
        self._offered = after(last, [cell for cell, _danger in survey.safest])
        return self._offered


def _surveyed(battle: Battle, victim: Unit, selection: Selection | None) -> Steps[Survey]:
    survey = Survey(battle, victim)
    places = {victim.at: victim.facing} if victim.on_map and selection else {}
    for cell, routes in selection.routes.items() if selection else ():
        if cell not in battle.occupants:
            places[cell] = routes[0].facing
    yield from survey.map.steps(places)
    for cell, facing in places.items():
        survey.in_reach[cell] = Band.of(danger := survey.at(cell, facing))
        if not (selection and cell in selection.under_watch):  # the way there is not safe
            survey.safest.append((cell, danger))
        yield
    survey.safest.sort(key=lambda place: place[1].chance)
    return survey


def _everywhere(survey: Survey) -> Steps[dict[Cell, Band]]:
    bands = {}
    for cell in _ground(survey.battle, survey.victim):
        bands[cell] = Band.of(survey.map.at(cell))
        yield
    return bands


def _ground(battle: Battle, unit: Unit) -> Iterable[Cell]:
    passable = battle.rules.movement.costs(unit.type)
    return (cell for cell, terrain in battle.map.terrain.items() if terrain in passable)


def _look(battle: Battle, unit: Unit) -> Steps[Look]:
    danger = yield from danger_to(battle, unit)
    if not danger.sources:
        return Look(danger)
    yield
    shooters = attackers_in_place(battle.with_units(unit), unit)
    return Look(danger, [enemy.id for enemy in shooters], caught_together(battle, unit))


def _zone(survey: Survey, enemy: Unit) -> Steps[EnemyZone]:
    yield
    threats = survey.map.threats
    attacks = threats.zone_of(enemy).intersection(_ground(survey.battle, survey.victim))
    return EnemyZone(frozenset(threats.moves_of(enemy)), frozenset(attacks))
