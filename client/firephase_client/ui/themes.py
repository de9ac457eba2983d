"""Each palette as a Textual theme, so that the stylesheet and the map draw with the same inks."""

import rich.theme
from rich.color import Color, ColorType
from rich.style import Style
from textual.app import App
from textual.theme import Theme

from firephase_client.ui.palette import ink_styles, style_of

# Each of these is three variables in the stylesheet: $ink, $ink-ground and $ink-style.
_INKS = (
    *("dim", "faint", "title", "key", "good", "warn", "bad", "rule", "frame"),
    *("bar", "chosen", "alert", "field", "hover"),
)
_ATTRIBUTES = ("bold", "dim", "italic", "underline", "reverse")


def use_palette(app: App[None], palette: str) -> None:
    """Makes it the app's theme, and gives the inks that `literal` names their styles."""
    inks = {f"ink.{name}": style for name, style in ink_styles(palette).items()}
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
        variables[f"{ink}-style"] = _css_attributes(style)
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


def _css_attributes(style: Style) -> str:
    return " ".join(name for name in _ATTRIBUTES if getattr(style, name)) or "none"
