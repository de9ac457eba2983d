"""A unit in a letter, and in a few words."""

from string import ascii_uppercase

from firephase.files.rulesets import load_ruleset
from firephase.locales import _
from firephase.rules.combat.melee import is_locked
from firephase.rules.model.battle import Battle
from firephase.rules.model.ruleset import Kind, Ruleset, Trait, UnitType
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.crews import passengers
from firephase.signs import OBJECTIVE
from firephase.words.names import facing_name, objective_name, state_name

_TRAITS = {Trait.COMMANDER: "C", Trait.MEDIC: "H", Trait.SNIPER: "S", Trait.CREW: "K"}
_NOT_FOR_VEHICLES = "RCMSAFHKXOV"  # soldiers, a wreck, a path and a barrel


def condition(battle: Battle, unit: Unit) -> list[str]:
    """Returns the facts about a unit that a player should know, its state first."""
    facts = [state_name(unit.state)]
    if unit.is_vehicle and not unit.lost:
        facts += [f"{unit.damage}/{unit.type.hits}"] if unit.damage else []
        facts.append(_("facing {facing}").format(facing=facing_name(unit.facing)))
        if unit.type.seats:
            riders = len(passengers(battle, unit))
            facts.append(_("seats {taken}/{seats}").format(taken=riders, seats=unit.type.seats))
    if unit.inside and not unit.lost:
        facts.append(_("in a vehicle"))
    if is_locked(battle, unit):
        facts.append(_("in melee"))
    if unit.on_watch and unit.active:
        facts.append(_("on watch"))
    if any(treatment.patient.id == unit.id for treatment in battle.treatments):
        facts.append(_("being treated"))
    listed = (each for each in battle.scenario.objectives if unit.id in each.units)
    return facts + [f"{OBJECTIVE} {objective_name(each)}" for each in listed]


def unit_letter(unit: Unit, rules: Ruleset) -> str:
    """Returns a capital for Steel, a small letter for the Empire, and X for a wreck."""
    if unit.lost and unit.is_vehicle:
        return "X"
    letter = type_letter(unit.type, rules)
    return letter if unit.side is Side.STEEL else letter.lower()


def type_letter(kind: UnitType, rules: Ruleset) -> str:
    """Returns the type's own capital. With none, a soldier gets one by what he does."""
    if kind.letter:
        return kind.letter
    if kind.is_vehicle:
        return _new_vehicles(rules)[kind.id]
    for trait, letter in _TRAITS.items():
        if trait in kind.traits:
            return letter
    weapons = [rules.weapons[weapon] for weapon in kind.weapons]
    if weapons and weapons[0].infantry is None:
        return "A"
    return {Kind.MACHINE_GUN: "M", Kind.FLAME: "F"}.get(weapons[0].kind, "R") if weapons else "R"


def _new_vehicles(rules: Ruleset) -> dict[str, str]:
    """Returns the letters of the vehicles that their ruleset gives none, as in an older log.

    A built-in vehicle keeps its own. Any other takes the first free letter of its id, or else of
    the alphabet, while there are any.
    """
    usual = {kind.id: kind.letter for kind in load_ruleset().types.values()}
    given = {kind.id: kind.letter or usual.get(kind.id) for kind in rules.types.values()}
    taken, letters = {*_NOT_FOR_VEHICLES, *given.values()}, {}
    for kind in rules.types.values():
        if kind.is_vehicle and not given[kind.id]:
            wanted = (c for c in kind.id.upper() + ascii_uppercase if c in ascii_uppercase)
            letters[kind.id] = letter = next((c for c in wanted if c not in taken), "T")
            taken.add(letter)
    return {vehicle: letter for vehicle, letter in (given | letters).items() if letter}
