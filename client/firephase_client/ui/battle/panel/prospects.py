"""Before a move: whom the unit could hit from there, and what the house rules make of it."""

from firephase.locales import _
from firephase.rules.combat.odds import overrun_odds
from firephase.rules.combat.targeting import Plan
from firephase.rules.fold import would_watch
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Choice, Question
from firephase.rules.model.orders import BailOut
from firephase.rules.model.scenario import HouseRule
from firephase.rules.model.units import Unit
from firephase.rules.movement.overwatch import chance_of_harm
from firephase.rules.referee import resolve
from firephase.rules.space.cover import COVERING_GROUND, gives_cover, shelters
from firephase.words.names import percent
from firephase.words.objectives import holds_nothing
from firephase.words.refusals import bail_out_warning
from firephase_client.play.cursor import Cursor
from firephase_client.play.forecasts.dangers import DangerWatch
from firephase_client.play.forecasts.previews import one_way_line
from firephase_client.play.intent import Outlook, Simple, Walk
from firephase_client.ui.battle.panel.danger_lines import danger_lines
from firephase_client.ui.battle.panel.forecast import harm_chance
from firephase_client.ui.cards.units import card, chip, chips, short_name
from firephase_client.ui.text import Line, Span, flow, paragraph, rule

_CHOICE_ROWS = 5


def outlook_lines(outlook: Outlook, width: int) -> list[Line]:
    """Whom the unit could harm, and what the house rules make of its place."""
    targets = [_target(outlook.battle, plan) for plan in outlook.attacks]
    heading = Span(_("Could harm:"), "good") if targets else Span(_("No target in reach."), "dim")
    lines = [[heading], *flow(targets, width)[:2]]
    return lines + place_lines(outlook, width)


def walk_warnings(cursor: Cursor, outlook: Outlook, width: int) -> list[Line]:
    """Tells who would be run over, and whose shot the unit would stand in the way of."""
    battle, after = cursor.battle, outlook.battle
    lines = []
    for unit in battle.force(outlook.unit.side.enemy) if outlook.unit.is_vehicle else ():
        if after.units[unit.id].lost and unit.on_map:
            words = _("run over: {chance}").format(chance=percent(overrun_odds(battle, unit)))
            lines.append([*chip(battle, unit, " "), Span(words, "warn")])
    if shots := cursor.selection and cursor.selection.friends_shots:
        lines += _friends(battle, _("Blocks the shot of"), shots.blocked(after), "bad", width)
        lines += _friends(battle, _("Opens a shot for"), shots.opened(after), "good", width)
    return lines


def choice_lines(
    cursor: Cursor, choice: Choice, threats: DangerWatch | None, width: int
) -> list[Line]:
    """What the dodger or the crew would face on the cursor's cell."""
    battle, unit = cursor.battle, cursor.battle.units[choice.unit]
    lines = [*card(battle, unit, width), rule(width)]
    if choice.question is Question.BAIL_OUT:
        words = _(
            "A crew dies with its vehicle. Outside it is one soldier, and the vehicle is empty."
        )
        lines += paragraph(words, width, "dim") + bail_out_lines(battle, unit, width)
    match cursor.intent:
        case Simple(BailOut() as order):
            battle = resolve(battle, unit.side, order).battle
            unit = battle.occupants[cursor.cell]
        case Simple():
            battle = battle.with_units(unit := unit.but(at=cursor.cell))
    look = threats.closely(battle, unit) if threats else None
    return [*lines, [Span(f"{unit.at}:")], *danger_lines(battle, look, width, _CHOICE_ROWS)]


def bail_out_lines(battle: Battle, vehicle: Unit, width: int) -> list[Line]:
    """What its crew would give up by leaving now, if anything."""
    words = bail_out_warning(battle, vehicle)
    return paragraph(words, width, "warn") if words else []


def _target(battle: Battle, plan: Plan) -> Line:
    assert plan.aimed_shot
    spent = f" {short_name(plan.weapon)}" if plan.weapon.id in plan.attacker.ammo else ""
    return chip(battle, plan.aimed_shot.target, f" {percent(harm_chance(plan.aimed_shot))}{spent}")


def one_way_lines(cursor: Cursor, width: int) -> list[Line]:
    """Says who alone has a line of fire, and what hides him from the other."""
    if not (cursor.unit and (line := one_way_line(cursor))):
        return []
    if line.seer.id == cursor.unit.id:
        words = _("One-way line: you see an edge of {enemy}, but {screens} hides you from him.")
        enemy, ink = line.blind, "good"
    else:
        words = _("One-way line: {enemy} sees your edge, but {screens} hides him from you.")
        enemy, ink = line.seer, "warn"
    screens = "+".join(map(str, line.screens[:2]))
    return paragraph(words.format(enemy=enemy.at, screens=screens), width, ink)


def _friends(battle: Battle, heading: str, plans: list[Plan], ink: str, width: int) -> list[Line]:
    friends = [plan.attacker for plan in plans]
    return [[Span(heading, ink)], *chips(battle, friends, width)] if plans else []


def overwatch_lines(battle: Battle, walk: Walk, width: int) -> list[Line]:
    """The risk on the way, and each watcher with the cell at which he would fire."""
    if not walk.fire:
        return []
    words = _("Overwatch: {chance} to be harmed").format(chance=percent(chance_of_harm(walk.fire)))
    shots = [chip(battle, shot.plan.attacker, f">{shot.plan.aim}") for shot in walk.fire]
    return [*paragraph(words, width, "bad"), *flow(shots, width)[:2]]


def place_lines(outlook: Outlook, width: int) -> list[Line]:
    """Whether the unit would fail to hold the place, be in cover there, or go on watch."""
    battle, unit, rules = outlook.battle, outlook.unit, outlook.battle.scenario.house_rules
    lines = paragraph(idle, width, "warn") if (idle := holds_nothing(battle, unit)) else []
    if HouseRule.COVER in rules and unit.standing and (words := _cover_words(battle, unit)):
        lines += paragraph(words, width, "good")
    if HouseRule.OVERWATCH in rules and would_watch(battle, unit):
        lines += paragraph(_("If it does nothing: on watch."), width, "dim")
    return lines


def overwatch_hint(walk: Walk) -> Span:
    """Returns the hint for a move that draws fire."""
    words = _("Enter moves to {cell} under overwatch: {chance} to be harmed, and no way back.")
    chance = percent(chance_of_harm(walk.fire))
    return Span(words.format(cell=walk.route.cell, chance=chance), "warn")


def _cover_words(battle: Battle, unit: Unit) -> str:
    if battle.map.terrain[unit.at] in COVERING_GROUND:
        return _("In cover from all sides.")
    if not shelters(battle, unit.at):
        return ""
    enemies = [enemy for enemy in battle.force(unit.side.enemy) if enemy.active and enemy.on_map]
    covered = sum(gives_cover(battle, unit.at, enemy.at) for enemy in enemies)
    return _("In cover from {n} of {all} enemies.").format(n=covered, all=len(enemies))
