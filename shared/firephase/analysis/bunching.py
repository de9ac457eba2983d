"""Whether one grenade, flame or burst could catch several men in the enemy's next turn."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from firephase.analysis.estimates.board import Terms
from firephase.analysis.estimates.fire import on_the_move
from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import in_the_field
from firephase.analysis.threat.threat_map import next_turn
from firephase.rules.combat.weapons import ready_weapons
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import cells_within, within
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Kind, Ruleset, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.area import victims
from firephase.rules.space.cell_sets import CellSet


class Bunch(NamedTuple):
    """The `men` whom the `enemy` could catch with one attack of this `weapon`."""

    men: tuple[Unit, ...]
    enemy: Unit
    weapon: Weapon

    @property
    def gravity(self) -> tuple[int, bool]:
        """Ranks bunches by their size, and then a grenade's or a flame's above a burst's."""
        return len(self.men), self.weapon.covers_area


def caught_together(battle: Battle, unit: Unit) -> Bunch | None:
    """Returns the most men in action, this one among them, whom one attack could catch.

    The enemy may move first, and as in the quick estimate only terrain is in his way.
    """
    rules = battle.rules
    widest = max((catches_within(rules, weapon) for weapon in rules.weapons.values()), default=0)
    friends = (man for man in battle.force(unit.side) if man.standing and man.id != unit.id)
    near = [man for man in friends if within(man.at, unit.at, 4 * widest + 1)]
    if not (near and unit.standing):
        return None
    if not (begun := next_turn(battle.with_units(unit), unit.side.enemy, battle)):
        return None
    enemies = in_the_field(begun, begun.side)
    found = (bunch for enemy in enemies for bunch in _bunches(begun, enemy, unit, near))
    return max(found, key=attrgetter("gravity"), default=None)


def catches_within(rules: Ruleset, weapon: Weapon) -> int:
    """Returns about how far from its target the weapon may catch another man, or else 0."""
    if weapon.kind is Kind.FLAME:
        return (weapon.range + 1) // 2
    return rules.spread if weapon.kind is Kind.MACHINE_GUN else weapon.blast or 0


def _bunches(battle: Battle, enemy: Unit, unit: Unit, near: list[Unit]) -> Iterator[Bunch]:
    cache, rules = cache_of(battle.scenario), battle.rules
    board, wrecks = cache.board, cache.wrecks(battle)
    places = on_the_move(battle, enemy).area | board.bit(enemy.at)

    def origins(weapon: Weapon, aim: Cell) -> CellSet:
        return places & cache.origins(aim, None, wrecks)[Terms(weapon.range, shooter=enemy.shape)]

    for weapon in (w for w in ready_weapons(battle, enemy) if catches_within(rules, w)):
        at_him = origins(weapon, unit.at)
        if weapon.kind is Kind.MACHINE_GUN:
            for man in near:
                if within(man.at, unit.at, rules.spread) and at_him & origins(weapon, man.at):
                    yield Bunch((unit, man), enemy, weapon)
            continue
        if weapon.kind is Kind.FLAME:
            attacks = [(enemy.but(at=cell), unit.at) for cell in board.cells(at_him)]
        else:
            aims = cells_within(battle.map, unit.at, weapon.blast or 0)
            attacks = [(enemy, a) for a in aims if board.bit(a) & board.aims and origins(weapon, a)]
        for attacker, aim in attacks:
            caught = victims(battle, attacker, weapon, aim)
            men = [man for man in caught if man.side is unit.side and man.standing]
            if len(men) > 1 and any(man.id == unit.id for man in men):
                yield Bunch(tuple(men), enemy, weapon)
