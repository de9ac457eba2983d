"""Keeping the colours of Textual's widgets within the palette."""

from functools import lru_cache

from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter


class FewerColours(LineFilter):
    """Turns each colour into the nearest one of a smaller set, or with no set removes it."""

    def __init__(self, system: ColorSystem | None) -> None:
        super().__init__()
        self._system = system

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        """The same text, in those colours."""
        return [
            Segment(text, style and _within(style, self._system), control)
            for text, style, control in segments
        ]


FILTERS: dict[str, list[LineFilter]] = {
    "truecolor": [],
    "256": [FewerColours(ColorSystem.EIGHT_BIT)],
    "16": [FewerColours(ColorSystem.STANDARD)],
    "mono": [FewerColours(None)],
}
"""By palette."""


@lru_cache(maxsize=4096)
def _within(style: Style, system: ColorSystem | None) -> Style:
    if system is None:
        return style + Style(color="default", bgcolor="default")
    ink, ground = (colour and colour.downgrade(system) for colour in (style.color, style.bgcolor))
    return style + Style.from_color(ink, ground)
