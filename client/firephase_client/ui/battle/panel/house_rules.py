"""What the house rules mean for a move, as lines of the panel."""

from firephase.locales import _
from firephase.rules.fold import would_watch
from firephase.rules.model.battle import Battle
from firephase.rules.model.house_rules import HouseRule
from firephase.rules.model.units import Unit
from firephase.rules.movement.overwatch import chance_of_harm
from firephase.rules.space.cover import COVERING_GROUND, gives_cover, shelters
from firephase.words.names import percent
from firephase_client.play.intent import Outlook, Walk
from firephase_client.ui.cards.units import chip
from firephase_client.ui.text import Line, Span, flow, paragraph


def overwatch_lines(battle: Battle, walk: Walk, width: int) -> list[Line]:
    """The risk on the way, and each watcher with the cell at which he would fire."""
    if not walk.fire:
        return []
    words = _("Overwatch: {chance} to be harmed").format(chance=percent(chance_of_harm(walk.fire)))
    shots = [chip(battle, shot.plan.attacker, f">{shot.plan.aim}") for shot in walk.fire]
    return [*paragraph(words, width, "bad"), *flow(shots, width)[:2]]


def place_lines(outlook: Outlook, width: int) -> list[Line]:
    """Whether the unit would be in cover there, and whether it would go on watch."""
    battle, unit, rules = outlook.battle, outlook.unit, outlook.battle.scenario.house_rules
    lines = []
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
