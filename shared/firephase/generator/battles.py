"""A generated battle: its map, who starts where, what scores, and its briefing."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from firephase.generator.buildings import BuiltLandmark
from firephase.generator.canvas import UnfitMap
from firephase.generator.country import Country, draw_country
from firephase.generator.parts import Landscape, ScorePlan, parts
from firephase.generator.sizes import SIZES, Size
from firephase.rules.model.grid import Cell
from firephase.rules.model.house_rules import HouseRule
from firephase.rules.model.objectives import (
    Destroy,
    Hold,
    Objective,
)
from firephase.rules.model.ruleset import Localised, Ruleset
from firephase.rules.model.scenario import Deployment, Scenario, Scoring
from firephase.rules.model.units import Side

BREAKS_BELOW = 33


def generate(mission: str, seed: int, ruleset: Ruleset) -> Scenario:
    """Returns the seed's battle for a mission of `SIZES`. The ruleset does not change the map."""
    size, random = SIZES[mission], Random(f"{mission}:{seed}")
    landscape = random.choice(parts().landscapes)
    plan = random.choice([plan for plan in parts().plans if size.name in plan.to_win])
    west, first = random.choice(list(Side)), random.choice(list(Side))
    country = _fit_country(size, landscape, plan, random)
    zones = {west: country.zone, west.enemy: country.canvas.twins(country.zone)}
    return Scenario(
        ruleset,
        country.canvas.map(),
        units=(),
        name=_title(landscape, random),
        briefing=_briefing(landscape, plan, f"{mission}:{seed}"),
        turns=size.turns,
        first=first,
        objectives=tuple(_objectives(country, plan, west)),
        points_to_win=plan.to_win[size.name],
        deployment=Deployment(size.points, zones),
        scoring=Scoring.OWN_TURN,
        house_rules=(HouseRule.COVER, HouseRule.MUTUAL_LINES),
        losses_by_cost=True,
        only_soldiers_hold=True,
        stakes_rise=size.stakes_rise,
        breaks_below=BREAKS_BELOW,
    )


def _fit_country(size: Size, landscape: Landscape, plan: ScorePlan, random: Random) -> Country:
    while True:
        with suppress(UnfitMap):
            return draw_country(size, landscape, random, with_rear=bool(plan.rear or plan.raid))


def _objectives(country: Country, plan: ScorePlan, west: Side) -> Iterator[Objective]:
    if plan.centre:
        name = country.canvas.random.choice(country.centre.place.names)
        yield Hold(name, points=plan.centre, cells=country.centre.cells)
    for site, points in ((country.flank, plan.flank), (country.rear, plan.rear)):
        for name, cells in _pair(country, site) if site and points else ():
            yield Hold(name, points=points, cells=cells)
    if country.rear and plan.raid:
        for (name, cells), raider in zip(
            _pair(country, country.rear), (west.enemy, west), strict=True
        ):
            yield Hold(name, (raider,), plan.raid, cells)
    if plan.kill:
        yield Destroy(parts().kills, points=plan.kill)


def _pair(country: Country, site: BuiltLandmark) -> Iterator[tuple[Localised, frozenset[Cell]]]:
    """Gives the site and its twin, each with its name."""
    place, canvas = site.place, country.canvas
    names = place.names if place.by_compass else canvas.random.sample(place.names, 2)
    return zip(names, (site.cells, canvas.twins(site.cells)), strict=True)


def _title(landscape: Landscape, random: Random) -> Localised:
    beginning, ending = random.choice(parts().beginnings), random.choice(parts().endings)
    return {
        language: title.format(village=beginning[language] + ending[language])
        for language, title in landscape.title.items()
    }


def _briefing(landscape: Landscape, plan: ScorePlan, mission: str) -> Localised:
    sentences = (landscape.story, plan.story, parts().footnote)
    return {
        language: " ".join(sentence[language] for sentence in sentences).format(mission=mission)
        for language in landscape.story
    }
