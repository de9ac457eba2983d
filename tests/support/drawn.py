"""A battle from a drawing, and short ways to give it orders.

A drawing has a word to a cell: a terrain symbol, `*` for open ground that the test expects, or a
unit. A unit is a letter of `LEGEND`, small for the Empire and capital for Steel, with a digit if
there are two alike: that is its id. Then come a facing (`^ > v <` or `:NE`), a `!` for each wound
or damage, and `?` if it has no crew.
"""

import re
from pathlib import Path
from typing import Any

from firephase import (
    Attack,
    Battle,
    Cell,
    EndPhase,
    Face,
    Facing,
    Move,
    Order,
    Plan,
    Refusal,
    Ruleset,
    Scenario,
    Side,
    Unit,
    Why,
    destinations,
    fire_phase,
    load_ruleset,
    needs_dice,
    parse_ruleset,
    plan_attack,
    resolve,
    why_not,
)
from firephase.rules.model.battle import REVISION
from firephase.rules.model.events import Event
from firephase.rules.model.grid import SYMBOLS, Map
from firephase.rules.model.units import muster

# Most tests are about a rule and not about our numbers, so they play on tables that never change.
RULES = load_ruleset(Path(__file__).parents[1] / "formats" / "format-3" / "ruleset.toml")

LEGEND = {
    "r": "empire-rifleman",
    "c": "empire-commander",
    "m": "empire-machine-gunner",
    "n": "empire-sniper",
    "a": "empire-at-gunner",
    "h": "empire-medic",
    "w": "empire-crew",
    "d": "dakhsa",
    "k": "khara",
    "b": "kish-amolo",
    "j": "amolo",
    "u": "amolo-doll",
    "o": "osh-23",
    "R": "steel-smg-gunner",
    "C": "steel-commander",
    "M": "steel-machine-gunner",
    "N": "steel-sniper",
    "A": "steel-at-gunner",
    "F": "steel-flamer",
    "H": "steel-medic",
    "W": "steel-crew",
    "E": "ensar-shail",
    "T": "khshal",
    "L": "deshem-nal",
    "G": "goblin",
}

_UNIT = re.compile(r"(?P<id>[A-Za-z]\d?)(?P<facing>[\^>v<]|:[NESW]+)?(?P<damage>!*)(?P<empty>\??)")
_ARROWS = {"^": "N", ">": "E", "v": "S", "<": "W"}

at = Cell.named


def cells(names: str) -> set[Cell]:
    return set(map(at, names.split()))


def edited_rules(*edits: tuple[str, str]) -> Ruleset:
    """`RULES`, with the first of each old text replaced by the new."""
    text = RULES.source
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    return parse_ruleset(text)


class Drawn:
    """Each order comes from the side that owns the unit, and must use every die that it gets."""

    def __init__(
        self,
        drawing: str,
        rules: Ruleset = RULES,
        first: Side = Side.STEEL,
        revision: int = REVISION,
        **mission: Any,
    ) -> None:
        words = [line.split() for line in drawing.strip().splitlines()]
        assert len(set(map(len, words))) == 1, "the drawing is ragged"
        drawn = {Cell(x, y): word for y, row in enumerate(words) for x, word in enumerate(row)}
        map_ = Map(tuple("".join(w if w in SYMBOLS else "." for w in row) for row in words))
        units = tuple(_unit(rules, w, c) for c, w in drawn.items() if w not in (*SYMBOLS, "*"))
        assert len({unit.id for unit in units}) == len(units), "two units share an id"
        self.marked = {cell for cell, word in drawn.items() if word == "*"}
        self.battle = Battle.start(Scenario(rules, map_, units, first=first, **mission), revision)
        self.events: list[Event] = []

    def __getitem__(self, unit: str) -> Unit:
        return self.battle.units[unit]

    def change(self, unit: str, **changes: Any) -> None:
        self.battle = self.battle.with_units(self[unit].but(**changes))

    def states(self, units: str) -> list[str]:
        return [self[unit].state for unit in units.split()]

    def give(self, order: Order, *dice: int, side: Side | None = None) -> None:
        side = side or self._giver(order)
        resolution = resolve(self.battle, side, order, dice)
        assert needs_dice(self.battle, side, order) is bool(dice)
        assert resolution.dice_used == len(dice), "dice are left over"
        self.battle, self.events = resolution.battle, resolution.events

    def why_not(self, order: Order, side: Side | None = None) -> Why | None:
        refusal = why_not(self.battle, side or self._giver(order), order)
        return refusal.why if refusal else None

    def move(self, unit: str, to: str, *dice: int, facing: str | None = None) -> None:
        self.give(Move(unit, at(to), Facing(facing) if facing else None), *dice)

    def reach(self, unit: str) -> set[Cell]:
        return set(destinations(self.battle, self[unit]))

    def end_turn(self) -> None:
        side = self.battle.side
        while self.battle.side is side and not self.battle.result:
            self.give(EndPhase())

    def attack(self, words: str, *dice: int) -> None:
        """In the attacker's fire phase, whatever the phase was."""
        order = self.attack_order(words)
        self.battle = fire_phase(self.battle, self[order.unit].side)
        self.give(order, *dice)

    def plan(self, words: str) -> Plan:
        return plan_attack(self.battle, self.attack_order(words))

    def refusal(self, words: str) -> Why | None:
        try:
            self.plan(words)
        except Refusal as refusal:
            return refusal.why
        return None

    def needs(self, words: str) -> list[int | None]:
        return [shot.accuracy.needs for shot in self.plan(words).shots]

    def victims(self, words: str) -> str:
        return " ".join(shot.target.id for shot in self.plan(words).shots)

    def attack_order(self, words: str) -> Attack:
        """From "attacker weapon target... [face]", where a cell is written as @B4."""
        unit, weapon, *targets = words.split()
        face = Face(targets.pop()) if targets and targets[-1] in list(Face) else None
        return Attack(unit, weapon, tuple(at(t[1:]) if t[0] == "@" else t for t in targets), face)

    def _giver(self, order: Order) -> Side:
        unit = self.battle.units.get(getattr(order, "unit", ""))
        return unit.side if unit else self.battle.to_act or self.battle.side


def _unit(rules: Ruleset, word: str, cell: Cell) -> Unit:
    parts = _UNIT.fullmatch(word)
    assert parts, f"{word!r} is neither terrain nor a unit"
    side = Side.STEEL if word[0].isupper() else Side.EMPIRE
    facing = parts["facing"] or "^"
    return muster(rules, parts["id"], LEGEND[word[0]], side, cell).but(
        facing=Facing(_ARROWS.get(facing, facing[1:])),
        damage=len(parts["damage"]),
        crewed=not parts["empty"],
    )
