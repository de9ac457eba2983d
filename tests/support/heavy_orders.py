"""The legal orders that ask most of the rules. Each case is a battle and the order to give in it.

A case's `scenario` and `ruleset` are the texts that a guest would send, and `lead_in` holds the
orders that come before the one that counts.
"""

from random import Random
from typing import NamedTuple

from firephase import (
    Attack,
    Battle,
    Cell,
    EndPhase,
    Move,
    Order,
    parse_ruleset,
    parse_scenario,
    resolve,
)

SIDE = 128
HARMLESS, WOUNDING, FEEBLE = "- " * 11, "w " * 11, "w" + " -" * 10
PASS = (EndPhase(), EndPhase())


class Case(NamedTuple):
    scenario: str
    ruleset: str
    lead_in: tuple[Order, ...]
    order: Order
    by_correspondence: bool = False

    def battle(self):
        battle = Battle.start(parse_scenario(self.scenario, parse_ruleset(self.ruleset)))
        battle = battle.but(by_correspondence=self.by_correspondence)
        for order in self.lead_in:
            battle = resolve(battle, battle.to_act, order).battle
        return battle


def ruleset(row=FEEBLE, standard=4, dodge=4):
    rifles = "".join(
        f'[weapons.w{n}]\nname = "w{n}"\nkind = "aimed"\nrange = {999 - n}\nclose = 0\n'
        f'infantry.row = "{row}"\nvehicle.row = "{row}"\n'
        for n in range(32)
    )
    bombs = "".join(
        f'[weapons.{name}]\nname = "{name}"\nkind = "grenade"\nrange = 999\nblast = 999\n'
        f'{against}.row = "{effects}"\n'
        for name, against, effects in (
            ("dud", "infantry", HARMLESS),
            ("bomb", "infantry", "K " * 11),
            ("shell", "vehicle", HARMLESS),
        )
    )
    plates = ", ".join(f'{face} = "plate-light"' for face in ("front", "left", "right", "rear"))
    carried = [f"w{n}" for n in range(32)]
    return f"""
        format = 2
        extends = "built-in"
        accuracy.standard = {standard}
        tests.dodge = {dodge}
        {rifles}{bombs}
        [soldiers.watcher]
        armour = "empire"
        move = 5
        move_wounded = 3
        name = "watcher"
        weapons = {carried}
        [soldiers.runner]
        armour = "empire"
        name = "runner"
        move = 200
        move_wounded = 200
        weapons = ["dud", "bomb", "shell"]
        [vehicles.racer]
        armour = {{ {plates} }}
        mounts = {{ w0 = "turret" }}
        name = "racer"
        move = 200
        hits = 99
    """


def scenario(ground, mover, cells, extra="", on_time=400):
    """The mover starts at A1, and a watcher stands on each of the cells."""
    rows = "\n".join("".join(ground(x, y) for x in range(SIDE)) for y in range(SIDE))
    units = [f'{{ id = "m", type = "{mover}", side = "steel", at = "A1", facing = "E" }}']
    units += (
        f'{{ id = "e{n}", type = "watcher", side = "empire", at = "{Cell(*cell)}", '
        f"arrives = {1 + (n >= on_time)} }}"
        for n, cell in enumerate(cells)
    )
    listed = ",\n".join(units)
    return f'format = 2\nfirst = "empire"\n{extra}\nmap = """\n{rows}\n"""\nunits = [\n{listed}\n]'


def scattered(count):
    return Random(0).sample([(x, y) for x in range(2, 120) for y in range(8, SIDE)], count)


def field(x, y):
    return "."


def moat(x, y):
    """The way leads along the top and down the right, in everybody's sight."""
    return "~" if (y == 1 and x < SIDE - 1) or (x == SIDE - 2 and y) else "."


def wall(x, y):
    """The same way is hidden, but it is open at its far end."""
    return "#" if moat(x, y) == "~" and y < SIDE - 2 else "."


def run_past(watchers, ground, *, mover="runner", mutual=False, **rules):
    house = f"house_rules = {['overwatch', *['mutual-lines'] * mutual]}"
    text = scenario(ground, mover, scattered(watchers), house)
    return Case(text, ruleset(**rules), PASS, Move("m", Cell(SIDE - 1, 68)))


def throw(weapon, *, by_correspondence=False, **rules):
    text, order = scenario(field, "runner", scattered(399)), Attack("m", weapon, (Cell(0, 1),))
    return Case(text, ruleset(**rules), (*PASS, EndPhase()), order, by_correspondence)


def drive_over(*, by_correspondence, dodge):
    """A tank drives down a lane in which 126 men stand, and 273 more watch from behind a wall."""
    cells = [(x, 0) for x in range(1, SIDE - 1)] + scattered(273)
    lane = lambda x, y: "#" if y == 2 else "%" if y == 1 else "."  # noqa: E731
    text = scenario(lane, "racer", cells, 'house_rules = ["overwatch"]')
    return Case(text, ruleset(dodge=dodge), PASS, Move("m", Cell(SIDE - 1, 0)), by_correspondence)


def arrive():
    """A block of 200 men stands where 199 more are due to enter the map."""
    block = [(50 + n % 14, 50 + n // 14) for n in range(200)]
    text = scenario(field, "runner", block + block[:199], on_time=200)
    return Case(text, ruleset(), (*PASS, EndPhase()), EndPhase())


def score():
    """The turn ends with 16 objectives to count."""
    goal = '{ kind = "break-through", cells = ["A1:AF32"] }, { kind = "destroy" }, '
    text = scenario(field, "runner", scattered(399), f"objectives = [{goal * 8}]")
    return Case(text, ruleset(), (*PASS, EndPhase()), EndPhase())


def wind():
    """The cheapest ground lets one move wind over the whole map, while 399 watch."""

    def maze(x, y):
        gap = SIDE - 1 if y % 4 == 1 else 0
        return "#" if y < 100 and y % 2 and x != gap else "."

    cells = Random(0).sample([(x, y) for x in range(SIDE) for y in range(104, SIDE)], 399)
    text = scenario(maze, "runner", cells, 'house_rules = ["overwatch", "mutual-lines"]')
    rules = ruleset().replace("format = 2", "format = 2\nmovement.soldier.open = 0.01", 1)
    return Case(text, rules, PASS, Move("m", Cell(64, 98)))


CASES = {
    "39 watchers behind a wall": lambda: run_past(39, wall),
    "399 watchers behind a wall": lambda: run_past(399, wall),
    "399 behind a wall, with mutual lines": lambda: run_past(399, wall, mutual=True),
    "39 harmless watchers": lambda: run_past(39, moat, row=HARMLESS),
    "399 harmless watchers": lambda: run_past(399, moat, row=HARMLESS),
    "399 watchers who cannot hit": lambda: run_past(399, moat, standard=7),
    "399 watchers who all fire": lambda: run_past(399, moat, mover="racer"),
    "a move of 6,000 cells": wind,
    "a harmless grenade among 400": lambda: throw("dud"),
    "a grenade that kills 400": lambda: throw("bomb"),
    "a grenade that 400 dodge": lambda: throw("shell", by_correspondence=True, dodge=1),
    "a drive over 126 men": lambda: drive_over(by_correspondence=False, dodge=7),
    "a drive at 126 men who dodge": lambda: drive_over(by_correspondence=True, dodge=1),
    "199 arrive in a crowd": arrive,
    "16 objectives are counted": score,
}
