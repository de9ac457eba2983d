"""The threat for the screen: on the cells in reach, under the cursor, and from one enemy."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from firephase.analysis.threat import Threat, ThreatMap
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.units import Unit
from firephase.rules.space.sweep import Steps
from firephase_client.play.cursor import Cursor
from firephase_client.play.forecasts.background import Background
from firephase_client.play.intent import Walk
from firephase_client.play.selection import Selection

REST = 0.15  # seconds on one cell, after which the cursor is not just passing over it
_WORTH_TELLING = 5  # percentage points


class Band(IntEnum):
    """How bad a threat is. Only a cell that nobody can attack is safe."""

    SAFE = 0
    LOW = 1
    MEDIUM = 2
    HIGH = 3


class Grades(NamedTuple):
    """The bands' limits: the highest percentage that is low, and the lowest that is high."""

    low: int = 24
    high: int = 60

    @classmethod
    def among(cls, threats: Iterable[Threat]) -> "Grades":
        """Sets the limits so that the best and the worst third of these threats stand out.

        A threat is a worst case, and in a fight most are over 60%, so fixed limits tell few cells
        apart. They serve only when the threats are too alike to be worth telling apart.
        """
        shown = sorted(_shown(threat) for threat in threats if threat.attackers)
        if not shown or shown[-1] - shown[0] < _WORTH_TELLING:
            return cls()
        third = (len(shown) - 1) // 3
        low = max(n for n in shown[: third + 1] if n <= shown[-1] - _WORTH_TELLING)
        return cls(low, min(n for n in shown[-third - 1 :] if n >= low + _WORTH_TELLING))

    def band(self, threat: Threat) -> Band:
        if not threat.attackers:
            return Band.SAFE
        shown = _shown(threat)
        return Band.LOW if shown <= self.low else Band.HIGH if shown >= self.high else Band.MEDIUM


class Survey:
    """The threat to one unit in one state of the battle."""

    def __init__(self, battle: Battle, victim: Unit) -> None:
        self.battle, self.victim, self.map = battle, victim, ThreatMap(battle, victim)
        self.grades = Grades()
        self.in_reach: dict[Cell, Band] = {}  # as the unit would arrive, unless it is turned
        self.safest: list[tuple[Cell, Threat]] = []  # first, and of equals the nearest

    @property
    def varies(self) -> bool:
        """Whether some cell in reach is safer than another."""
        return bool(self.safest) and _worse(self.safest[-1]) > _worse(self.safest[0])


class EnemyZone(NamedTuple):
    """Where one enemy can go, and where he could then attack the victim."""

    enemy: Unit
    moves: frozenset[Cell]
    attacks: frozenset[Cell]


