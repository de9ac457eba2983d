"""What a unit could hope to do from each cell, by the estimate in which nobody is in the way."""

from collections import defaultdict
from operator import itemgetter

from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.worth import Prices, Worth, attack_worth
from firephase.bots.evaluation.firing import Option, treatment_gain
from firephase.rules.combat.healing import needs_treatment
from firephase.rules.combat.melee import is_locked
from firephase.rules.combat.targeting import plan_attack
from firephase.rules.combat.weapons import has_attack_left, out_of_reach
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.orders import Attack, Heal
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import Unit
from firephase.rules.space.cell_sets import CellSet

_ANYWHERE: CellSet = -1
_NEAR_ENOUGH = 0.8  # of the next hope, so that the rules are not asked about that one too

# Its gain, the cells from which it can be made, its target's cell if the hull must point there,
# and its weapon and target.
_Hope = tuple[float, CellSet, CellSet, str, str]


class FireMap:
    """The gain of a unit's best attacks, or of its best treatment, from each cell of `reach`."""

    def __init__(
        self,
        battle: Battle,
        unit: Unit,
        enemies: list[Unit],
        worth: Worth,
        prices: Prices,
        reach: CellSet,
    ) -> None:
        cache = cache_of(battle.scenario)
        self._board = board = cache.board
        self._unit, self._worth, self._prices, self._reach = unit, worth, prices, reach
        if not has_attack_left(unit.but(inside=None) if unit.inside else unit):  # He may get out.
            reach = 0
        elif is_locked(battle, unit):
            reach = board.bit(unit.at)
        slots: dict[int, list[_Hope]] = defaultdict(list)
        against, longest = cache.armament(battle, unit).against, cache.ranges[unit.type.id]
        wrecks, shape = cache.wrecks(battle), unit.shape
        self.facing_matters = False
        for enemy in enemies:
            if not reach & board.lines_to(enemy.at, enemy.shape, shape)[longest]:
                continue
            origins = cache.origins(enemy.at, enemy.facing if enemy.is_vehicle else None, wrecks)
            stake = worth[enemy.id]
            for number, slot in against(enemy).slots:
                for attack in slot:
                    weapon, terms, hull = attack.weapon, attack.terms, attack.hull
                    if weapon and not terms.blast and (cells := reach & origins[terms]):
                        hope = attack.loss * stake, cells, hull and origins.target, weapon, enemy.id
                        slots[number].append(hope)
                        self.facing_matters |= hull
        self._slots = [sorted(slot, key=itemgetter(0), reverse=True) for slot in slots.values()]
        self._treatments = []
        for friend in battle.force(unit.side) if unit.has(Trait.MEDIC) else ():
            if needs_treatment(battle, unit, friend):
                beside = board.disc(friend.at, 1) if friend.id != unit.id else _ANYWHERE
                self._treatments.append((treatment_gain(friend, worth, prices), beside, friend.id))

    def by_cell(self) -> dict[Cell, float]:
        """Returns the gain on each cell that has one, with hull weapons pointing the best way."""
        gains, cells = dict[Cell, float](), self._board.cells
        for slot in self._slots:
            left = self._reach
            for gain, origins, _, _, _ in slot:
                if origins := origins & left:
                    left ^= origins
                    for cell in cells(origins):
                        gains[cell] = gains.get(cell, 0) + gain
        for gain, beside, _ in self._treatments:
            for cell in cells(beside & self._reach):
                gains[cell] = max(gains.get(cell, 0), gain)
        return gains

    def at(self, cell: Cell, facing: Facing) -> float:
        """Returns the gain of a vehicle that stands so, whose hull weapons point as it does."""
        bit, arc, total = self._board.bit(cell), self._board.wedge(cell, facing), 0.0
        for slot in self._slots:
            for gain, origins, target, _, _ in slot:
                if origins & bit and (not target or target & arc):
                    total += gain
                    break
        return total

    def checked(self, there: Battle) -> list[Option]:
        """Returns each slot's best option that the rules allow, with the unit as it is `there`."""
        unit, found = there.units[self._unit.id], []
        bit, weapons = self._board.bit(unit.at), there.rules.weapons
        for slot in self._slots:
            best, asked = None, set()
            for hope, origins, _, weapon, target in slot:
                if best and best.gain >= hope * _NEAR_ENOUGH:
                    break
                if origins & bit and (weapon, target) not in asked:
                    asked.add((weapon, target))
                    enemy = there.units[target]
                    if out_of_reach(there, unit, weapons[weapon], enemy.at, enemy.shape):
                        continue  # Most are, and a plan takes far longer to be refused.
                    try:
                        plan = plan_attack(there, Attack(unit.id, weapon, (target,)))
                    except Refusal:
                        continue
                    gain = attack_worth(plan, self._worth, self._prices)
                    if gain > (best.gain if best else 0):
                        best = Option(gain, plan.order, plan)
            if best:
                found.append(best)
        for gain, beside, patient in self._treatments:
            if beside & bit and gain > (found[0].gain if found else 0):
                found = [Option(gain, Heal(unit.id, patient))]
        return found
