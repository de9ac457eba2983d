"""A generated battle, and the daily one: its map, who starts where, what scores, and why."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from random import Random

from msgspec.structs import replace

from firephase.generator.buildings import BuiltLandmark
from firephase.generator.canvas import UnfitMap
from firephase.generator.country import Country, draw_country
from firephase.generator.parts import Landscape, ScorePlan, parts
from firephase.generator.sizes import DAILY, SIZES, Size
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.objectives import Destroy, Hold, Objective
from firephase.rules.model.orders import ChooseArmy
from firephase.rules.model.ruleset import Localised, Ruleset
from firephase.rules.model.scenario import USUAL_HOUSE_RULES, Deployment, Scenario, Scoring
from firephase.rules.model.units import Side
from firephase.rules.referee import resolve
from firephase.rules.setup.armies import Allowance
from firephase.rules.setup.proposals import default_preparation
from firephase.rules.setup.recruiting import random_army

BREAKS_BELOW = 33

_DAILY_SIZE = "generated-small"
_DAILY_TITLE = {"en": "Daily battle {date}", "ru": "Бой дня {date}"}


def generate(mission: str, seed: int, ruleset: Ruleset) -> Scenario:
    """Returns the seed's battle for a mission of `SIZES`. The ruleset does not change the map."""
    size, random = SIZES[mission], Random(f"{mission}:{seed}")
    landscape = random.choice(parts().landscapes)
    battle = draw_battle(size, landscape, random.choice(plans_for(size)), random, ruleset)
    return replace(battle, briefing=with_footnote(battle.briefing, f"{mission}:{seed}"))


def plans_for(size: Size) -> list[ScorePlan]:
    """Lists the ways of scoring that suit a map of this size."""
    return [plan for plan in parts().plans if size.name in plan.to_win]


def draw_battle(
    size: Size, landscape: Landscape, plan: ScorePlan, random: Random, ruleset: Ruleset
) -> Scenario:
    """Draws a battle of this kind, alone or for a war."""
    west, first = random.choice(list(Side)), random.choice(list(Side))
    country = _fit_country(size, landscape, plan, random)
    zones = {west: country.zone, west.enemy: country.canvas.twins(country.zone)}
    return Scenario(
        ruleset,
        country.canvas.map(),
        units=(),
        name=named_after(landscape.title, *villages(1, random)),
        briefing=joined(landscape.story, plan.story),
        turns=size.turns,
        first=first,
        objectives=tuple(_objectives(country, plan, west)),
        points_to_win=plan.to_win[size.name],
        deployment=Deployment(size.points, zones),
        scoring=Scoring.OWN_TURN,
        house_rules=USUAL_HOUSE_RULES,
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
        rears = _pair(country, country.rear)
        for (name, cells), raider in zip(rears, (west.enemy, west), strict=True):
            yield Hold(name, (raider,), plan.raid, cells)
    if plan.kill:
        yield Destroy(parts().kills, points=plan.kill)


def _pair(country: Country, site: BuiltLandmark) -> Iterator[tuple[Localised, frozenset[Cell]]]:
    """Gives the site and its twin, each with its name."""
    place, canvas = site.place, country.canvas
    names = place.names if place.by_compass else canvas.random.sample(place.names, 2)
    return zip(names, (site.cells, canvas.twins(site.cells)), strict=True)


def villages(count: int, random: Random) -> list[Localised]:
    """Makes up so many names, of which no two begin alike."""
    beginnings = random.sample(parts().beginnings, count)
    return [joined(start, random.choice(parts().endings), by="") for start in beginnings]


def named_after(text: Localised, village: Localised) -> Localised:
    """Puts the village's name in its place in the text."""
    return {language: words.format(village=village[language]) for language, words in text.items()}


def joined(*texts: Localised, by: str = " ") -> Localised:
    """Joins the texts in each language."""
    return {language: by.join(text[language] for text in texts) for language in texts[0]}


def with_footnote(briefing: Localised, mission: str) -> Localised:
    """Ends a briefing with the name that gives the same mission again."""
    told = joined(briefing, parts().footnote)
    return {language: words.format(mission=mission) for language, words in told.items()}


def daily_battle(day: date, ruleset: Ruleset) -> Scenario:
    """Returns a date's battle, the same for everyone, armies and all. The player moves first."""
    scenario = generate(_DAILY_SIZE, day.toordinal(), ruleset)
    battle, random = Battle.start(scenario), Random(f"{DAILY} {day}")
    for side in Side:
        army = random_army(Allowance.of(scenario, side), random)
        battle = resolve(battle, side, ChooseArmy(dict(army)), ()).battle
    while battle.preparing and (placing := battle.to_act):
        battle = resolve(battle, placing, default_preparation(battle, placing), ()).battle
    name = {code: title.format(date=day) for code, title in _DAILY_TITLE.items()}
    # The briefing ends by naming the mission that gives this map again.
    again = f"{_DAILY_SIZE}:{day.toordinal()}", f"{DAILY}:{day}"
    briefing = {code: text.replace(*again) for code, text in scenario.briefing.items()}
    return replace(
        scenario, name=name, briefing=briefing, units=tuple(battle.units.values()), deployment=None
    )
