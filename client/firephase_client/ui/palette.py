"""The inks as styles and as a Textual theme, for the kind of terminal that the game runs in."""

import os
from functools import cache

import rich.theme
from rich.color import Color, ColorType
from rich.style import Style
from textual.app import App
from textual.theme import Theme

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
    """Returns the style of an ink, which names layers with the last on top.

    A layer may be a part of an ink: "steel/fg" is the colour of its text alone, "steel/ground" is
    its ground alone, "steel/solid" writes in the colour of its ground, and "steel/fill" is a
    ground in the colour of its text.
    """
    return Style.combine(_layer(palette, name) for name in ("text", *ink.split()))


def _layer(palette: str, layer: str) -> Style:
    name, _, part = layer.partition("/")
    words = INKS[name][PALETTES.index(palette)].split()
    style = Style.parse(" ".join(f"color({word})" if word.isdigit() else word for word in words))
    if part in ("ground", "fill"):
        return Style(bgcolor=style.bgcolor if part == "ground" else style.color)
    return Style(color=style.bgcolor if part == "solid" else style.color) if part else style


# Each of these is three variables in the stylesheet: $ink, $ink-ground and $ink-style.
_INKS = (
    *("dim", "faint", "title", "key", "good", "warn", "bad", "rule", "frame"),
    *("bar", "chosen", "alert", "field", "hover"),
)
_ATTRIBUTES = ("bold", "dim", "italic", "underline", "reverse")


def use_palette(app: App[None], palette: str) -> None:
    """Makes it the app's theme, and gives the inks that `literal` names their styles."""
    inks = {f"ink.{name}": _layer(palette, name) for name in INKS}
    app.console.push_theme(rich.theme.Theme(inks))
    app.register_theme(theme := _theme(palette))
    if app.is_running:
        app.theme = theme.name
    else:  # setting it the usual way would parse the stylesheet a second time
        app.set_reactive(App.theme, theme.name)
        app.stylesheet.set_variables(app.get_css_variables())


def _theme(palette: str) -> Theme:
    variables = {"ansi-background": "ansi_default", "ansi-foreground": "ansi_default"}
    for ink in _INKS:
        style = style_of(palette, ink)
        variables[ink] = _css_colour(style.color)
        variables[f"{ink}-ground"] = _css_colour(style.bgcolor)
        variables[f"{ink}-style"] = " ".join(a for a in _ATTRIBUTES if getattr(style, a)) or "none"
    text = style_of(palette, "text")
    return Theme(
        f"firephase-{palette}",
        primary=variables["key"],
        foreground=_css_colour(text.color),
        background=_css_colour(text.bgcolor),
        variables=variables,
        ansi=True,
    )


def _css_colour(colour: Color | None) -> str:
    if colour is None:
        return "ansi_default"
    if colour.type is ColorType.STANDARD:
        return f"ansi_{colour.name}"
    return colour.get_truecolor().hex
