"""The orders that keep the server longest, on the largest map that a file may hold."""

import asyncio
import secrets
from collections.abc import Iterator
from itertools import count
from random import Random
from time import perf_counter

import msgpack
from websockets.asyncio.client import ClientConnection

from benchmarks.rows import Row
from benchmarks.servers import Running, dial, enter, game_server, until
from firephase import Cell, Facing, Move, Order, Undo
from firephase.protocol import messages as m
from firephase.protocol.codec import encode

_SIZE = 128
_RULES = 'extends = "built-in"\n[vehicles.khshal]\nmove = 200\n'
_SCENARIO = """
map = '''
{map}
'''
units = [
  {{ id = "tank", type = "khshal", side = "steel", at = "{start}" }},
  {{ id = "man", type = "empire-rifleman", side = "empire", at = "{other}" }},
]
"""
_names = (f"far-{n}" for n in count())


async def tank_moves() -> list[Row]:
    """While each is judged, a bystander pings the server without a pause."""
    answers, waits = [], []
    with game_server() as server:
        for scenario, moves in _cases():
            bystander = await dial(server)  # a new one each time, as the server limits pings
            await bystander.send(encode(m.Hello(m.VERSION)))
            player, last = await _seated(server, scenario), 3
            for move in moves:
                began, order = perf_counter(), asyncio.create_task(_give(player, move, last))
                while not order.done():
                    waits.append(1000 * await (await bystander.ping()))
                    await asyncio.sleep(0.002)
                answers.append(1000 * (perf_counter() - began))
                if order.result():
                    await _give(player, Undo(), last + 1)
                    last += 2
    return [
        Row("A tank's move of 200 on 128×128 cells, slowest", max(answers), "ms"),
        Row("Longest pause for others during that move", max(waits), "ms", goal=100),
    ]


def _cases() -> Iterator[tuple[str, list[Move]]]:
    """Each scenario with some orders, allowed or refused."""
    for rows in _maps():
        random = Random(2)
        cells = (Cell(x, y) for y in range(_SIZE) for x in range(_SIZE))
        free = [cell for cell in cells if rows[cell.y][cell.x] in ".="]
        for start in (free[0], *random.sample(free, 3)):
            goals = (free[-1], Cell(_SIZE - 1, 0), *random.sample(free, 5))
            moves = [Move("tank", to, random.choice([None, *Facing])) for to in goals]
            other = next(cell for cell in reversed(free) if cell.x == 0)
            yield _SCENARIO.format(map="\n".join(rows), start=start, other=other), moves


def _maps() -> Iterator[list[str]]:
    """Open ground, road, scattered obstacles, and a wall that must be driven round."""
    random = Random(1)
    for symbols in (".", "=", "......,=#", "....,,==%#"):
        yield ["".join(random.choices(symbols, k=_SIZE)) for _ in range(_SIZE)]
    yield ["." * 64 + ("#" if y < 90 else ".") + "." * 63 for y in range(_SIZE)]


async def _seated(server: Running, scenario: str) -> ClientConnection:
    """The tank's player."""
    name = next(_names)

    def join() -> m.Join:
        return m.Join(name, secrets.token_hex(32), secrets.token_hex(32), "bench")

    player = await enter(server, m.Create(name, scenario=scenario, rules=_RULES), join())
    await enter(server, join())
    await until(player, "entries")
    return player


async def _give(player: ClientConnection, order: Order, last: int) -> bool:
    """Whether the rules allowed it."""
    await player.send(encode(m.Submit(order, last)))
    while (reply := msgpack.unpackb(await player.recv()))["type"] not in ("entries", "refused"):
        pass
    assert reply["type"] == "entries" or reply["code"] in ("too-far", "impassable"), reply
    return bool(reply["type"] == "entries")
