"""The state of a battle, and what each of its phases is for. An event makes a new state."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct, structs

from firephase.rules.model import orders as o
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.events import ArmySealed, Choice, Ended, Phase, Scored
from firephase.rules.model.geometry import Blockers, Shape, terrain_blockers
from firephase.rules.model.grid import Cell, Map
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import Ruleset, Trait
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side, Unit
from firephase.rules.model.war import War

REVISION = 3  # the newest of the rules: docs/rules.md lists what each one corrects


class Treatment(NamedTuple):
    """A treatment that is under way: the two men, as they were when it began."""

    medic: Unit
    patient: Unit


class Savepoint(Struct, frozen=True):
    """All that a move can change, as it was before `mover` moved."""

    mover: str
    units: dict[str, Unit]
    treatments: tuple[Treatment, ...]


class Battle(Struct, frozen=True, dict=True):
    """A battle between two orders: its units, whose turn it is, and what it waits for."""

    scenario: Scenario
    units: dict[str, Unit]  # the lost too
    side: Side
    turn: int = 1
    phase: Phase = Phase.MOVE
    choices: tuple[Choice, ...] = ()
    treatments: tuple[Treatment, ...] = ()
    savepoints: tuple[Savepoint, ...] = ()
    scored: tuple[Scored, ...] = ()
    draw_offer: Side | None = None
    result: Ended | None = None  # in a campaign, only once the whole war is over
    revision: int = REVISION  # of the rules that judge it
    sealed: ArmySealed | None = None
    armies: dict[Side, dict[str, int]] = {}  # those that are known
    deployed: tuple[Unit, ...] = ()  # the armies' units, as they were placed
    by_correspondence: bool = False  # the waiting side's choices are made for it
    bailing_out: frozenset[Side] = frozenset()  # whose crews have that as their standing order
    war: War | None = None  # in a campaign

    @classmethod
    def start(cls, scenario: Scenario, revision: int = REVISION) -> "Battle":
        """Returns the battle before its first order, under that revision of the rules."""
        if not 1 <= revision <= REVISION:
            raise ValueError(f"the rules have revisions 1 to {REVISION}, not {revision}")
        if isinstance(scenario, Campaign):
            war = War(scenario, scenario.first)
            return cls(scenario, {}, scenario.first, 0, Phase.SECTOR, revision=revision, war=war)
        units = {unit.id: unit for unit in scenario.units if unit.arrives == 1}
        turn, phase = (0, Phase.ARMY) if scenario.deployment else (1, Phase.MOVE)
        return cls(scenario, units, scenario.first, turn, phase, revision=revision)

    def but(self, **changes: Any) -> "Battle":
        """Returns a copy with these fields changed."""
        return structs.replace(self, **changes)

    def with_units(self, *units: Unit) -> "Battle":
        """Returns a copy in which these units replace those of the same ids, or are added."""
        changed = self.units.copy()
        for unit in units:
            changed[unit.id] = unit
        return structs.replace(self, units=changed)

    def without(self, *units: Unit) -> "Battle":
        """Returns a copy that lacks these units, and those who ride in them."""
        gone = {unit.id for unit in units}
        kept = {u.id: u for u in self.units.values() if u.id not in gone and u.inside not in gone}
        for vehicle in [unit for unit in kept.values() if unit.driver in gone]:
            kept[vehicle.id] = vehicle.but(driver=None)  # No unit may name one who is not there.
        return self.but(units=kept) if gone else self

    def rested_for(self, side: Side) -> "Battle":
        """Returns the same battle, with every unit as the next turn of `side` will find it."""
        units = {unit.id: unit.rested() for unit in self.units.values()}
        for unit in units.values():
            if unit.abandoned_by:  # V3: that lasts to the end of the side's own next turn
                units[unit.id] = unit.but(abandoned_by=unit.abandoned_by & ({side} - {self.side}))
        return self.but(units=units)

    @property
    def rules(self) -> Ruleset:
        return self.scenario.ruleset

    @property
    def map(self) -> Map:
        return self.scenario.map

    @property
    def choice(self) -> Choice | None:
        """Gives the dodge or bail-out that the battle waits for, if any."""
        return self.choices[0] if self.choices else None

    @property
    def to_act(self) -> Side | None:
        """Gives the side that the battle waits for, which is not always the side on turn."""
        if self.result:
            return None
        if self.phase is Phase.ARMY:
            return self.revealing or next(iter(self.choosing), None)
        return self.units[self.choices[0].unit].side if self.choices else self.side

    @property
    def preparing(self) -> bool:
        """Tells whether it is before turn 1, with a sector or armies still to be settled."""
        return self.turn == 0

    @property
    def second_on_turn(self) -> bool:
        """T1: tells whether the side on turn is the one that plays second in every turn."""
        return self.side is not self.scenario.first

    @property
    def turns_left(self) -> int:
        """Counts the turns up to the scenario's limit, this one included."""
        return self.scenario.turns - self.turn + 1

    @property
    def has_last_word(self) -> bool:
        """Tells whether the turns run out once the side on turn has played."""
        return self.turns_left <= 1 and self.second_on_turn

    def next_turn_of(self, side: Side) -> int:
        """Returns the number of the side's next turn to begin, which may be past the limit."""
        return self.turn + (self.preparing or side is self.side or self.second_on_turn)

    @property
    def choosing(self) -> tuple[Side, ...]:
        """Lists the sides whose armies are not fixed yet. They choose at the same time."""
        if self.phase is not Phase.ARMY or self.result:
            return ()
        fixed = {*self.armies, self.sealed and self.sealed.side}
        return tuple(side for side in (self.side, self.side.enemy) if side not in fixed)

    @property
    def revealing(self) -> Side | None:
        """Gives the side that must show its sealed army, now that the enemy's is known."""
        due = self.phase is Phase.ARMY and self.armies and not self.result
        return self.sealed.side if due and self.sealed else None

    @property
    def began(self) -> tuple[Unit, ...]:
        """Lists every unit that the scenario gives or an army placed, as it was at the start."""
        return self.scenario.units + self.deployed

    def waits_for(self, side: Side | None) -> bool:
        """Tells whether it is the side's turn to act. Both sides choose their armies at once."""
        return side is not None and (side == self.to_act or side in self.choosing)

    def points(self, side: Side) -> int:
        """Returns the victory points that the side has scored so far."""
        return sum(scored.points for scored in self.scored if scored.side == side)

    def unit(self, unit_id: str) -> Unit:
        """Returns the unit that an order names, and raises `Refusal` if there is none."""
        if unit_id not in self.units:
            raise Refusal(Why.NO_SUCH_UNIT, unit=unit_id)
        return self.units[unit_id]

    def force(self, side: Side) -> Iterator[Unit]:
        """Yields the side's units that are not lost."""
        return (
            unit
            for unit in self.units.values()
            if unit.side == side and not (unit.damage and unit.lost)
        )

    def aboard(self, vehicle: Unit) -> list[Unit]:
        """Returns the living soldiers inside the vehicle, a driver included."""
        return [unit for unit in self.units.values() if unit.inside == vehicle.id and not unit.lost]

    def shape_at(self, cell: Cell) -> Shape:
        """G2: an empty cell that is aimed at has a soldier's shape."""
        return self.occupants[cell].shape if cell in self.occupants else Shape.DIAMOND

    def free_neighbours(self, cell: Cell) -> list[Cell]:
        """Returns the cells beside this one on which a soldier could be put down."""
        return [
            near
            for near in self.map.neighbours(cell)
            if near not in self.occupants and self.map.terrain[near] in self.rules.movement.soldier
        ]

    @cached_property
    def awaited(self) -> dict[str, Unit]:
        """T6: holds the scenario's units that have not arrived yet."""
        return {unit.id: unit for unit in self.scenario.units if unit.id not in self.units}

    @cached_property
    def occupants(self) -> dict[Cell, Unit]:
        """Gives the unit or wreck on each cell that has one, and nobody inside a vehicle."""
        units = self.units.values()
        return {u.at: u for u in units if u.inside is None and (not u.damage or u.on_map)}

    @cached_property
    def commanders(self) -> list[Unit]:
        """Lists the commanders of both sides who are on their feet."""
        units = self.units.values()
        return [u for u in units if u.type.traits and u.has(Trait.COMMANDER) and u.standing]

    @cached_property
    def solid_blockers(self) -> Blockers:
        """Holds what stops even a grenade or flame: terrain, vehicles and wrecks."""
        vehicles = [unit.at for unit in self.units.values() if unit.type.is_vehicle]
        return terrain_blockers(self.scenario.map).plus(vehicles, Shape.SQUARE)

    @cached_property
    def blockers(self) -> Blockers:
        """G3: holds the `solid_blockers`, and the conscious soldiers of both sides."""
        soldiers = [unit.at for unit in self.units.values() if unit.standing]
        return self.solid_blockers.plus(soldiers, Shape.DIAMOND)


