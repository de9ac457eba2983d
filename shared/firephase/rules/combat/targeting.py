"""A4, A5 and V1: from an attack order to the shots that it will make, all before any die."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from firephase.rules.combat.abilities import accuracy, dodge_needed
from firephase.rules.combat.rolls import Tables
from firephase.rules.combat.weapons import (
    can_harm,
    cannot_land,
    out_of_reach,
    ready_weapon,
    ready_weapons,
)
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Accuracy
from firephase.rules.model.geometry import Face, in_wedge, sector, visible_faces, within
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Attack
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import Kind, Mount, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.area import victims
from firephase.rules.space.lines_of_fire import faces_seen, require_seen


class PlannedShot(Struct, frozen=True, gc=False):
    """The part of an attack that falls on one target, with all that its dice are read against."""

    target: Unit
    face: Face | None
    accuracy: Accuracy
    tables: Tables


class Plan(Struct, frozen=True, gc=False):
    """An attack that the rules allow."""

    order: Attack
    attacker: Unit
    weapon: Weapon
    aim: Cell
    shots: tuple[PlannedShot, ...]

    @property
    def aimed_shot(self) -> PlannedShot | None:
        """Gives the shot at whoever stands where the attack is aimed, if anybody does."""
        return next((shot for shot in self.shots if shot.target.at == self.aim), None)


def plan_attack(battle: Battle, order: Attack) -> Plan:
    """Returns the shots that the order would make, or raises `Refusal`.

    Whose turn it is does not matter here, so previews work at any time.
    """
    attacker = battle.unit(order.unit)
    return _plan(battle, attacker, ready_weapon(battle, attacker, order.weapon), order)


def may_target(battle: Battle, attacker: Unit, target: Unit) -> bool:
    """Says whether it is an enemy, or from revision 2 an empty vehicle of either side (V3)."""
    return target.side is not attacker.side or (not target.crewed and battle.revision >= 2)


def legal_attacks(battle: Battle, attacker: Unit, *, own_empty: bool = False) -> Iterator[Plan]:
    """Yields a plan for each weapon, enemy and visible face. A grenade lands on the target.

    With `own_empty`, the empty vehicles of the attacker's own side are targets too.
    """
    return attacks_on(battle, attacker, possible_targets(battle, attacker, own_empty=own_empty))


def possible_targets(battle: Battle, attacker: Unit, *, own_empty: bool) -> list[Unit]:
    """Lists the enemies on the map, and with `own_empty` the friends that it `may_target`."""
    targets = [enemy for enemy in battle.force(attacker.side.enemy) if enemy.on_map]
    if own_empty:
        empty = [u for u in battle.units.values() if not u.crewed and u.side is attacker.side]
        targets += [own for own in empty if not own.lost and may_target(battle, attacker, own)]
    return targets


def attacks_on(battle: Battle, attacker: Unit, targets: Sequence[Unit]) -> Iterator[Plan]:
    """Yields the plans of `orders_against` these units."""
    for weapon, target, order in orders_against(battle, attacker, targets):
        hit = victims(battle, attacker, weapon, target.at) if weapon.covers_area else [target]
        yield _planned(battle, attacker, weapon, order, target.at, hit)


def orders_against(
    battle: Battle, attacker: Unit, targets: Sequence[Unit]
) -> Iterator[tuple[Weapon, Unit, Attack]]:
    """Yields the legal attacks on these units: one for each weapon, target and visible face."""
    at = attacker.at
    for weapon in ready_weapons(battle, attacker) if targets else ():
        for target in targets:
            if within(at, target.at, weapon.range) and _can_aim(battle, attacker, weapon, target):
                for face in faces_seen(battle, target, attacker):
                    yield weapon, target, Attack(attacker.id, weapon.id, (target.id,), face)


def _can_aim(battle: Battle, attacker: Unit, weapon: Weapon, target: Unit) -> bool:
    if target.lost or not (target.on_map and can_harm(weapon, target)):
        return False
    if weapon.covers_area:
        return not cannot_land(battle, attacker, weapon, target.at)
    in_reach = not out_of_reach(battle, attacker, weapon, target.at, target.shape)
    return in_reach and may_target(battle, attacker, target)


def second_targets(battle: Battle, plan: Plan) -> Iterator[Plan]:
    """A4: yields the plan again with each enemy whom its machine gun could add."""
    if plan.weapon.kind is not Kind.MACHINE_GUN:
        return
    order = plan.order
    for enemy in battle.force(plan.attacker.side.enemy):
        if enemy.at == plan.aim or not within(plan.aim, enemy.at, battle.rules.spread):
            continue  # This is only a short cut.
        burst = Attack(order.unit, order.weapon, (order.targets[0], enemy.id))
        try:
            yield _plan(battle, plan.attacker, plan.weapon, burst)
        except Refusal:
            continue


def faces_of(target: Unit, attacker: Unit) -> list[Face | None]:
    """G6: returns the faces that are turned to the attacker, hidden or not."""
    return [*visible_faces(target.at, target.facing, attacker.at)] if target.is_vehicle else [None]


def _plan(battle: Battle, attacker: Unit, weapon: Weapon, order: Attack) -> Plan:
    if not order.targets:
        raise Refusal(Why.NO_TARGET)
    if len(order.targets) > 1 and (len(order.targets) > 2 or weapon.kind is not Kind.MACHINE_GUN):
        raise Refusal(Why.ONE_TARGET_ONLY, weapon=weapon.id)
    if weapon.covers_area:
        aim = _aim_point(battle, attacker, weapon, order.targets[0])
        targets = victims(battle, attacker, weapon, aim)
    else:
        targets = [_target_in_reach(battle, attacker, weapon, named) for named in order.targets]
        aim = targets[0].at
    if order.face:  # A caller may give its name.
        aimed_at = next((target for target in targets if target.at == aim), None)
        require_seen(battle, aimed_at, attacker, Face(order.face))
    if len(order.targets) == 2:
        _require_burst(battle, attacker, weapon, *targets)
    return _planned(battle, attacker, weapon, order, aim, targets)


def _planned(
    battle: Battle, attacker: Unit, weapon: Weapon, order: Attack, aim: Cell, targets: list[Unit]
) -> Plan:
    face = order.face and Face(order.face)
    shots = [plan_shot(battle, attacker, weapon, t, face if t.at == aim else None) for t in targets]
    return Plan(order, attacker, weapon, aim, tuple(shots))


def plan_shot(
    battle: Battle, attacker: Unit, weapon: Weapon, target: Unit, face: Face | None = None
) -> PlannedShot:
    """Returns the accuracy and the tables against one target, which is taken to be in reach."""
    if is_vehicle := target.type.is_vehicle:
        face = face or sector(target.at, target.facing, attacker.at)
    needed = accuracy(battle, attacker, weapon, target, face)
    row = weapon.vehicle if is_vehicle else weapon.infantry
    dodge = dodge_needed(battle, target) if row is None else None
    tables = Tables(needed.needs, row, target.type.armour[face], dodge)
    return PlannedShot(target, face, needed, tables)


def _target(battle: Battle, weapon: Weapon, named: str | Cell) -> Unit:
    unit = battle.unit(named) if isinstance(named, str) else battle.occupants.get(named)
    if unit is None or unit.lost or not unit.on_map:
        raise Refusal(Why.NO_TARGET, target=str(named))
    if not can_harm(weapon, unit):
        raise Refusal(Why.CANNOT_HARM, weapon=weapon.id, target=unit.id)
    return unit


def _target_in_reach(battle: Battle, attacker: Unit, weapon: Weapon, named: str | Cell) -> Unit:
    target = _target(battle, weapon, named)
    if not may_target(battle, attacker, target):
        raise Refusal(Why.FRIENDLY_TARGET, target=target.id)
    _raise_any(out_of_reach(battle, attacker, weapon, target.at, target.shape))
    return target


def _aim_point(battle: Battle, attacker: Unit, weapon: Weapon, named: str | Cell) -> Cell:
    aim = _target(battle, weapon, named).at if isinstance(named, str) else named
    if aim not in battle.map:
        raise Refusal(Why.OFF_MAP)
    _raise_any(cannot_land(battle, attacker, weapon, aim))
    return aim


def _raise_any(refusal: Refusal | None) -> None:
    if refusal:
        try:
            raise refusal
        finally:
            # Its traceback holds this frame, and collecting such cycles slows the bots.
            del refusal


def _require_burst(
    battle: Battle, attacker: Unit, weapon: Weapon, first: Unit, second: Unit
) -> None:
    """A4, A7: a burst needs two soldiers within spread of each other, and in a turret's arc."""
    if first.id == second.id or first.is_vehicle or second.is_vehicle:
        raise Refusal(Why.ONE_TARGET_ONLY, weapon=weapon.id)
    if not within(first.at, second.at, battle.rules.spread):
        raise Refusal(Why.OUTSIDE_SPREAD, spread=battle.rules.spread)
    bound = battle.revision >= 2 and attacker.type.weapons[weapon.id] is Mount.TURRET
    if bound and not in_wedge(attacker.at, attacker.at.to(first.at), second.at):
        raise Refusal(Why.OUTSIDE_ARC, first=str(first.at))
