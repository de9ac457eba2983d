"""The one way from text to a widget.

Textual reads a plain string as markup, and passes control characters on to the terminal. What comes
out of here has neither, whoever wrote it.
"""

from rich.segment import Segment
from rich.text import Text
from textual.strip import Strip

from firephase.plain import plain
from firephase_client.ui.palette import style_of
from firephase_client.ui.text import Line, Span


def literal(text: str | Line, ink: str = "text") -> Text:
    """Makes text for a Textual widget. Whatever has no ink of its own takes the widget's style."""
    made = Text(end="")
    for span in [Span(text, ink)] if isinstance(text, str) else text:
        start = len(made)
        made.append(plain(span.text))
        for name in span.ink.split():
            if name != "text":
                made.stylize(f"ink.{name}", start)
    return made


def strip_of(line: Line, width: int, palette: str) -> Strip:
    """Makes a strip for Textual's line API, cut or filled to exactly this width."""
    segments = [Segment(plain(span.text), style_of(palette, span.ink)) for span in line]
    return Strip(segments).adjust_cell_length(width, style_of(palette, "text"))
