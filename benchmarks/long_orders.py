"""The orders that keep the server longest, on the largest map that a file may hold."""

from collections.abc import Iterator
from random import Random
from time import process_time

from msgspec import structs

from benchmarks.rows import Row
from firephase import Battle, Cell, Facing, Move, Side, load_mission, why_not
from firephase.rules.grid import Map
from firephase.rules.scenario import Scenario
from firephase.rules.units import muster

_SIZE = 128
_MOVE = 200


def tank_moves() -> Iterator[Row]:
    slowest = max(seconds for rows in _maps() for seconds in _judged(rows))
    yield Row("A tank's move of 200 on 128×128 cells, slowest", 1000 * slowest, "ms", goal=100)


def _maps() -> Iterator[list[str]]:
    """Open ground, road, scattered obstacles, and a wall that must be driven round."""
    random = Random(1)
    for symbols in (".", "=", "......,=#", "....,,==%#"):
        yield ["".join(random.choices(symbols, k=_SIZE)) for _ in range(_SIZE)]
    yield ["." * 64 + ("#" if y < 90 else ".") + "." * 63 for y in range(_SIZE)]


def _judged(rows: list[str]) -> Iterator[float]:
    """The time for each of some orders, allowed or refused. The first finds nothing cached."""
    rules = load_mission("duel").ruleset
    tank = structs.replace(rules.types["khshal"], move=_MOVE)
    rules = structs.replace(rules, types=rules.types | {tank.id: tank})
    random, map_ = Random(2), Map(tuple(rows))
    free = [cell for cell in map_.terrain if rows[cell.y][cell.x] in ".="]
    for start in (free[0], *random.sample(free, 3)):
        units = (muster(rules, "tank", tank.id, Side.STEEL, start),)
        battle = Battle.start(Scenario(rules, map_, units))
        for to in (free[-1], Cell(_SIZE - 1, 0), *random.sample(free, 5)):
            order = Move("tank", to, random.choice([None, *Facing]))
            began = process_time()
            why_not(battle, Side.STEEL, order)
            yield process_time() - began
