"""What `firephase resolve` settles, and how it tells it."""

from collections.abc import Iterator
from random import SystemRandom
from typing import Any, NamedTuple

from rich.text import Text

from firephase import (
    Attack,
    Battle,
    Face,
    Plan,
    PlannedShot,
    Resolution,
    Unit,
    fire_phase,
    resolve,
    rolled_by,
)
from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.log import dice_of
from firephase.rules.model.events import Attacked, Shot, Step
from firephase.words.names import accuracy_name, face_name, state_name
from firephase.words.narration import narrate, roll_parts
from firephase.words.terms import house_rules_notice
from firephase_client.reports.columns import Words, columns, dim, tag, title
from firephase_client.reports.naming import target_named, unit_named, weapon_of


class RefereedAttack(NamedTuple):
    """One refereed attack: the battle before it, what came of it, and the dice left over."""

    before: Battle
    resolution: Resolution
    spare: list[int]

    @property
    def shots(self) -> list[Shot]:
        """Returns a shot for each unit that the attack reached."""
        return [event for event in self.resolution.events if isinstance(event, Shot)]

    @property
    def dice(self) -> list[int]:
        return dice_of(self.resolution.events)

    @property
    def dodgers(self) -> list[str]:
        """Returns the ids of those who dodged, and must be moved by hand."""
        last_rolls = ((shot.target, shot.rolls[-1]) for shot in self.shots)
        return [unit for unit, roll in last_rolls if roll.step is Step.DODGE and roll.passed]


def order_named(
    battle: Battle, attacker: str, targets: list[str], weapon: str, face: Face | None
) -> Attack:
    """Returns the attack that these typed names stand for. Raises `Refusal`."""
    unit = unit_named(battle, attacker)
    arms = battle.rules.weapons[weapon_of(battle.rules, unit.type, weapon, unit.id)]
    aims = tuple(target_named(battle, name, cell_first=arms.covers_area) for name in targets)
    return Attack(unit.id, arms.id, aims, face)


def settle(battle: Battle, order: Attack, thrown: list[int] | None) -> RefereedAttack:
    """Resolves the attack with these dice, or random ones. Raises `Refusal` or `OutOfDice`."""
    side = battle.units[order.unit].side
    dice = rolled_by(SystemRandom()) if thrown is None else thrown
    resolution = resolve(fire_phase(battle, side), side, order, dice)
    return RefereedAttack(battle, resolution, (thrown or [])[resolution.dice_used :])


def account_json(account: RefereedAttack) -> dict[str, Any]:
    return {
        "units": {unit.id: unit.state for unit in account.resolution.battle.units.values()},
        "dice_used": account.resolution.dice_used,
        "dice": account.dice,
        "spare_dice": account.spare,
        "dodged": account.dodgers,
    }


def unit_id(unit: Unit) -> str:
    """Says what the commands call a unit."""
    return plain(unit.id)


def attack_lines(battle: Battle, plan: Plan) -> Iterator[Words]:
    """Yields who attacks whom, after any house rules."""
    if rules := battle.scenario.house_rules:
        yield dim(house_rules_notice(rules))
    targets = tuple(shot.target.id for shot in plan.shots)
    attacked = Attacked(plan.attacker.id, plan.weapon.id, plan.aim, targets)
    yield from (Text(line.text, "bold") for line in narrate(battle, [attacked], unit_id))


def account_lines(account: RefereedAttack, plan: Plan) -> Iterator[Words]:
    """Yields the attack roll by roll, and then what it changed."""
    yield from attack_lines(account.before, plan)
    for planned, shot in zip(plan.shots, account.shots, strict=True):
        yield ""
        yield from shot_heading(planned)
        yield from rolls_table(shot, planned.target)
    yield from result_lines(account)
    if account.dice:
        yield _("Dice used: {dice}").format(dice=_listed(account.dice))
    yield from spare_lines(account)


def result_lines(account: RefereedAttack) -> Iterator[Words]:
    """Yields what the attack changed."""
    yield ""
    if not account.shots:
        yield _("It covers nobody.")
    yield from _changes(account)


def spare_lines(account: RefereedAttack) -> Iterator[Words]:
    """Yields the dice that were given and not needed, if any."""
    if account.spare:
        yield _("Spare dice, not used: {dice}").format(dice=_listed(account.spare))


def shot_heading(shot: PlannedShot) -> Iterator[Words]:
    """Yields the target, and what it takes to hit him."""
    yield Text.assemble(title(shot.target), f", {face_name(shot.face)}" if shot.face else "")
    yield dim(f"  {accuracy_name(shot.accuracy)}")


def rolls_table(shot: Shot, target: Unit) -> Iterator[Words]:
    """Yields a line for each roll, and what it meant."""
    return columns([roll_parts(roll, target) for roll in shot.rolls])


def _changes(account: RefereedAttack) -> Iterator[Words]:
    rows: list[tuple[Words, Words]] = []
    for unit in account.resolution.battle.units.values():
        before = account.before.units[unit.id]
        if unit.id in account.dodgers:
            rows.append((tag(unit), _("dodged: move him to a free neighbouring cell")))
        elif unit.damage != before.damage:
            now = Text(state_name(unit.state), "bold")
            rows.append((tag(unit), Text.assemble(state_name(before.state), " > ", now)))
    if rows:
        yield Text(_("Result"), "bold")
        yield from columns(rows)
        yield ""
    elif account.shots:
        yield _("Nobody is harmed.")


def _listed(dice: list[int]) -> str:
    return ",".join(map(str, dice))
