"""What `firephase odds` finds, and how it prints it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from rich.text import Text

from firephase import Attack, Battle, Cell, Plan, PlannedShot, Refusal, Unit, Why
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.combat.odds import odds
from firephase.rules.combat.targeting import legal_attacks, may_target, plan_attack, second_targets
from firephase.rules.combat.weapons import ready_weapon
from firephase.rules.model.units import STATES
from firephase.rules.space.lines_of_fire import faces_seen
from firephase.words.names import accuracy_name, face_name, named, percent, state_name
from firephase.words.refusals import explain
from firephase.words.terms import house_rules_notice
from firephase_client.reports.columns import Words, columns, dim, tag, title
from firephase_client.reports.naming import target_named, unit_named

_BAR = 24


class AimedShot(NamedTuple):
    """One target's share of an attack."""

    plan: Plan
    shot: PlannedShot


class AttackSurvey(NamedTuple):
    """The attacks that were asked about, and why any other weapon cannot be used."""

    battle: Battle
    entries: list[AimedShot]
    refused: dict[str, Refusal] | None = None  # by weapon: for a named target, or with no attack


def survey(battle: Battle, attacker: str | None, target: str | None) -> AttackSurvey:
    """Finds the attacks of all units, of one, or of one on one target.

    Raises `Refusal` for a wrong name.
    """
    if attacker is None:
        return AttackSurvey(
            battle, [e for unit in battle.units.values() for e in _entries(battle, unit)]
        )
    unit = unit_named(battle, attacker)
    if target is not None:
        return _duel(battle, unit, target_named(battle, target))
    entries = _entries(battle, unit)
    return AttackSurvey(battle, entries, None if entries else _unready(battle, unit))


def _entries(battle: Battle, attacker: Unit) -> list[AimedShot]:
    return [
        AimedShot(plan, shot)
        for plan in legal_attacks(battle, attacker, own_empty=True)
        if (shot := plan.aimed_shot)
    ]


def _unready(battle: Battle, unit: Unit) -> dict[str, Refusal]:
    refused = {}
    for weapon in unit.type.weapons:
        try:
            ready_weapon(battle, unit, weapon)
        except Refusal as refusal:
            refused[weapon] = refusal
    return refused


def _duel(battle: Battle, attacker: Unit, aim: str | Cell) -> AttackSurvey:
    """At an empty cell, the entries are those whom a grenade or flame would cover."""
    target = battle.units[aim] if isinstance(aim, str) else battle.occupants.get(aim)
    entries, refused = [], {}
    for weapon in attacker.type.weapons:
        try:
            if target and not may_target(battle, attacker, target):
                raise Refusal(Why.FRIENDLY_TARGET, target=target.id)
            for face in faces_seen(battle, target, attacker) if target else [None]:
                order = Attack(attacker.id, weapon, (target.id if target else aim,), face)
                plan = plan_attack(battle, order)
                shots = [plan.aimed_shot] if plan.aimed_shot else plan.shots
                entries += [AimedShot(plan, shot) for shot in shots]
        except Refusal as refusal:
            refused[weapon] = refusal
    return AttackSurvey(battle, entries, refused)


def survey_json(found: AttackSurvey) -> dict[str, Any]:
    answer = {"attacks": [_entry_json(*entry) for entry in found.entries]}
    if found.refused is not None:
        answer["not_allowed"] = [
            {"weapon": weapon, "refused": refusal.why, "message": explain(refusal, found.battle)}
            for weapon, refusal in found.refused.items()
        ]
    return answer


def _entry_json(plan: Plan, shot: PlannedShot) -> dict[str, Any]:
    return {
        "attacker": plan.attacker.id,
        "weapon": plan.weapon.id,
        "target": shot.target.id,
        **chances_json(shot),
    }


def chances_json(shot: PlannedShot) -> dict[str, Any]:
    """Returns what one shot needs and why, and the exact chance of each state."""
    return {
        "face": shot.face,
        "needs": shot.accuracy.needs,
        "outcomes": {state: str(chance) for state, chance in odds(shot).items()},
        "reason": shot.accuracy.reason,
    } | ({"cover": True} if shot.accuracy.cover else {})


def chances_lines(chances: Mapping[str, Fraction]) -> Iterator[Text]:
    rows = [(state_name(s), percent(p), dim(str(p)), _bar(p)) for s, p in chances.items()]
    return columns(rows, right=(1, 2))


def survey_lines(found: AttackSurvey) -> Iterator[Words]:
    """Yields a table for each attacker, or a chart for each attack on a named target."""
    if rules := found.battle.scenario.house_rules:
        yield dim(house_rules_notice(rules))
    if not found.entries:
        yield _("No attack is possible.")
    by_attacker = groupby(found.entries, key=lambda entry: entry.plan.attacker)
    for n, (attacker, group) in enumerate(by_attacker):
        if n:
            yield ""
        yield title(attacker)
        entries = list(group)
        if found.refused is None:
            yield from _table([entry for entry in entries if not entry.shot.target.is_vehicle])
            yield from _table([entry for entry in entries if entry.shot.target.is_vehicle])
        else:
            for entry in entries:
                yield from _chart(found.battle, *entry)
    if found.refused:
        yield ""
        yield Text(_("Not allowed"), "bold")
        reasons = found.refused.items()
        yield from columns([(plain(arms), explain(why, found.battle)) for arms, why in reasons])


def _table(entries: list[AimedShot]) -> Iterator[Text]:
    """Yields two lines to an attack: the round figures, and under them the exact ones."""
    if not entries:
        return
    chances = [odds(entry.shot) for entry in entries]
    states = [state for state in STATES if any(state in outcomes for outcomes in chances)]
    hulls, crews = zip(*(state.partition("+")[::2] for state in states), strict=True)
    heading = [parts for parts in (hulls, crews) if any(parts)]
    rows: list[list[Words]] = [
        ["", *(Text(state_name(p), "bold") if p else "" for p in parts)] for parts in heading
    ]
    for (plan, shot), outcomes in zip(entries, chances, strict=True):
        row = [outcomes.get(state) for state in states]
        rows.append([_attack(plan, shot), *(percent(p) if p else dim("-") for p in row)])
        rows.append([dim(f"  {accuracy_name(shot.accuracy)}"), *(dim(str(p or "")) for p in row)])
    yield from columns(rows, right=range(1, len(states) + 1))


def _attack(plan: Plan, shot: PlannedShot) -> Text:
    face = f", {face_name(shot.face)}" if shot.face else ""
    return Text.assemble(plain(plan.weapon.id), " > ", tag(shot.target), face)


def _chart(battle: Battle, plan: Plan, shot: PlannedShot) -> Iterator[Words]:
    yield ""
    yield Text.assemble(_attack(plan, shot), dim(f" ({named(plan.weapon.name)})"))
    yield f"  {accuracy_name(shot.accuracy)}"
    yield from chances_lines(odds(shot))
    if others := [plain(other.target.id) for other in plan.shots if other is not shot]:
        yield "  " + _("also covers: {units}").format(units=", ".join(others))
    if seconds := [plain(burst.shots[1].target.id) for burst in second_targets(battle, plan)]:
        yield "  " + _("may add a second target: {units}").format(units=", ".join(seconds))


def _bar(chance: Fraction) -> str:
    return "#" * max(1, round(_BAR * chance))
