"""Prices for the types of a ruleset. docs/armies.md gives the method and the figures.

\b
python scripts/prices.py start                  first prices, from the exact odds
python scripts/prices.py search 3000 > log      the strongest armies, and prices against them
python scripts/prices.py fit log                those prices again, from one log or several joined
python scripts/prices.py values log             the master's data/army_values.toml
python scripts/prices.py check 400 ARMY.toml    an army's share against random armies
python scripts/prices.py witness 200 log        the same, for armies that hold every type
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from math import exp, sqrt
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple, TypedDict, TypeVar

import click

import firephase as fp
from firephase.bots.master.army import Value, Values, blurred, closeness, strongest
from firephase.bots.simulation import play
from firephase.bots.tally import wilson
from firephase.files.armies import load_army
from firephase.rules.model.grid import Map
from firephase.rules.model.ruleset import Kind, UnitType
from firephase.rules.model.units import muster
from firephase.rules.setup.armies import Allowance, Army, on_sale
from firephase.rules.setup.recruiting import random_army
from firephase.words.armies import fault_words

Key = TypeVar("Key")
Match = Mapping[fp.Side, Army]  # a side that is left out gets the game's random army

YARDSTICK, YARDSTICK_COST = "empire-rifleman", 15

_DISTANCES = (2, 4, 7, 10, 14)
_BATTLES_A_MAP = 4  # the bots' work on a new map takes as long as a battle
_DOUBT = Value(0.25, 0.15, 0.06)  # the shares of a price by which each part is expected to be off
_ROUNDS = 40
_STEPS_A_POINT = 2  # of the search for one army
_RACES = (8, 4, 2)  # the armies of each side that are left in each race
_RIVALS_BLUR = 0.1
_FAVOUR = 3.0  # points, for a type that needs a witness


class Row(TypedDict):
    """One battle: its armies, its map's closeness, and Steel's share, at a half for a draw."""

    steel: Army
    empire: Army
    close: float
    share: float


class Options(NamedTuple):
    """What every command takes."""

    rules: Path | None
    mission: str
    seed: int
    jobs: int | None

    def allowance(self, side: fp.Side) -> Allowance:
        return Allowance.of(_scenario(self, 0), side)

    def fight(self, matches: Sequence[Match], first: int = 0) -> Iterator[Row]:
        """Fights the matches on several cores. Their maps and dice are numbered from `first`."""
        with Pool(self.jobs) as pool:
            yield from pool.imap(partial(_battle, self), enumerate(matches, first), _BATTLES_A_MAP)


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
    scale = YARDSTICK_COST / values.get(YARDSTICK, fmean(values.values()))
    _print_prices(rules, {name: value * scale for name, value in values.items()})


@main.command()
@click.argument("battles", type=click.IntRange(1))
@click.option("--after", type=click.File(), help="An earlier log to learn from as well.")
@click.option("--races", default=0.4, type=click.FloatRange(0, 1), help="Their share of BATTLES.")
@click.pass_obj
def search(options: Options, battles: int, after: Iterable[str] | None, races: float) -> None:
    """Finds each side's strongest army and fits prices. The log goes to standard output."""
    rules, random = fp.load_ruleset(options.rules), Random(options.seed)
    rows = _rows(after or ())

    def fight(matches: Sequence[Match]) -> list[Row]:
        before = len(rows)
        for row in options.fight(matches, before):
            print(json.dumps(row), flush=True)
            rows.append(row)
        return rows[before:]

    allowances = {side: options.allowance(side) for side in fp.Side}
    lopsided = round(battles * (1 - races))
    fight([{s: _lopsided(allowances[s], random) for s in fp.Side} for _ in range(lopsided)])
    values, a_race = _fitted(rules, rows), (battles - lopsided) // len(fp.Side) // len(_RACES)
    winners = []
    for side, allowance in allowances.items():
        rivals = _rivals(allowance, values, random)
        shares: list[list[float]] = [[] for _army in rivals]
        left = list(range(len(rivals)))
        for size in _RACES:
            entries = left[:size] * max(1, a_race // len(left[:size]))
            for n, row in zip(entries, fight([{side: rivals[n]} for n in entries]), strict=True):
                shares[n].append(_share(row, side))
            left = sorted(left[:size], key=lambda n: -fmean(shares[n]))
        winners.append(rivals[left[0]])
        click.echo(f"{side}: {_result(shares[left[0]])}: {json.dumps(winners[-1])}", err=True)
    _print_prices(rules, _prices(_fitted(rules, rows), winners), err=True)


@main.command()
@click.argument("log", type=click.File())
@click.pass_obj
def fit(options: Options, log: Iterable[str]) -> None:
    """Prices each type at what it is worth in the army that the log shows to be strongest."""
    rules, random = fp.load_ruleset(options.rules), Random(options.seed)
    values = _fitted(rules, _rows(log))
    best = [_strongest(options.allowance(side), values, random) for side in fp.Side]
    _print_prices(rules, _prices(values, best))


@main.command("values")
@click.argument("log", type=click.File())
@click.pass_obj
def print_values(options: Options, log: Iterable[str]) -> None:
    """Prints the values by which the master picks his armies."""
    print(
        "# Written by `scripts/prices.py values`. A type's worth in points: each unit's, what the"
    )
    print("# first one adds, and what each adds on a map with much cover.\n")
    for name, value in _fitted(fp.load_ruleset(options.rules), _rows(log)).items():
        print(f"{name} = {[round(part, 1) for part in value]}")


@main.command()
@click.argument("battles", type=click.IntRange(1))
@click.argument("armies", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.pass_obj
def check(options: Options, battles: int, armies: tuple[Path, ...]) -> None:
    """Measures each army file against the game's random armies."""
    for path in armies:
        saved = load_army(path)
        allowance = options.allowance(saved.side)
        for fault in allowance.faults(army := saved.under(allowance.rules)):
            raise click.ClickException(f"{path}: {fault_words(fault, allowance)}")
        rows = options.fight([{saved.side: army}] * battles)
        print(f"{path.stem:24}{_result([_share(row, saved.side) for row in rows])}", flush=True)


@main.command()
@click.argument("battles", type=click.IntRange(1))
@click.argument("log", type=click.File())
@click.pass_obj
def witness(options: Options, battles: int, log: Iterable[str]) -> None:
    """Measures a few strong armies that between them hold every type."""
    values, random = _fitted(fp.load_ruleset(options.rules), _rows(log)), Random(options.seed)
    for side in fp.Side:
        for army in _witnesses(options.allowance(side), values, random):
            shares = [_share(row, side) for row in options.fight([{side: army}] * battles)]
            print(f"{side}: {_result(shares)}: {json.dumps(army)}", flush=True)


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


def _battle(options: Options, numbered: tuple[int, Match]) -> Row:
    number, armies = numbered
    scenario = _scenario(options, number // _BATTLES_A_MAP)
    random = Random(f"{options.seed}/{number}")
    bots = {side: fp.make_bot("regular", random.getrandbits(32)) for side in fp.Side}
    battle = play(scenario, bots, random.getrandbits(32), armies)
    assert battle.result
    winner = battle.result.winner
    return Row(
        steel=battle.armies[fp.Side.STEEL],
        empire=battle.armies[fp.Side.EMPIRE],
        close=round(closeness(scenario.map), 2),
        share=0.5 if winner is None else float(winner is fp.Side.STEEL),
    )


def _rows(log: Iterable[str]) -> list[Row]:
    return [json.loads(line) for line in log]


def _share(row: Row, side: fp.Side) -> float:
    return row["share"] if side is fp.Side.STEEL else 1 - row["share"]


def _result(shares: list[float]) -> str:
    low, high = wilson(fmean(shares), len(shares))
    return f"{fmean(shares):.1%} of {len(shares)} ({low:.0%}-{high:.0%})"


def _lopsided(allowance: Allowance, random: Random) -> Army:
    """Leans to a few types. The budgets differ, or a point would have no measure."""
    kinds = on_sale(allowance.rules, allowance.side)
    least = min(kind.cost or 0 for kind in kinds)
    points = max(least, round(allowance.points * random.uniform(0.75, 1)))
    allowance, army = allowance._replace(points=points), Counter[str]()
    liking = {kind.id: random.expovariate(1) ** 2 * (3 if kind.is_line else 1) for kind in kinds}
    while names := [kind.id for kind in kinds if allowance.can_add(army, kind)]:
        army.update(random.choices(names, [liking[name] for name in names]))
    return dict(army) or random_army(allowance, random)


def _strongest(allowance: Allowance, values: Values, random: Random) -> Army:
    return strongest(allowance, values, random, _STEPS_A_POINT * allowance.points)


def _rivals(allowance: Allowance, values: Values, random: Random) -> list[Army]:
    """Lists the best army by these values, and those that would be if they were a little off."""
    rivals = [_strongest(allowance, values, random)]
    for _ in range(2 * _RACES[0]):
        army = _strongest(allowance, blurred(values, _RIVALS_BLUR, random), random)
        if army not in rivals:
            rivals.append(army)
    return rivals[: _RACES[0]]


def _witnesses(allowance: Allowance, values: Values, random: Random) -> Iterator[Army]:
    """Favours the types that no army has held yet, and more strongly if that finds none."""
    sold = on_sale(allowance.rules, allowance.side)
    unseen, favour = {kind.id for kind in sold if allowance.can_add({}, kind)}, _FAVOUR
    while unseen:
        favoured = {k: values[k]._replace(first=values[k].first + favour) for k in unseen}
        army = _strongest(allowance, {**values, **favoured}, random)
        if unseen.isdisjoint(army):
            favour *= 2
        else:
            unseen -= army.keys()
            yield army


def _fitted(rules: fp.Ruleset, rows: Sequence[Row]) -> Values:
    """A logistic regression of results on the numbers of each type, held near today's prices."""
    costs = {kind.id: kind.cost for kind in rules.types.values() if kind.cost}
    terms = [_terms(row) for row in rows]
    results = [row["share"] for row in rows]
    margins = [{"points": sum(t.get((k, "each"), 0) * c for k, c in costs.items())} for t in terms]
    per_point = _regress(margins, results, {"points": (0.03, 0.02)})["points"]
    priors = {
        (name, part): (per_point * cost * (part == "each"), per_point * cost * doubt)
        for name, cost in costs.items()
        for part, doubt in _DOUBT._asdict().items()
    }
    weights = _regress(terms, results, priors)
    return {
        name: Value(*(weights[name, part] / per_point for part in Value._fields)) for name in costs
    }


def _terms(row: Row) -> dict[tuple[str, str], float]:
    """Returns what each part of each type's value is multiplied by, Steel's less the Empire's."""
    terms: dict[tuple[str, str], float] = {}
    for sign, army in ((1, row["steel"]), (-1, row["empire"])):
        for name, n in army.items():
            for part, factor in Value(n, 1, n * row["close"])._asdict().items():
                terms[name, part] = terms.get((name, part), 0) + sign * factor
    return terms


def _prices(values: Values, best: Iterable[Army]) -> dict[str, float]:
    """A type is priced in the numbers that the strongest armies take, or else as a single unit."""
    taken = {name: n for army in best for name, n in army.items()}
    return {name: value.of(n := taken.get(name, 1)) / n for name, value in values.items()}


def _regress(
    rows: Sequence[Mapping[Key, float]],
    results: list[float],
    priors: dict[Key, tuple[float, float]],
) -> dict[Key, float]:
    """Newton's method, one weight at a time. Each prior is a mean and a standard deviation."""
    weights = {name: mean for name, (mean, _spread) in priors.items()}
    logits = [sum(n * weights[name] for name, n in row.items()) for row in rows]
    present = {k: [(i, row[k]) for i, row in enumerate(rows) if row.get(k)] for k in priors}
    for _ in range(_ROUNDS):
        for name, (mean, spread) in priors.items():
            slope, curve = (mean - weights[name]) / spread**2, 1 / spread**2
            for i, n in present[name]:
                chance = 1 / (1 + exp(-logits[i]))
                slope += n * (results[i] - chance)
                curve += n * n * chance * (1 - chance)
            weights[name] += slope / curve
            for i, n in present[name]:
                logits[i] += n * slope / curve
    return weights


def _print_prices(rules: fp.Ruleset, prices: dict[str, float], *, err: bool = False) -> None:
    for name, price in prices.items():
        click.echo(f"{name:24}{price:6.1f}   now {rules.types[name].cost}", err=err)


if __name__ == "__main__":
    main()
