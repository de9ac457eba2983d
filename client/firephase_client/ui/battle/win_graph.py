"""The win chance through a battle, as a few rows of blocks. Each column is a link."""

from bisect import bisect_right
from dataclasses import dataclass

from firephase.analysis.review.analysis import Analysis
from firephase.locales import _
from firephase.rules.model.units import Side
from firephase.words.names import side_name
from firephase_client.ui.text import Line, Span, pad

_BLOCKS = " ▁▂▃▄▅▆▇█"
_LABEL = 9  # columns


@dataclass(frozen=True)
class EntryLink:
    """It stands for the battle after the entry of this number."""

    entry: int


def graph_lines(analysis: Analysis, shown: int, width: int, rows: int) -> list[Line]:
    """Steel's chance rises from the bottom. Under it are the turns, the mistakes and `shown`."""
    entries, chances = zip(*analysis.graph, strict=True)
    first, columns = entries[0], max(2, width - _LABEL - 1)
    step = max(1, entries[-1] - first) / (columns - 1)

    def column_of(entry: int) -> int:
        return max(0, min(columns - 1, round((entry - first) / step)))

    links = [EntryLink(first + round(x * step)) for x in range(columns)]
    heights = [round(chances[bisect_right(entries, link.entry) - 1] * rows * 8) for link in links]
    labels = {0: Side.EMPIRE, rows - 1: Side.STEEL}  # each beside its own colour
    here, lines = column_of(shown), []
    for row in range(rows):
        floor = (rows - 1 - row) * 8
        side = labels.get(row)
        line = [
            Span(
                pad(f" {side_name(side)}" if side else "", _LABEL),
                f"{side}-text" if side else "dim",
            )
        ]
        for x, (link, height) in enumerate(zip(links, heights, strict=True)):
            block = _BLOCKS[max(0, min(8, height - floor))]
            line.append(Span(block, "graph-here" if x == here else "graph", link))
        lines.append(line)

    axis = [Span(" ", "dim", link) for link in links]
    for decision in analysis.decisions:
        if (turn := decision.after.turn) != decision.before.turn:
            x = column_of(decision.done)
            axis[x] = Span(str(turn % 10), "dim", links[x])
    for mistake in analysis.mistakes:
        x = column_of(mistake.decision.entry - 1)
        x = min(columns - 1, x + axis[x].text.isdigit())
        axis[x] = Span("!", f"title {mistake.decision.side}-text", links[x])
    axis[here] = Span("^", "key", links[here])
    return [*lines, [Span(pad(" " + _("Turn"), _LABEL), "dim"), *axis]]
