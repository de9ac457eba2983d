"""Prices for the types of a ruleset. docs/armies.md gives the method and the figures.

python scripts/prices.py start                      first prices, from the exact odds
python scripts/prices.py play 3000 >> battles.jsonl battles between lopsided armies
python scripts/prices.py fit battles.jsonl          the prices that explain who won them
python scripts/prices.py check 200 [TYPE...]        the two goals for each type
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from math import exp, sqrt
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeVar

import click

import firephase as fp
from firephase.bots.simulation import play as play_battle
from firephase.bots.tally import wilson
from firephase.rules.model.grid import Map
from firephase.rules.model.ruleset import Kind, UnitType
from firephase.rules.model.units import muster
from firephase.rules.setup.armies import Allowance, Army, on_sale
from firephase.rules.setup.recruiting import random_army

T = TypeVar("T")

YARDSTICK, YARDSTICK_COST = "empire-rifleman", 15
MOST_OF_ONE_TYPE, LEAST_WHEN_HELD = 0.65, 0.42

_DISTANCES = (2, 4, 7, 10, 14)
_BATTLES_A_MAP = 4  # the bots' work on a new map takes as long as a battle
_TRUST_IN_OLD_PRICES = 0.25  # the share by which a price is expected to be wrong
_ROUNDS = 60


class Options(NamedTuple):
    """What every command takes."""

    rules: Path | None
    mission: str
    seed: int
    jobs: int | None

    def run(self, job: Callable[["Options", int], T], count: int) -> Iterator[T]:
        """Runs the job for each number below `count`, on several cores."""
        with Pool(self.jobs) as pool:
            yield from pool.imap(partial(job, self), range(count), _BATTLES_A_MAP)


@click.group(help=__doc__)
@click.option("--rules", type=click.Path(path_type=Path), help="In place of the built-in ruleset.")
@click.option("--mission", default="generated-small")
@click.option("--seed", default=0)
@click.option("--jobs", type=int)
@click.pass_context
def main(context: click.Context, /, **options: object) -> None:
    """Keeps the options for the command."""
    context.obj = Options(**options)  # type: ignore[arg-type]


@main.command()
@click.pass_obj
def start(options: Options) -> None:
    """The root of the damage that a type deals in a turn, times the turns that it lasts."""
    rules, values = fp.load_ruleset(options.rules), {}
    for side in fp.Side:
        enemies = on_sale(rules, side.enemy)
        for kind in on_sale(rules, side):
            dealt = fmean(_harm(rules, kind, enemy) * enemy.hits for enemy in enemies)
            taken = fmean(_harm(rules, enemy, kind) for enemy in enemies)
            values[kind.id] = sqrt(dealt / taken)
    _print_prices(rules, values)


@main.command()
@click.argument("battles", type=int)
@click.pass_obj
def play(options: Options, battles: int) -> None:
    """Prints a line for each battle: its armies, and Steel's share."""
    for row in options.run(_lopsided_battle, battles):
        print(json.dumps(row), flush=True)


@main.command()
@click.argument("battles", type=click.File())
@click.pass_obj
def fit(options: Options, battles: Iterable[str]) -> None:
    """A logistic regression of results on the numbers of each type, held near today's prices."""
    rules, rows = fp.load_ruleset(options.rules), [json.loads(line) for line in battles]
    costs = {kind.id: kind.cost for kind in rules.types.values() if kind.cost}
    counts = [Counter(row["steel"]) for row in rows]
    for row, count in zip(rows, counts, strict=True):
        count.subtract(row["empire"])
    results = [row["share"] for row in rows]
    margins = [{"points": sum(n * costs[name] for name, n in count.items())} for count in counts]
    per_point = _regress(margins, results, {"points": (0, 1)})["points"]
    priors = {k: (per_point * c, per_point * c * _TRUST_IN_OLD_PRICES) for k, c in costs.items()}
    _print_prices(rules, _regress(counts, results, priors))


@main.command()
@click.argument("battles", type=int)
@click.argument("types", nargs=-1)
@click.option("--goal", type=click.Choice(["most", "held"]), multiple=True)
@click.pass_obj
def check(options: Options, battles: int, types: tuple[str, ...], goal: tuple[str, ...]) -> None:
    """Shares against random armies: of the most of a type, and of a random army that holds one."""
    rules = fp.load_ruleset(options.rules)
    for name in types or [kind.id for kind in rules.types.values() if kind.cost]:
        line = f"{name:24}{rules.types[name].cost:4}"
        for which in goal or ("most", "held"):
            share = fmean(options.run(partial(_trial, name, which), battles))
            low, high = wilson(share, battles)
            met = share <= MOST_OF_ONE_TYPE if which == "most" else share >= LEAST_WHEN_HELD
            line += f"   {which} {share:4.0%} ({low:.0%}-{high:.0%}){'' if met else ' MISSED'}"
        print(line, flush=True)


