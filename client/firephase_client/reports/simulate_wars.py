"""What a simulation of a campaign adds to the sums of its battles."""

from collections.abc import Iterator, Mapping
from typing import Any

from firephase import Side
from firephase.bots.tally import Tally, WarTally
from firephase.locales import _, ngettext
from firephase.rules.model.campaign import Campaign, Sector
from firephase.words.names import named, percent, side_name
from firephase_client.reports.columns import Words, columns, flowed
from firephase_client.reports.simulate import (
    FIGURES,
    battle_lines,
    heading,
    outcome_json,
    outcome_rows,
    part,
    tally_json,
)


def wars_json(campaign: Campaign, tally: Tally) -> dict[str, Any]:
    """`games` and the sides' results count wars. The other keys of a mission count battles."""
    wars, sectors = tally.wars, {}
    for sector in _sectors(campaign):
        there = wars.at(sector.id)
        shares = {side: round(there.share(side), 4) if there.games else None for side in Side}
        sectors[sector.id] = {"picked": part(there.games, wars.games), "share": shares}
    medians = {side: wars.median_veterans(side) for side in Side}
    return {
        **tally_json(tally),
        **outcome_json(wars),
        "battles": tally.games,
        "leader_wins": part(wars.leads_won, wars.leads),
        "sectors": sectors,
        "skills": {skill: part(wars.skills[skill], wars.games) for skill in _offered(campaign)},
        "veterans": {"median": wars.median_veterans(*Side), **medians},
    }


def wars_lines(
    campaign: Campaign, levels: Mapping[Side, str], seed: int, tally: Tally
) -> Iterator[Words]:
    wars = tally.wars
    count = ngettext("{n} campaign, seed {seed}", "{n} campaigns, seed {seed}", wars.games)
    yield from heading(named(campaign.name), count.format(n=wars.games, seed=seed), campaign)
    yield from columns(outcome_rows(wars, levels), FIGURES)
    yield ""
    yield from _measures(campaign, wars)
    yield ""
    yield from columns(list(_sector_rows(campaign, wars)), FIGURES)
    yield ""
    yield ngettext("In their {n} battle:", "In their {n} battles:", tally.games).format(
        n=tally.games
    )
    yield from battle_lines(campaign, tally)


def _measures(campaign: Campaign, wars: WarTally) -> Iterator[str]:
    if wars.leads:
        words = _("Wars won by a side that took most of the earlier battles: {share}")
        yield words.format(share=percent(wars.leads_won / wars.leads))
    if campaign.ranks:
        medians = (f"{side_name(side)} {wars.median_veterans(side):g}" for side in Side)
        yield _("Veterans in the last battle, median: {sides}").format(sides=", ".join(medians))
        yield _("Wars in which a skill was taken:")
        taken = [
            f"{named(campaign.skills[skill].name)} {percent(wars.skills[skill] / wars.games)}"
            for skill in _offered(campaign)
        ]
        yield from flowed(taken, "  ")


def _sector_rows(campaign: Campaign, wars: WarTally) -> Iterator[list[str]]:
    yield ["", _("picked"), *map(side_name, Side)]
    for sector in _sectors(campaign):
        there = wars.at(sector.id)
        shares = (percent(there.share(side)) for side in Side if there.games)
        yield [named(sector.scenario.name), percent(there.games / wars.games), *shares]


def _sectors(campaign: Campaign) -> list[Sector]:
    return [*campaign.sectors.values(), campaign.last]


def _offered(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys(skill.id for rank in campaign.ranks for skill in rank.skills))
