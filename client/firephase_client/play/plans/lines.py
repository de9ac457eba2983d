"""What a unit's place does to lines of fire: its friends', and those that run one way only."""

from typing import NamedTuple

from firephase.rules.combat.targeting import Plan, plan_attack
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Attack
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.units import Unit
from firephase.rules.space.lines_of_fire import has_line_to
from firephase.rules.space.sight import obstacles
from firephase_client.play.advice import Advice


class FriendsShots:
    """The shots that one unit's move could take from its friends, or give them."""

    def __init__(self, battle: Battle, mover: Unit, advice: Advice) -> None:
        self._mover = mover.id
        self._best: list[Plan] = []
        self._screened: list[Plan] = []
        lifted = battle.without(mover)
        for friend in lifted.force(mover.side):
            if friend.on_map:
                plans = advice.targets(lifted, friend)
                clear = [plan for plan in plans if planned(battle, plan.order)]
                self._best += clear[:1]
                self._screened += [plan for plan in plans[:1] if plan not in clear]

    def blocked(self, after: Battle) -> list[Plan]:
        """Lists the friends' best attacks that they can no longer make after the move."""
        stop = after.units[self._mover].at
        near = (plan for plan in self._best if is_between(stop, plan.attacker.at, plan.aim))
        return [plan for plan in near if plan.aim != stop and not planned(after, plan.order)]

    def opened(self, after: Battle) -> list[Plan]:
        """Lists the friends' best attacks that the unit stood in the way of until the move."""
        return [plan for plan in self._screened if planned(after, plan.order)]


class OneWay(NamedTuple):
    """The `seer` has a line to the `blind` unit, from whom the `screens` hide him."""

    seer: Unit
    blind: Unit
    screens: list[Cell]


def one_way(battle: Battle, a: Unit, b: Unit) -> OneWay | None:
    """Returns the line between two units, if only one of them has it."""
    if not (a.on_map and b.on_map) or (there := _sees(battle, a, b)) == _sees(battle, b, a):
        return None
    seer, blind = (a, b) if there else (b, a)
    return OneWay(seer, blind, obstacles(blind.at, seer.at, seer.shape, battle.blockers))


def planned(battle: Battle, order: Attack) -> Plan | None:
    """Returns the attack's plan, or None if the rules refuse it."""
    try:
        return plan_attack(battle, order)
    except Refusal:
        return None


def is_between(cell: Cell, a: Cell, b: Cell) -> bool:
    """This is only a short cut: nothing outside the box round two cells can part them."""
    return min(a.x, b.x) <= cell.x <= max(a.x, b.x) and min(a.y, b.y) <= cell.y <= max(a.y, b.y)


def _sees(battle: Battle, seer: Unit, seen: Unit) -> bool:
    return has_line_to(battle, seer, seen.at, seen.shape, battle.blockers)
