"""Positions and rulesets made from a seed."""

import re
from random import Random

from firephase import Battle, Facing, Ruleset, Scenario, Side, parse_ruleset
from firephase.rules.model.grid import Map, Terrain
from firephase.rules.model.units import muster
from tests.support.drawn import RULES


def random_battle(
    seed: int, size: int = 9, units: int = 10, rules: Ruleset = RULES, turns: int = 3
) -> Battle:
    """Crowded on purpose, with any type on either side and in any state."""
    random = Random(seed)
    rows = ("".join(random.choices(".=,%#~", (30, 3, 3, 2, 3, 1), k=size)) for _ in range(size))
    map_ = Map(tuple(rows))
    ground = [cell for cell, terrain in map_.terrain.items() if terrain is not Terrain.WALL]
    force = []
    for n, cell in enumerate(random.sample(ground, units)):
        unit = muster(rules, f"u{n}", random.choice(list(rules.types)), list(Side)[n % 2], cell)
        worn = n > 1  # each side has somebody who can act
        force.append(
            unit.but(
                facing=random.choice(list(Facing)),
                damage=min(unit.type.hits, random.choice((0, 0, 0, 0, 0, 1, 1, 2, 3))) * worn,
                crewed=not (worn and unit.is_vehicle and random.random() < 0.2),
            )
        )
    return Battle.start(Scenario(rules, map_, tuple(force), turns=turns))


def random_rules(seed: int) -> Ruleset:
    """The built-in one with its rows, distances, kinds, mounts and each face drawn anew."""
    random = Random(seed)

    def row(symbols: str) -> str:
        return " ".join(random.choices(symbols, k=11))

    def weapon() -> str:
        kind = random.choice(("aimed", "machine-gun", "grenade", "flame", "melee"))
        blast = random.choice(("", "blast = 0", "blast = 2")) if kind == "grenade" else ""
        rows = [f'infantry.row = "{row("-wWdDkK")}"', f'vehicle.row = "{row("-wWdDkKcC")}"']
        numbers = f"range = {random.randint(1, 7)}\nclose = {random.randint(0, 3)}"
        some_rows = random.sample(rows, random.randint(1, 2))
        return "\n".join([f'kind = "{kind}"', numbers, blast, *some_rows])

    plates = re.findall(r'^(\S+) += \{ row = "\+', RULES.source, re.MULTILINE)
    changes = {
        r"^kind = .*(\n.+)*": weapon,
        r'(?<=row = ")\+[^"]*': lambda: row("+-"),
        r'(?:(?<=left = ")|(?<=right = "))[^"]*': lambda: random.choice(plates),
        r'(?<= = ")(turret|hull|open)(?=")': lambda: random.choice(("turret", "hull", "open")),
        r"(?<=^hits = )\d": lambda: random.randint(1, 5),
        r"(?:(?<=^dodge = )|(?<=^reduced = )|(?<=^standard = ))\d": lambda: random.randint(1, 7),
        r"(?:(?<=^command = )|(?<=^spread = ))\d": lambda: random.randint(0, 6),
        r"(?<=^move = )\d+": lambda: random.randint(0, 5),
    }
    text = RULES.source
    for pattern, draw in changes.items():
        text, count = re.subn(pattern, lambda _, draw=draw: str(draw()), text, flags=re.MULTILINE)
        assert count, pattern
    return parse_ruleset(text)


def varied_battle(seed: int, **shape: int) -> Battle:
    """Every third one is under a ruleset of its own."""
    return random_battle(seed, rules=RULES if seed % 3 else random_rules(seed), **shape)
