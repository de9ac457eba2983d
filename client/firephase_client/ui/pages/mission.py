"""A mission's briefing, its terms and its forces."""

from functools import partial

from firephase.files.differences import differences
from firephase.locales import _
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.signs import OBJECTIVE
from firephase.words.names import named, side_name
from firephase.words.objectives import terms
from firephase.words.terms import edited_tables, house_rules_notice, waiting_side
from firephase_client.ui.cards.mission import house_rule_lines, objective_lines
from firephase_client.ui.cards.units import roster
from firephase_client.ui.kit.widgets.text_view import Writer
from firephase_client.ui.map.backdrop import backdrop_of
from firephase_client.ui.map.renderer import MapRenderer, Scale, size_needed
from firephase_client.ui.text import Line, Span, paragraph, rule


def mission_tabs(battle: Battle) -> dict[str, Writer]:
    """Returns the mission's pages as a `Reader`'s tabs."""
    pages = {_("Briefing"): briefing, _("Forces"): forces, _("Whole map"): overview}
    return {name: partial(page, battle) for name, page in pages.items()}


def briefing(battle: Battle, width: int) -> list[Line]:
    """The story, how the battle is won, and how the objectives stand."""
    scenario = battle.scenario
    lines = [[Span(named(scenario.name), "title")], [], *paragraph(named(scenario.briefing), width)]
    if places := differences(battle.rules):
        lines += [[], *paragraph(edited_tables(places, most=len(places)), width, "warn")]
    if battle.by_correspondence:
        lines += [[], rule(width, _("By correspondence")), *paragraph(waiting_side(), width)]
    lines += house_rule_lines(scenario.house_rules, width)
    lines += [[], rule(width, _("How it is won"))]
    for term in terms(battle):
        lines += paragraph("- " + term, width, hang=2)
    return [*lines, [], *objective_lines(battle, width)]


def forces(battle: Battle, width: int) -> list[Line]:
    """Lists each side's units, and those that it awaits."""
    lines, words = [], _("Turn {turn}, at {cell}: {unit}")
    for side in Side:
        lines += [rule(width, side_name(side)), *roster(battle, side, width)]
        if battle.preparing and all(unit.side is not side for unit in battle.deployed):
            lines += paragraph(_("Its army has not taken the field yet."), width, "dim")
        for unit in sorted(battle.awaited.values(), key=lambda unit: unit.arrives):
            if unit.side is side:
                told = words.format(turn=unit.arrives, cell=unit.at, unit=named(unit.type.name))
                lines += paragraph(f" + {told}", width, "dim")
    return lines


def preview(scenario: Scenario, width: int) -> list[Line]:
    """What stands beside a mission's map when one is being picked."""
    if isinstance(scenario, Campaign):
        return _campaign_preview(scenario, width)
    map_ = scenario.map
    if scenario.deployment:
        facts = _("{width}×{height} cells. Turns: {turns}. You pick an army of {points} points.")
    else:
        facts = _("{width}×{height} cells. Units: {units}. Turns: {turns}.")
    size = facts.format(
        width=map_.width,
        height=map_.height,
        units=len(scenario.units),
        points=scenario.deployment and scenario.deployment.points,
        turns=scenario.turns,
    )
    lines = paragraph(size, width, "dim") + _oddities(scenario, width)
    return [*lines, *paragraph(named(scenario.briefing), width)]


def _campaign_preview(campaign: Campaign, width: int) -> list[Line]:
    """A campaign has no one map, so its fronts and their sectors stand in for one."""
    facts = _("A campaign. Battles: {battles}. Sectors to pick from: {sectors}.")
    size = facts.format(battles=campaign.battles, sectors=len(campaign.sectors))
    lines = [*paragraph(size, width, "dim"), *paragraph(named(campaign.briefing), width), []]
    for front in campaign.fronts.values():
        names = (named(sector.scenario.name) for sector in campaign.sectors_on(front))
        lines += paragraph(f"{named(front.name)}: {', '.join(names)}", width, "good", hang=2)
    last = f"{OBJECTIVE} {named(campaign.last.scenario.name)}: " + _("the last battle")
    return [*lines, *paragraph(last, width, "warn", hang=2), *_oddities(campaign, width)]


def _oddities(scenario: Scenario, width: int) -> list[Line]:
    lines = []
    if scenario.house_rules:
        lines += paragraph(house_rules_notice(scenario.house_rules), width, "warn")
    if places := differences(scenario.ruleset):
        lines += paragraph(edited_tables(places, most=2), width, "warn")
    return lines


def overview(battle: Battle, width: int) -> list[Line]:
    """The whole map, at one column to a cell if two would not fit."""
    scale = Scale.NORMAL if size_needed(battle.map, Scale.NORMAL)[0] <= width else Scale.SMALL
    return MapRenderer().draw(backdrop_of(battle), {}, None, scale, size_needed(battle.map, scale))
