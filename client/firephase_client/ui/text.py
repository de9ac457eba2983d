"""Lines of styled text, measured in a terminal's columns."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size


class Span(NamedTuple):
    """A piece of literal text in one style."""

    text: str
    ink: str = "text"  # names from the palette; later ones paint over earlier ones
    click: Hashable | None = None  # what it is a link to


Line = list[Span]


def width_of(line: Iterable[Span]) -> int:
    """The columns that the line takes."""
    return cell_len("".join([span.text for span in line]))


def clip(text: str, width: int) -> str:
    """Cut to this width with an ellipsis, if it is wider."""
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def pad(text: str, width: int) -> str:
    """The text cut or filled to exactly this width."""
    return set_cell_size(clip(text, width), width)


def fit(line: Line, width: int, ink: str = "text") -> Line:
    """Cut or filled to exactly this width."""
    fitted: Line = []
    for span in line:
        if cell_len(span.text) > width:
            return [*fitted, span._replace(text=pad(span.text, width))]
        fitted.append(span)
        width -= cell_len(span.text)
    return [*fitted, Span(" " * width, ink)]


def indented(lines: Iterable[Line], by: int = 1) -> list[Line]:
    """Moved right by so many columns."""
    return [[Span(" " * by), *line] for line in lines]


def paragraph(text: str, width: int, ink: str = "text", hang: int = 0) -> list[Line]:
    """The text in one ink, wrapped to this width."""
    return [[Span(row, ink)] for row in wrap(text, width, hang)]


def wrap(text: str, width: int, hang: int = 0) -> tuple[str, ...]:
    """Wraps the text to this width. Rows after the first are indented by `hang`."""
    room = max(2, width - hang)
    rows: list[str] = []
    for word in text.split(" "):
        if rows and cell_len(rows[-1]) + 1 + cell_len(word) <= width:
            rows[-1] += " " + word
        else:
            for piece in chop_cells(word, room) or [""]:
                rows.append(" " * hang + piece if rows else piece)
    return tuple(rows)


def flow(items: Sequence[Line], width: int, gap: int = 1) -> list[Line]:
    """Puts as many items on each line as fit."""
    lines: list[Line] = []
    for item in items:
        if lines and width_of(lines[-1]) + gap + width_of(item) <= width:
            lines[-1] += [Span(" " * gap), *item]
        else:
            lines.append([*item])
    return lines


def beside(left: Sequence[Line], width: int, right: Sequence[Line]) -> list[Line]:
    """Two columns of lines, of which the left is `width` wide."""
    return [fit(one or [], width) + (other or []) for one, other in zip_longest(left, right)]


def rule(width: int, title: str = "") -> Line:
    """A line across, after its title."""
    if not title:
        return [Span("─" * width, "rule")]
    return [Span(title + " ", "dim"), Span("─" * (width - cell_len(title) - 1), "rule")]


def bar(share: float, width: int, ink: str) -> Span:
    """Draws a share as a bar, in which anything above nothing shows."""
    whole, eighths = divmod(max(round(share * width * 8), share > 0), 8)
    return Span(("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width), ink)
