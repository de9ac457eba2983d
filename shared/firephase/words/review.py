"""Luck and orders, in a player's words."""

from firephase.locales import _, ngettext
from firephase.rules.combat.targeting import plan_attack
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Side
from firephase.words.names import facing_name, named, side_name, unit_name


def luck_words(change: float, side: Side | None = None) -> str:
    """Says what the dice did to a side's win chance, or with no side to the reader's."""
    if not (n := abs(round(100 * change))):
        return _("The dice were even.")
    if side and change > 0:
        words = _("The dice gave {side} {points}.")
    elif side:
        words = _("The dice cost {side} {points}.")
    elif change > 0:
        words = _("The dice gave you {points}.")
    else:
        words = _("The dice cost you {points}.")
    points = ngettext("{n} point of win chance", "{n} points of win chance", n).format(n=n)
    return words.format(points=points, side=side and side_name(side))


def order_words(battle: Battle, order: o.Order) -> str:
    """Returns a legal order, as what a player would do."""

    def name(unit: str) -> str:
        return unit_name(battle.units[unit])

    match order:
        case o.Move(unit, to, facing) if facing and battle.units[unit].is_vehicle:
            words = _("move {unit} to {cell}, facing {facing}")
            return words.format(unit=name(unit), cell=to, facing=facing_name(facing))
        case o.Move(unit, to):
            return _("move {unit} to {cell}").format(unit=name(unit), cell=to)
        case o.Attack(unit):
            plan = plan_attack(battle, order)
            whom = ", ".join(unit_name(shot.target) for shot in plan.shots) or plan.aim
            words = _("attack {target} with {unit} ({weapon})")
            return words.format(target=whom, unit=name(unit), weapon=named(plan.weapon.name))
        case o.Heal(unit, patient):
            return _("treat {target} with {unit}").format(target=name(patient), unit=name(unit))
        case o.BailOut(unit, to):
            return _("bail out of {unit} to {cell}").format(unit=name(unit), cell=to)
        case o.StepAside(to):
            return _("dodge to {cell}").format(cell=to)
        case o.Withdraw():
            return _("withdraw")
        case o.Stay():
            return _("stay in the vehicle")
    return _("end the phase")
