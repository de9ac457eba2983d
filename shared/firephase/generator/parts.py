"""What `data/generator.toml` holds: places, landscapes and plans."""

from functools import cache
from importlib.resources import files

import tomli
from msgspec import Struct, convert

from firephase.rules.model.ruleset import Localised

Drawing = str
"""Rows of symbols, with white space between them."""


class Landmark(Struct, frozen=True, forbid_unknown_fields=True):
    """Somewhere that can be held, and what stands round it."""

    drawing: Drawing
    names: tuple[Localised, ...]
    by_compass: bool = False
    fixed: bool = False  # it is never turned on its side


class Landscape(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of country: its places, and the share of the map under each kind of ground."""

    title: Localised
    story: Localised
    centres: tuple[str, ...]
    outskirts: tuple[str, ...]
    houses: float
    fields: float
    woods: float
    lakes: float = 0
    river: bool = False
    streets: bool = False


class ScorePlan(Struct, frozen=True, forbid_unknown_fields=True):
    """What scores, and how much."""

    story: Localised
    to_win: dict[str, int]  # by the sizes that it suits
    centre: int = 0
    flank: int = 0
    rear: int = 0
    raid: int = 0
    kill: int = 0


class Parts(Struct, frozen=True, forbid_unknown_fields=True):
    """The whole file."""

    beginnings: tuple[Localised, ...]
    endings: tuple[Localised, ...]
    footnote: Localised
    kills: Localised  # the name of that objective
    houses: tuple[Drawing, ...]
    fields: tuple[Drawing, ...]
    places: dict[str, Landmark]
    landscapes: tuple[Landscape, ...]
    plans: tuple[ScorePlan, ...]


@cache  # A map asks several times, and reading it takes a tenth of a map's time.
def parts() -> Parts:
    """Returns the built-in landscapes, drawings and names."""
    text = (files("firephase") / "data" / "generator.toml").read_text("utf-8")
    return convert(tomli.loads(text), Parts)
