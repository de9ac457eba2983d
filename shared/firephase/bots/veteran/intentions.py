"""What the friends who are already in place mean to fire at, and whether a mover spoils that."""

from firephase.analysis.estimates.worth import condition, expected_loss
from firephase.bots.evaluation.firing import Option
from firephase.rules.combat.targeting import Plan
from firephase.rules.combat.weapons import out_of_reach
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.space.cell_sets import CellSet, CellSets, cell_sets


class Intention:
    """An attack that a friend has lined up. `spares` holds the share that it leaves each target."""

    def __init__(self, battle: Battle, plan: Plan, gain: float) -> None:
        self.gain, self._plan, self._shot = gain, plan, plan.aimed_shot
        self.spares = [
            (s.target.id, 1 - expected_loss(s) / condition(s.target)) for s in plan.shots
        ]
        self._between = _box(cell_sets(battle.map), plan.attacker.at, plan.aim)
        self._screened: dict[tuple[CellSet, CellSet], bool] = {}

    def is_screened(self, battle: Battle) -> bool:
        """Tells whether somebody now blocks its line, which only those between its ends can do."""
        if not self._shot:
            return False
        blockers, plan = battle.blockers, self._plan
        key = blockers.cells & self._between, blockers.squares & self._between
        if (screened := self._screened.get(key)) is None:
            why = out_of_reach(
                battle, plan.attacker, plan.weapon, plan.aim, self._shot.target.shape
            )
            screened = self._screened[key] = why is not None
        return screened


def intentions(battle: Battle, options: list[Option]) -> list[Intention]:
    return [Intention(battle, option.plan, option.gain) for option in options if option.plan]


def _box(sets: CellSets, a: Cell, b: Cell) -> CellSet:
    """Returns the rectangle that has these two cells for corners."""
    columns = sets.staying(-min(a.x, b.x)) & sets.staying(sets.width - 1 - max(a.x, b.x))
    rows = (1 << (max(a.y, b.y) + 1) * sets.stride) - (1 << min(a.y, b.y) * sets.stride)
    return columns & rows
