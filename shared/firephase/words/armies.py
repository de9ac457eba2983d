"""Armies and their faults, in words."""

from collections import Counter
from typing import assert_never

from firephase.files.names import nearest
from firephase.locales import _, ngettext
from firephase.plain import plain
from firephase.rules.model.battle import Battle
from firephase.rules.model.ruleset import Ruleset, UnitType
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Allowance, Army, ArmyFault, ArmyFlaw, on_sale
from firephase.words.names import named, side_name


def army_words(rules: Ruleset, army: Army) -> str:
    """Lists the types in the ruleset's order, as in "Rifleman ×4, Medic"."""
    counted = (
        (named(kind.name), army[kind.id]) for kind in rules.types.values() if kind.id in army
    )
    return ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in counted)


def force_words(battle: Battle, side: Side) -> str:
    """Counts and lists a side's known army, with those whom the scenario gives it."""
    given = (unit.type.id for unit in battle.scenario.units if unit.side is side and unit.active)
    force = Counter(battle.armies[side]) + Counter(given)
    units = ngettext("{n} unit", "{n} units", force.total()).format(n=force.total())
    return f"{units}: {army_words(battle.rules, force)}"


def fault_words(fault: ArmyFault, allowance: Allowance, *, ids: bool = True) -> str:
    """Says what is wrong with an army. A type's id is given only for whoever mends a file."""
    kind = allowance.rules.types.get(fault.type)
    near = nearest(fault.type, (kind.id for kind in on_sale(allowance.rules, allowance.side)))
    words = _sentence(fault.flaw, suggests=bool(near)).format(
        type=named(kind.name) + f" ({plain(kind.id)})" * ids if kind else plain(fault.type),
        near=plain(near or ""),
        side=side_name(allowance.side),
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


def _sentence(flaw: ArmyFlaw, *, suggests: bool) -> str:
    match flaw:
        case ArmyFlaw.UNKNOWN_TYPE if suggests:
            return _("There is no type {type}. Did you mean {near}?")
        case ArmyFlaw.UNKNOWN_TYPE:
            return _("There is no type {type}.")
        case ArmyFlaw.NOT_ON_SALE:
            return _("{type} has no cost, so it is not on sale.")
        case ArmyFlaw.WRONG_SIDE:
            return _("{type} belongs to the other side.")
        case ArmyFlaw.BAD_COUNT:
            return _("{type}: {has} is no number of units.")
        case ArmyFlaw.OVER_LIMIT:
            return _("{type}: {has} taken, and the limit is {most}.")
        case ArmyFlaw.OVER_BUDGET:
            return _("Over budget by {over}: the cost is {has}, and the budget {most}.")
        case ArmyFlaw.EMPTY:
            return _("The army has no units.")
        case ArmyFlaw.TOO_MANY_UNITS:
            return _("Too many units: {has}, and there is room for {most}.")
        case ArmyFlaw.TOO_MANY_VEHICLES:
            return _("Too many vehicles: {has}, and there is room for {most}.")
        case _:
            assert_never(flaw)
