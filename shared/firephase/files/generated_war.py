"""Writing a new campaign's file from a seed, with battles that the map generator draws."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from firephase.files.battlefields import BATTLEFIELD_KEYS
from firephase.files.dumping import scenario_table
from firephase.files.rulesets import read_data
from firephase.files.toml.tables import Table, written
from firephase.generator.battles import (
    draw_battle,
    joined,
    named_after,
    plans_for,
    villages,
    with_footnote,
)
from firephase.generator.parts import Landscape, ScorePlan, parts
from firephase.generator.sizes import SIZES, Size
from firephase.rules.model.ruleset import Localised, Ruleset
from firephase.rules.model.units import Side

T = TypeVar("T")

_SECTOR, _LAST = SIZES["generated-small"], SIZES["generated-medium"]


def war_text(mission: str, ruleset: Ruleset) -> str:
    """Returns the war whose name and seed are `mission`. The ruleset does not change it."""
    return written(read_data("missions/three-fronts.toml") | _WarWriter(mission, ruleset).table())


class _WarWriter:
    """Draws one war. No two of its battles share a landscape or a name."""

    def __init__(self, mission: str, ruleset: Ruleset) -> None:
        self._mission, self._ruleset, self._random = mission, ruleset, Random(mission)
        self._makings = read_data("generated-war.toml")

    def table(self) -> Table:
        """Returns the keys in which it differs from `three-fronts`."""
        random, makings = self._random, self._makings
        town, *names = villages(1 + len(makings["sectors"]), random)
        streets = random.choice([land for land in parts().landscapes if land.streets])
        wide = random.choice([plan for plan in plans_for(_LAST) if plan.centre and plan.flank])
        last = self._battle(_LAST, streets, wide, town, makings["last"])
        fronts = zip(makings["fronts"].items(), _dealt(makings["supplies"], random), strict=False)
        country = [land for land in parts().landscapes if land is not streets]
        return {
            "format": last["format"],
            "name": named_after(makings["name"], town),
            "briefing": with_footnote(named_after(makings["briefing"], town), self._mission),
            "first": random.choice(list(Side)).value,
            "house_rules": last.get("house_rules", []),
            "fronts": {key: {"name": name, "supply": supply} for (key, name), supply in fronts},
            "sectors": dict(self._sectors(names, country)),
            "last": _battlefield(last),
        }

    def _sectors(
        self, names: list[Localised], country: list[Landscape]
    ) -> Iterator[tuple[str, Table]]:
        """Shares the sectors among the fronts. Each side moves first in half of them."""
        random, stakes, fronts = self._random, self._makings["sectors"], [*self._makings["fronts"]]
        landscapes, plans = _dealt(country, random), _dealt(plans_for(_SECTOR), random)
        firsts = _dealt([side.value for side in Side], random)
        for n, sector in enumerate(random.sample(list(stakes), len(stakes))):
            stake, front = random.choice(stakes[sector]), fronts[n * len(fronts) // len(stakes)]
            battle = self._battle(_SECTOR, next(landscapes), next(plans), names[n], stake)
            terms = {"first": next(firsts), "front": front, "prize": stake["prize"]}
            yield sector, _battlefield(battle) | terms

    def _battle(
        self, size: Size, land: Landscape, plan: ScorePlan, name: Localised, stake: Table
    ) -> Table:
        size = size._replace(points=stake["points"])
        drawn = draw_battle(size, land, plan, self._random, self._ruleset)
        briefing = joined(stake["story"], drawn.briefing)
        return scenario_table(drawn) | {"name": named_after(land.title, name), "briefing": briefing}


def _dealt(choices: Sequence[T], random: Random) -> Iterator[T]:
    """Yields all the choices in a random order, again and again."""
    while True:
        yield from random.sample(choices, len(choices))


def _battlefield(scenario: Table) -> Table:
    """Keeps the keys that a sector takes."""
    return {key: value for key, value in scenario.items() if key in BATTLEFIELD_KEYS}
