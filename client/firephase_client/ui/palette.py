"""The inks as styles, for the kind of terminal that the game runs in."""

import os
from functools import cache

from rich.style import Style

from firephase.inks import INKS
from firephase_client.user.settings import PALETTES


def detect_palette() -> str:
    """Returns the richest palette that the environment says the terminal has."""
    if os.environ.get("NO_COLOR"):
        return "mono"
    if os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit") or os.name == "nt":
        return "truecolor"
    return "256" if os.environ.get("TERM", "").endswith(("256color", "kitty", "direct")) else "16"


@cache  # It saves 1.5 ms on each key.
def style_of(palette: str, ink: str) -> Style:
    """`ink` names layers, with the last on top.

    A layer may be a part of an ink: "steel/fg" is the colour of its text alone, "steel/ground" is
    its ground alone, "steel/solid" writes in the colour of its ground, and "steel/fill" is a
    ground in the colour of its text.
    """
    return Style.combine(_layer(palette, name) for name in ("text", *ink.split()))


def ink_styles(palette: str) -> dict[str, Style]:
    """Each ink by itself, to be laid over whatever style a widget has."""
    return {name: _layer(palette, name) for name in INKS}


def _layer(palette: str, layer: str) -> Style:
    name, _, part = layer.partition("/")
    words = INKS[name][PALETTES.index(palette)].split()
    style = Style.parse(" ".join(f"color({word})" if word.isdigit() else word for word in words))
    if part in ("ground", "fill"):
        return Style(bgcolor=style.bgcolor if part == "ground" else style.color)
    return Style(color=style.bgcolor if part == "solid" else style.color) if part else style
