"""What the war map tells under its board: the campaign, a sector, and what each side has won."""

from firephase.locales import _
from firephase.rules.fold_war import battlefield
from firephase.rules.model.campaign import Campaign, Sector
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.rules.model.war import War
from firephase.rules.setup.armies import Allowance
from firephase.signs import OBJECTIVE
from firephase.words.campaigns import fronts_words, gains_words, how_a_war_goes, spoils_words
from firephase.words.chronicle import chronicle
from firephase.words.names import named, objective_name, side_name, task_name
from firephase_client.ui.text import Line, Span, fit, flow, paragraph


def campaign_lines(campaign: Campaign, width: int) -> list[Line]:
    story = paragraph(named(campaign.briefing), width)
    rules = f"{how_a_war_goes()} {fronts_words(campaign)}".rstrip()
    return [*story, [], *paragraph(rules, width, "warn")]


def gains_lines(war: War, first: Side, width: int) -> list[Line]:
    """Says what each side has won, once there has been a battle."""
    gains = [
        [
            Span(f"{side_name(side)}: ", f"title {side}-text"),
            Span(gains_words(war, side), "text" if war.held_by(side) else "dim"),
        ]
        for side in (first, first.enemy)
    ]
    return [fit(line, width) for line in flow(gains, width, 3)] if war.fought else []


def sector_lines(war: War, sector: Sector, reader: Side, width: int) -> list[Line]:
    """A sector that was fought for has its story, and any other its stakes and terms."""
    briefing = paragraph(named(sector.scenario.briefing), width)
    for past, story in zip(war.fought, chronicle(war), strict=True):
        if past.sector.id == sector.id:
            return [*paragraph(story, width, "warn"), *briefing]
    field = battlefield(war, sector)
    return [
        *_stakes(war, sector, reader, width),
        *paragraph(_terms(war, sector, field, reader), width, "dim"),
        *briefing,
        *paragraph(_task(field, reader), width, "warn", hang=2),
    ]


def _stakes(war: War, sector: Sector, reader: Side, width: int) -> list[Line]:
    if sector is war.campaign.last:
        return paragraph(_("Whoever wins here wins the war."), width, "key")
    if war.at_last_battle:
        return paragraph(_("The war has passed it by."), width, "dim")
    ours, theirs = (spoils_words(war, sector, side) for side in (reader, reader.enemy))
    lines = paragraph(_("Prize: {prize}.").format(prize=ours), width, "key", hang=2)
    if theirs != ours:
        briefly = spoils_words(war, sector, reader.enemy, brief=True)
        words = _("For {side}: {prize}").format(side=side_name(reader.enemy), prize=briefly)
        lines += paragraph(words, width, f"{reader.enemy}-text", hang=2)
    return lines


def _terms(war: War, sector: Sector, field: Scenario, reader: Side) -> str:
    sides, last = (reader, reader.enemy), sector is war.campaign.last
    ours, theirs = (Allowance.of(field, side).points + war.supply(side) * last for side in sides)
    words = _("Budget {points}. Turns: {turns}. {side} moves first.")
    points = (
        ours if ours == theirs else _("{ours} against {theirs}").format(ours=ours, theirs=theirs)
    )
    return words.format(points=points, turns=field.turns, side=side_name(field.first))


def _task(field: Scenario, reader: Side) -> str:
    tasks: dict[str, list[str]] = {}
    for objective in field.objectives:
        if reader in objective.sides:
            tasks.setdefault(task_name(objective), []).append(objective_name(objective))
    told = (
        task if set(names) == {task} else f"{task}: {', '.join(dict.fromkeys(names))}"
        for task, names in tasks.items()
    )
    return f"{OBJECTIVE} {side_name(reader)} — " + ("; ".join(told) or _("stop the enemy"))
