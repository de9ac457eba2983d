"""Puzzles: small positions in which one plan has the best chance against one enemy.

`scripts/mine_puzzles.py` writes `data/puzzles.toml`, and this module reads it.
"""

import re
from fractions import Fraction
from hashlib import sha256

from msgspec import Struct, convert

from firephase.files.rulesets import EARLIER, our_ruleset, parse_ruleset, read_data
from firephase.files.scenarios import parse_scenario
from firephase.locales import _
from firephase.puzzles.ideas import Idea, Theme
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Face
from firephase.rules.model.scenario import Scenario


class Puzzle(Struct, frozen=True, omit_defaults=True):
    """The scenario's first side is to put the `target` out of action in this turn."""

    id: str
    target: str
    best: str  # the chance, as in "25/36"
    moves: int  # that the answer takes
    text: str
    idea: Idea | None = None  # A puzzle from the player's own battle may have none.
    rules: str = ""  # the text of the ruleset that it was solved under; 0.1.0 left out its own

    @property
    def chance(self) -> Fraction:
        return Fraction(self.best)

    @property
    def theme(self) -> Theme | None:
        return self.idea.theme if self.idea else None

    @property
    def key(self) -> str:
        """Names the position itself, so that progress outlives a new mining and its new ids."""
        return sha256(self.text.encode()).hexdigest()[:12]

    def scenario(self) -> Scenario:
        ruleset = parse_ruleset(self.rules) if self.rules else our_ruleset(EARLIER)
        return parse_scenario(self.text, ruleset, self.id)

    def require_sound(self) -> None:
        """Raises `ValueError` unless it can be set, as one that was edited by hand may not be."""
        start, idea = Battle.start(self.scenario()), self.idea
        target = start.units.get(self.target)
        sound = {
            "text": not start.preparing,
            "target": target and target.active and target.on_map and target.side is not start.side,
            "best": _is_chance(self.best),
            "idea": not idea
            or (
                idea.unit in start.units
                and _is_chance(idea.without)
                and (idea.theme is not Theme.ARMOUR or idea.aim in list(Face))
            ),
        }
        if key := next((key for key in sound if not sound[key]), None):
            raise ValueError(_("puzzle {id} has a wrong {key!r}").format(id=self.id[:40], key=key))


def _is_chance(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,99}(/[1-9][0-9]{0,99})?", text)) and Fraction(text) <= 1


def load_puzzles() -> list[Puzzle]:
    """Returns the puzzles that come with the game, from the easiest to the hardest."""
    table = read_data("puzzles.toml")
    return [convert(puzzle | {"rules": table["rules"]}, Puzzle) for puzzle in table["puzzles"]]


def retired_themes() -> dict[str, Theme]:
    """Returns the theme of each puzzle that only an earlier release had, by its key."""
    retired = read_data("puzzles.toml")["retired"].items()
    return {key: Theme(theme) for theme, keys in retired for key in keys.split()}