class ThreatWatch:
    """Works out threats between keys. An answer is None until `on_done` is called for it."""

    def __init__(self, cursor: Cursor, on_done: Callable[[], None]) -> None:
        self.cursor, self.background = cursor, Background(on_done)
        self.whole_map = False
        self._offered: Cell | None = None
        self._pinned: str | None = None

    def forget(self) -> None:
        """Drops all that was worked out or pinned."""
        self.background.clear()
        self._offered = self._pinned = None

    @property
    def victim(self) -> Unit | None:
        """The selected unit. With none, one more soldier of our side, or of the side on turn."""
        selection, sides = self.cursor.selection, self.cursor.sides
        battle = selection.battle if selection else self.cursor.battle
        if battle.result or not (battle.turn or len({u.side for u in battle.units.values()}) > 1):
            return None  # it is over, or the enemy has still to deploy
        if selection:
            return selection.unit
        ours = [u for u in battle.force(sides[0] if len(sides) == 1 else battle.side) if u.active]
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

    @property
    def grades(self) -> Grades:
        return survey.grades if (survey := self.survey) else Grades()

    @property
    def everywhere(self) -> dict[Cell, Band] | None:
        """The band of every cell where the victim could stand, if the whole map is asked for."""
        if not (self.whole_map and (survey := self.survey)):
            self.background.drop("everywhere")
            return None
        return self.background.result("everywhere", survey, partial(_everywhere, survey))

    def under_cursor(self) -> Threat | None:
        """Gives the threat to the victim, as he would stand on the cursor's cell."""
        intent = self.cursor.intent
        if not isinstance(intent, Walk):
            pointed, victim = self.cursor.pointed, self.victim
            if pointed and victim and pointed.at == victim.at and victim.id:
                return self.where_he_stands()
            return self._on(self.cursor.cell, None)
        if intent.outlook.unit.inside:
            return self.exactly(intent.outlook.battle, intent.outlook.unit)
        return self._on(intent.route.cell, intent.route.facing)

    def where_he_stands(self) -> Threat | None:
        """Gives the threat to the selected unit, if it stays."""
        if not (unit := self.cursor.unit):
            return None
        return self.exactly(self.cursor.battle, unit) if unit.inside else self._on(unit.at, None)

    def exactly(self, battle: Battle, unit: Unit, delay: float = 0) -> Threat | None:
        """Gives the threat to a unit in any position. Only one such answer is kept."""
        return self.background.result("unit", (battle, unit), partial(_exact, battle, unit), delay)

    @property
    def pointed_enemy(self) -> Unit | None:
        """The victim's enemy under the cursor, if he is in action."""
        pointed = self.cursor.pointed
        victim = pointed and self.victim
        return (
            pointed
            if pointed and victim and pointed.side is not victim.side and pointed.active
            else None
        )

    @property
    def pinned(self) -> Unit | None:
        """The enemy whose zone stays on the map, while he is in action."""
        unit = self.cursor.battle.units.get(self._pinned) if self._pinned else None
        victim = unit and self.victim
        return unit if unit and victim and unit.side is not victim.side and unit.active else None

    def pin(self) -> None:
        """Pins the enemy under the cursor, or else lets go of the one who is pinned."""
        pointed = self.pointed_enemy
        self._pinned = pointed.id if pointed and pointed != self.pinned else None

    def zone(self, *, pointing: bool) -> EnemyZone | None:
        """Returns the pinned enemy's zone, or with `pointing` that of one under the cursor."""
        enemy, pinned = self.pointed_enemy if pointing else None, self.pinned
        if not (enemy or pinned) or not (survey := self.survey):
            self.background.drop("pointed")
            return None
        if enemy and enemy != pinned:
            work = partial(_zone, survey, enemy)
            if zone := self.background.result("pointed", (survey, enemy), work, REST):
                return zone
        else:
            self.background.drop("pointed")
        if not pinned:
            return None
        return self.background.result("pinned", (survey, pinned), partial(_zone, survey, pinned))

    def next_safest(self) -> Cell | None:
        """The safest cell in reach, and when asked again from there the next safest."""
        cells = [cell for cell, _threat in survey.safest] if (survey := self.survey) else []
        here = self.cursor.cell
        going_on = here == self._offered and here in cells
        if cells:
            self._offered = cells[(cells.index(here) + 1) % len(cells) if going_on else 0]
        return self._offered if cells else None

    def _on(self, cell: Cell, facing: Facing | None) -> Threat | None:
        """The survey's figure. Where the victim's body could bar a way, a closer look follows."""
        if not (survey := self.survey):
            return None
        battle, victim = survey.battle, survey.victim
        found = survey.map.at(cell, facing)
        if not survey.map.is_on_a_way(cell) or battle.occupants.get(cell, victim) is not victim:
            self.background.drop("unit")
            return found
        there = victim.but(at=cell, facing=facing or victim.facing, inside=None)
        return self.exactly(battle, there, REST) or found


def _surveyed(battle: Battle, victim: Unit, selection: Selection | None) -> Steps[Survey]:
    survey = Survey(battle, victim)
    yield from survey.map.steps()
    places = {victim.at: victim.facing} if victim.on_map and selection else {}
    for cell, routes in selection.routes.items() if selection else ():
        if cell not in battle.occupants:
            places[cell] = routes[0].facing
    found = {}
    for cell, facing in places.items():
        found[cell] = survey.map.at(cell, facing)
        if not (selection and cell in selection.under_watch):  # the way there is not safe
            survey.safest.append((cell, found[cell]))
        yield
    survey.grades = Grades.among(found.values())
    survey.in_reach = {cell: survey.grades.band(threat) for cell, threat in found.items()}
    survey.safest.sort(key=_worse)
    return survey


def _shown(threat: Threat) -> int:
    return round(100 * float(threat.chance))


def _worse(place: tuple[Cell, Threat]) -> tuple[bool, float]:
    return bool(place[1].attackers), float(place[1].chance)


def _everywhere(survey: Survey) -> Steps[dict[Cell, Band]]:
    bands = {}
    for cell in _ground(survey.battle, survey.victim):
        bands[cell] = survey.grades.band(survey.map.at(cell))
        yield
    return bands


def _ground(battle: Battle, unit: Unit) -> Iterable[Cell]:
    passable = battle.rules.movement.costs(unit.type)
    return (cell for cell, terrain in battle.map.terrain.items() if terrain in passable)


def _exact(battle: Battle, unit: Unit) -> Steps[Threat]:
    threats = ThreatMap(battle, unit, in_place=True)
    yield from threats.steps()
    return threats.where_it_stands()


def _zone(survey: Survey, enemy: Unit) -> Steps[EnemyZone]:
    yield
    attacks = survey.map.zone_of(enemy).intersection(_ground(survey.battle, survey.victim))
    return EnemyZone(enemy, frozenset(survey.map.moves_of(enemy)), frozenset(attacks))
