"""Armies and their faults, in words."""

from collections import Counter

from firephase.files.names import nearest
from firephase.locales import N_, _, ngettext
from firephase.plain import plain
from firephase.rules.model.battle import Battle
from firephase.rules.model.ruleset import Ruleset, UnitType
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Allowance, Army, ArmyFault, ArmyFlaw, on_sale
from firephase.words.names import named

_FLAWS = {
    ArmyFlaw.UNKNOWN_TYPE: N_("There is no type {type}."),
    ArmyFlaw.NOT_ON_SALE: N_("{type} has no cost, so it is not on sale."),
    ArmyFlaw.WRONG_SIDE: N_("{type} belongs to the other side."),
    ArmyFlaw.BAD_COUNT: N_("{type}: {has} is no number of units."),
    ArmyFlaw.OVER_LIMIT: N_("{type}: {has} taken, and the limit is {most}."),
    ArmyFlaw.OVER_BUDGET: N_("Over budget by {over}: the cost is {has}, and the budget {most}."),
    ArmyFlaw.EMPTY: N_("The army has no units."),
    ArmyFlaw.TOO_MANY_UNITS: N_("Too many units: {has}, and there is room for {most}."),
    ArmyFlaw.TOO_MANY_VEHICLES: N_("Too many vehicles: {has}, and there is room for {most}."),
}


def army_words(rules: Ruleset, army: Army) -> str:
    """Lists the types in the ruleset's order, as in "Rifleman ×4, Medic"."""
    counted = (
        (named(kind.name), army[kind.id]) for kind in rules.types.values() if kind.id in army
    )
    return ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in counted)


def given_units(battle: Battle, side: Side) -> Counter[str]:
    """Counts by type the units that the scenario adds to the side's army."""
    return Counter(u.type.id for u in battle.scenario.units if u.side is side and u.active)


def force_words(battle: Battle, side: Side) -> str:
    """Counts and lists a side's known army, with those whom the scenario gives it."""
    force = Counter(battle.armies[side]) + given_units(battle, side)
    units = ngettext("{n} unit", "{n} units", force.total()).format(n=force.total())
    return f"{units}: {army_words(battle.rules, force)}"


def fault_words(fault: ArmyFault, allowance: Allowance, *, ids: bool = True) -> str:
    """Says what is wrong with an army. A type's id is given only for whoever mends a file."""
    kind = allowance.rules.types.get(fault.type)
    sold = (kind.id for kind in on_sale(allowance.rules, allowance.side))
    near = fault.flaw is ArmyFlaw.UNKNOWN_TYPE and nearest(fault.type, sold)
    words = _("There is no type {type}. Did you mean {near}?") if near else _(_FLAWS[fault.flaw])
    words = words.format(
        type=named(kind.name) + f" ({plain(kind.id)})" * ids if kind else plain(fault.type),
        near=plain(near or ""),
        has=fault.has,
        most=fault.most,
        over=fault.has - fault.most,
    )
    if kind and fault.flaw is ArmyFlaw.OVER_LIMIT and fault.most != kind.limit:
        return f"{words} {limit_words(kind)}"
    return words


def limit_words(kind: UnitType) -> str:
    """Says how many of the type an army may hold."""
    if kind.is_line:
        return _("Line infantry: take any number.")
    rules = []
    if n := kind.per_line:
        words = ngettext(
            "One, and one more for every {n} line soldier.",
            "One, and one more for every {n} line soldiers.",
            n,
        )
        rules.append(words.format(n=n))
    if n := kind.per_points:
        rules.append(_("One for every {n} of the budget, and always one.").format(n=n))
    if kind.limit:
        rules.append(_("At most {n}.").format(n=kind.limit))
    return " ".join(rules)
