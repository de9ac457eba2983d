"""One attack with no map. It is set out on a strip of ground, so that the core can judge it."""

from typing import NamedTuple

from msgspec.structs import replace

from firephase.locales import _
from firephase.plain import plain
from firephase.rules.combat.harm import shoot
from firephase.rules.combat.targeting import Plan, PlannedShot, plan_attack, plan_shot
from firephase.rules.combat.weapons import can_harm
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Question
from firephase.rules.model.geometry import Face, sector
from firephase.rules.model.grid import Cell, Facing, Map
from firephase.rules.model.orders import Attack
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import Ruleset, Trait, UnitType
from firephase.rules.model.scenario import HouseRule, Scenario
from firephase.rules.model.units import Side, Unit, muster
from firephase.rules.resolution import Resolution
from firephase.words.names import face_name, named, state_name
from firephase.words.refusals import explain

ATTACKER, TARGET = "attacker", "target"

_SQUARE_ON = (Facing.W, Facing.N, Facing.E, Facing.S)


class Setup(NamedTuple):
    """All that the book asks about a shot. The target is taken to be in line and in arc."""

    attacker: UnitType
    target: UnitType
    distance: int  # by `lengths.ruler`
    weapon: str | None = None  # None: the first that can harm
    commander: bool = False  # one is near the attacker
    wounds: int = 0  # the target's, or its damage
    face: Face | None = None  # None: the front
    off_sector: bool = False
    cover: bool = False  # the house rule


class NoShot(Exception):
    """The shot cannot be made. Its text says why, in the reader's language."""

    def __init__(self, why: Why, words: str) -> None:
        super().__init__(plain(words))
        self.why = why


class TableShot(NamedTuple):
    """The attack, and the position that was made up for it."""

    battle: Battle
    plan: Plan

    @property
    def aimed(self) -> PlannedShot:
        """Returns the shot that falls on the target. A blast may catch the thrower too."""
        return next(shot for shot in self.plan.shots if shot.target.id == TARGET)

    def resolve(self, dice: list[int]) -> Resolution:
        """Settles the attack with these dice. Raises `OutOfDice`."""
        resolution = Resolution(self.battle, dice)
        shoot(self.plan, resolution)
        return resolution


def table_shot(rules: Ruleset, setup: Setup) -> TableShot:
    """Plans the attack that the set-up describes. Raises `NoShot`."""
    _require_sense(setup)
    battle = _position(rules, setup)
    plan = _plan(battle, setup.weapon)
    if not setup.off_sector:
        return TableShot(battle, plan)
    # The strip has no place from which every face is seen off its sector, so this one is named.
    face = setup.face or Face.FRONT
    aimed = plan_shot(battle, plan.attacker, plan.weapon, battle.units[TARGET], face)
    shots = tuple(aimed if shot.target.id == TARGET else shot for shot in plan.shots)
    return TableShot(battle, replace(plan, shots=shots))


def type_name(unit: Unit) -> str:
    """Returns what to call a unit where there is no map: its type alone."""
    return named(unit.type.name)


def attack_words(made: TableShot) -> str:
    """Says who attacks whom, and with what."""
    target, face = type_name(made.aimed.target), made.aimed.face
    return _("{unit} attacks {target} ({weapon})").format(
        unit=type_name(made.plan.attacker),
        target=f"{target}, {face_name(face)}" if face else target,
        weapon=named(made.plan.weapon.name),
    )


def outcome_words(made: TableShot, resolution: Resolution) -> list[str]:
    """Returns what to mark on the table, a sentence to a line."""
    lines = []
    asked = {(choice.question, choice.unit) for choice in resolution.battle.choices}
    for before in (shot.target for shot in made.plan.shots):
        name, after = type_name(before), resolution.battle.units[before.id]
        if (Question.DODGE, before.id) in asked:
            lines.append(f"{name}: " + _("dodged: move him to a free neighbouring cell"))
        elif after.damage != before.damage:
            lines.append(f"{name}: {state_name(before.state)} > {state_name(after.state)}")
        if before.is_vehicle and not after.crewed:
            lines.append(_("Everyone inside is killed."))
        elif (Question.BAIL_OUT, before.id) in asked:
            lines.append(_("Its crew may bail out."))
    return lines or [_("Nobody is harmed.")]


def _require_sense(setup: Setup) -> None:
    target = named(setup.target.name)
    if not setup.attacker.weapons:
        words = _("{unit} has no weapon.").format(unit=named(setup.attacker.name))
        raise NoShot(Why.NO_SUCH_WEAPON, words)
    if not setup.target.is_vehicle and (setup.face or setup.off_sector):
        words = _("{unit} is a soldier. Only a vehicle or a gun has faces and sectors.")
        raise NoShot(Why.FACE_HIDDEN, words.format(unit=target))
    if setup.wounds >= setup.target.hits:
        words = _("{unit} is out of the battle at {n} wounds or damage: give fewer.")
        raise NoShot(Why.NO_TARGET, words.format(unit=target, n=setup.target.hits))


def _position(rules: Ruleset, setup: Setup) -> Battle:
    """Sets out a commander, the attacker and the target, from west to east."""
    side, here, there = Side.STEEL, Cell(1, 0), Cell(1 + setup.distance, 0)
    own = (f for f in _SQUARE_ON if sector(there, f, here) is (setup.face or Face.FRONT))
    facing = next(own).turned(2 * setup.off_sector)
    units = [
        muster(rules, ATTACKER, setup.attacker.id, side, here).but(facing=Facing.E),
        muster(rules, TARGET, setup.target.id, side.enemy, there).but(
            facing=facing, damage=setup.wounds
        ),
    ]
    commanders = [kind.id for kind in rules.types.values() if Trait.COMMANDER in kind.traits]
    if setup.commander and not commanders:
        raise NoShot(Why.NO_SUCH_UNIT, _("This ruleset has no commander."))
    if setup.commander:
        units.append(muster(rules, "commander", commanders[0], side, Cell(0, 0)))
    ground = Map(("." * there.x + ("," if setup.cover else "."),))
    house_rules = (HouseRule.COVER,) if setup.cover else ()
    return Battle.start(Scenario(rules, ground, tuple(units), house_rules=house_rules))


def _plan(battle: Battle, weapon: str | None) -> Plan:
    """Takes the named weapon, or the first that can harm. A man locked in melee strikes a blow."""
    target, carried = battle.units[TARGET], battle.units[ATTACKER].type.weapons
    harmful = [each for each in carried if can_harm(battle.rules.weapons[each], target)]
    *fallbacks, last = [weapon] if weapon else harmful or [next(iter(carried))]
    for each in fallbacks:
        try:
            return _attack(battle, each)
        except NoShot as refusal:
            if refusal.why is not Why.LOCKED_IN_MELEE:
                raise
    return _attack(battle, last)


def _attack(battle: Battle, weapon: str) -> Plan:
    """The commander only lends his aim, so a blast does not reach him."""
    try:
        plan = plan_attack(battle, Attack(ATTACKER, weapon, (TARGET,)))
    except Refusal as refusal:
        words = explain(refusal, battle, type_name)
        if refusal.why is Why.OUT_OF_RANGE:  # he may not have named the weapon, nor used cells
            words = _("{weapon} is out of range: it reaches {range} cells, and not {distance}.")
            words = words.format(weapon=named(battle.rules.weapons[weapon].name), **refusal.details)
        raise NoShot(refusal.why, words) from None
    return replace(plan, shots=tuple(s for s in plan.shots if s.target.id in (ATTACKER, TARGET)))
