"""python thinking.py DATA LEVEL SPAN: prints the seconds of a bot's longest `order` or `phase`.

The last release runs this too, with its own modules. Both take the missions and the ruleset from
the folder DATA, so that they play on the same ground.
"""

import sys
from collections import Counter
from random import Random
from statistics import mean
from time import process_time

import firephase as fp

_SIZE = 128
_UNITS = 400
_BATTLES = 3  # of `offensive`, since the longest phase of one is partly chance
_HUGE_ORDERS = 500  # a whole turn of one side, and the beginning of the other's


def mission(data: str, name: str) -> fp.Scenario:
    rules = fp.load_ruleset(f"{data}/offensive.toml")
    return fp.load_scenario(f"{data}/missions/{name}.toml", rules)


def huge(offensive: fp.Scenario) -> fp.Scenario:
    """Makes the largest map and force that a file may hold, with the armies in contact."""
    random, rules = Random(1), offensive.ruleset
    rows = ["".join(random.choices(".%#,", (40, 2, 1, 2), k=_SIZE)) for _ in range(_SIZE)]
    units = []
    for side, columns in (("steel", range(30, 60)), ("empire", range(68, 98))):
        types = [u.type.id for u in offensive.units if u.side == side]
        free = [fp.Cell(x, y) for y in range(_SIZE) for x in columns if rows[y][x] == "."]
        for number, cell in enumerate(random.sample(free, _UNITS // 2)):
            kind = types[number % len(types)]
            units.append(
                f'{{id = "{side}{number}", type = "{kind}", side = "{side}", at = "{cell}"}}'
            )
    text = 'map = """\n{}\n"""\nunits = [{}]\n'.format("\n".join(rows), ",\n".join(units))
    text += 'objectives = [{kind = "hold", cells = ["BL60:BM68"]}]'
    return fp.parse_scenario(text, rules)


def thinking(scenario: fp.Scenario, level: str, seed: int, orders: int) -> dict[str, float]:
    """Times the longest order and the longest phase, with the level on both sides."""
    bots = {side: fp.make_bot(level, seed) for side in fp.Side}
    battle, dice = fp.Battle.start(scenario), fp.rolled_by(Random(seed))
    longest, phases = 0.0, Counter[object]()
    while (side := battle.to_act) and (orders := orders - 1):
        began = process_time()
        order = bots[side].choose(battle, side)
        took = process_time() - began
        longest = max(longest, took)
        phases.update({(battle.turn, side, battle.phase): took})
        battle = fp.resolve(battle, side, order, dice).battle
    return {"order": longest, "phase": max(phases.values())}


def main() -> None:
    data, level, span = sys.argv[1:]
    offensive = mission(data, "offensive")
    if span == "order":
        print(thinking(huge(offensive), level, 1, _HUGE_ORDERS)[span])
    else:
        print(mean(thinking(offensive, level, seed, sys.maxsize)[span] for seed in range(_BATTLES)))


if __name__ == "__main__":
    main()