def _harm(rules: fp.Ruleset, attacker: UnitType, target: UnitType) -> float:
    """Returns the share of the target that a turn's fire destroys, over several ranges, head on."""
    shares = []
    for distance in _DISTANCES:
        one = muster(rules, "a", attacker.id, fp.Side.STEEL, fp.Cell(0, 0)).but(facing=fp.Facing.E)
        other = muster(rules, "b", target.id, fp.Side.EMPIRE, fp.Cell(distance, 0))
        units = one, other.but(facing=fp.Facing.W)
        battle = fp.Battle.start(fp.Scenario(rules, Map(("." * (distance + 1),)), units))
        by_weapon = {
            plan.weapon.id: sum(fp.expected_damage(s) for s in plan.shots if s.target.id == "b")
            for plan in fp.legal_attacks(battle, one)
            if plan.weapon.kind is not Kind.MELEE
        }
        damage = sum(by_weapon.values()) if one.is_vehicle else max(by_weapon.values(), default=0)
        shares.append(min(1, float(damage) / target.hits))
    return fmean(shares)


@lru_cache(maxsize=1)
def _scenario(options: Options, number: int) -> fp.Scenario:
    seed = f":{options.seed * 10**6 + number}" if options.mission.startswith("generated") else ""
    return fp.load_mission(options.mission + seed, fp.load_ruleset(options.rules))


def _share(scenario: fp.Scenario, armies: dict[fp.Side, Army], random: Random) -> float:
    """Returns Steel's share of the battle, at a half for a draw."""
    bots = {side: fp.make_bot("regular", random.getrandbits(32)) for side in fp.Side}
    result = play_battle(scenario, bots, random.getrandbits(32), armies).result
    assert result
    return 0.5 if result.winner is None else float(result.winner is fp.Side.STEEL)


def _most_of(allowance: Allowance, kind: UnitType) -> Army:
    army = Counter[str]()
    while allowance.can_add(army, kind):
        army[kind.id] += 1
    return army


def _lopsided_battle(options: Options, number: int) -> dict[str, object]:
    """Each army leans to one type. The budgets differ, or a point would have no measure."""
    scenario, random = (
        _scenario(options, number // _BATTLES_A_MAP),
        Random(f"{options.seed}/{number}"),
    )
    armies = {}
    for side in fp.Side:
        allowance = Allowance.of(scenario, side)
        allowance = allowance._replace(points=round(allowance.points * random.uniform(0.7, 1)))
        favourite = random.choice(on_sale(scenario.ruleset, side))
        part = allowance._replace(points=round(allowance.points * random.uniform(0.3, 1)))
        armies[side] = random_army(allowance, random, _most_of(part, favourite))
    return {
        **{side.value: army for side, army in armies.items()},
        "share": _share(scenario, armies, random),
    }


def _trial(name: str, goal: str, options: Options, number: int) -> float:
    scenario, random = (
        _scenario(options, number // _BATTLES_A_MAP),
        Random(f"{options.seed}/{name}/{number}"),
    )
    kind = scenario.ruleset.types[name]
    side = fp.Side(kind.side) if kind.side else random.choice(list(fp.Side))
    allowance = Allowance.of(scenario, side)
    army = (
        _most_of(allowance, kind) if goal == "most" else random_army(allowance, random, {name: 1})
    )
    steels = _share(scenario, {side: army}, random)
    return steels if side is fp.Side.STEEL else 1 - steels


def _regress(
    rows: Iterable[Mapping[str, int]], results: list[float], priors: dict[str, tuple[float, float]]
) -> dict[str, float]:
    """Newton's method, one weight at a time. Each prior is a mean and a standard deviation."""
    rows = list(rows)
    weights = {name: mean for name, (mean, _spread) in priors.items()}
    logits = [sum(n * weights[name] for name, n in row.items()) for row in rows]
    for _ in range(_ROUNDS):
        for name, (mean, spread) in priors.items():
            slope, curve = (mean - weights[name]) / spread**2, 1 / spread**2
            present = [(i, row[name]) for i, row in enumerate(rows) if row.get(name)]
            for i, n in present:
                chance = 1 / (1 + exp(-logits[i]))
                slope += n * (results[i] - chance)
                curve += n * n * chance * (1 - chance)
            weights[name] += slope / curve
            for i, n in present:
                logits[i] += n * slope / curve
    return weights


def _print_prices(rules: fp.Ruleset, values: dict[str, float]) -> None:
    scale = YARDSTICK_COST / values.get(YARDSTICK, fmean(values.values()))
    for name, value in values.items():
        print(f"{name:24}{value * scale:6.1f}   now {rules.types[name].cost}")


if __name__ == "__main__":
    main()
