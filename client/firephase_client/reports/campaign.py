"""What `firephase check` says of a campaign: how its war goes, and then each of its sectors."""

from collections.abc import Iterator
from textwrap import wrap

from rich.text import Text

from firephase.locales import _, ngettext
from firephase.plain import plain
from firephase.rules.model.campaign import Campaign, Sector
from firephase.rules.model.units import Side
from firephase.words.campaigns import prize_words, skill_words, supply_words, wounded_words
from firephase.words.names import named, side_name
from firephase.words.terms import house_rules_notice
from firephase_client.reports.battlefield import battlefield_lines, heading
from firephase_client.reports.columns import Words, columns

_WIDTH = 79


def campaign_lines(campaign: Campaign) -> Iterator[Words]:
    """Yields the outline, the fronts and the ranks, and each sector as a scenario is shown."""
    if name := named(campaign.name):
        yield Text(name, "bold")
    yield from wrap(_outline(campaign), _WIDTH)
    if campaign.house_rules:
        yield house_rules_notice(campaign.house_rules)
    yield from _fronts(campaign)
    yield from _ranks(campaign)
    yield from _notes(campaign)
    for sector in (*campaign.sectors.values(), campaign.last):
        yield ""
        yield Text.assemble(f"[{plain(sector.id)}] ", heading(sector.scenario))
        yield ""
        yield from battlefield_lines(sector.scenario)


def _outline(campaign: Campaign) -> str:
    words = _(
        "Battles: {battles}, of which the last decides the war. {side} picks the first sector, and "
        "each loser the next. Prizes count in the last battle. "
        "A vehicle that is kept costs {kept}% of a new one."
    )
    first = side_name(campaign.first)
    told = words.format(battles=campaign.battles, side=first, kept=campaign.kept_vehicle_cost)
    return f"{told} {wounded_words(campaign)}"


def _fronts(campaign: Campaign) -> Iterator[Words]:
    for front in campaign.fronts.values():
        whole = _("held whole, it gives {supply}").format(supply=supply_words(front.supply))
        yield ""
        yield Text.assemble((named(front.name), "bold"), f": {whole}" if front.supply else "")
        for sector in campaign.sectors_on(front):
            yield from _sector(sector)
    yield ""
    yield Text(_("The last battle"), "bold")
    yield from _sector(campaign.last, prize=False)


def _sector(sector: Sector, *, prize: bool = True) -> Iterator[str]:
    scenario = sector.scenario
    assert scenario.deployment
    turns = ngettext("{n} turn", "{n} turns", scenario.turns).format(n=scenario.turns)
    budget = _("armies of {points} points").format(points=scenario.deployment.points)
    yield f"  {named(scenario.name)} [{plain(sector.id)}]: {turns}, {budget}"
    prizes = {side: prize_words(sector.prize, scenario.ruleset, side) for side in Side if prize}
    if len(set(prizes.values())) == 1:
        yield "    " + _("Prize: {prize}").format(prize=prizes[Side.STEEL])
    else:
        for side, words in prizes.items():
            yield "    " + _("Prize, {side}: {prize}").format(side=side_name(side), prize=words)


def _ranks(campaign: Campaign) -> Iterator[Words]:
    for rank in campaign.ranks:
        terms = _("takes {merit} merit, adds {cost}% to the price, and gives one of:")
        yield ""
        yield Text.assemble(
            (named(rank.name), "bold"), ": ", terms.format(merit=rank.merit, cost=rank.cost)
        )
        yield from columns([(named(s.name), skill_words(s, campaign.ruleset)) for s in rank.skills])


def _notes(campaign: Campaign) -> Iterator[str]:
    sectors = (*campaign.sectors.values(), campaign.last)
    units = (unit for sector in sectors for unit in sector.scenario.units)
    used = {skill.id for rank in campaign.ranks for skill in rank.skills}
    used |= {skill.id for unit in units for skill in unit.skills}
    for skill in campaign.skills:
        if skill not in used:
            yield _("Note: no rank or unit has the skill {skill}.").format(skill=plain(skill))
    for front in campaign.fronts.values():
        if front.supply and len(campaign.sectors_on(front)) >= campaign.battles:
            words = _("Note: the war is too short for anyone to hold a whole front: {front}.")
            yield words.format(front=named(front.name))