def require_active(unit: Unit) -> None:
    """S1, V3: the unconscious and the crewless do nothing at all."""
    if unit.lost:
        raise Refusal(Why.UNIT_LOST, unit=unit.id)
    if not unit.active:
        raise Refusal(Why.NO_CREW if unit.is_vehicle else Why.UNCONSCIOUS, unit=unit.id)


def bailing_out_costs_fire(battle: Battle, vehicle: Unit) -> bool:
    """V3, from revision 2: a vehicle left in the enemy's turn cannot fire in its side's next."""
    return vehicle.side is not battle.side and battle.revision >= 2


class PhaseRules(NamedTuple):
    """T1: what one phase is for."""

    orders: tuple[type[o.Order], ...]  # an order that is in no row may be given in any phase
    opens_turn: bool  # the side's turn begins with it, and every unit is rested
    closes_turn: bool  # the other side plays after it


_IN_PLAY = o.BailOut, o.EndPhase, o.Withdraw

PHASES = {
    Phase.MOVE: PhaseRules((o.Move, o.Undo, *_IN_PLAY), opens_turn=True, closes_turn=False),
    Phase.FIRE: PhaseRules((o.Attack, o.Heal, *_IN_PLAY), opens_turn=False, closes_turn=True),
    Phase.ARMY: PhaseRules((o.SealArmy, o.ChooseArmy), opens_turn=True, closes_turn=True),
    Phase.DEPLOY: PhaseRules((o.Deploy,), opens_turn=True, closes_turn=True),
    Phase.SECTOR: PhaseRules((o.PickSector,), opens_turn=True, closes_turn=True),
    Phase.MUSTER: PhaseRules((o.Muster,), opens_turn=True, closes_turn=True),
}

_BOUND = {kind for row in PHASES.values() for kind in row.orders}


def allows(phase: Phase, kind: type[o.Order]) -> bool:
    """Tells whether orders of this class may be given in the phase."""
    return kind in PHASES[phase].orders or kind not in _BOUND
