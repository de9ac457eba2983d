"""Lines and columns for a terminal or a pipe. Nothing here reads markup."""

import json
from collections.abc import Container, Iterable, Iterator, Sequence

from rich.console import Console
from rich.text import Text

from firephase.plain import plain
from firephase.rules.model.units import Side, Unit
from firephase.words.names import side_name, unit_name

SIDE_STYLES = {Side.EMPIRE: "bold red", Side.STEEL: "bold cyan"}

Words = str | Text

_WIDTH = 79


def show(lines: Iterable[Words], *, stderr: bool = False) -> None:
    """Prints the lines, with their styles if the output is a terminal."""
    Console(soft_wrap=True, stderr=stderr).print(Text("\n").join(map(_text, lines)))


def show_json(answer: object) -> None:
    """Prints the answer as one line of JSON."""
    print(json.dumps(answer))


def columns(rows: Sequence[Sequence[Words]], right: Container[int] = ()) -> Iterator[Text]:
    """Sets the rows in indented columns. `right` numbers those that are set flush right."""
    table = [[_text(words).copy() for words in row] for row in rows]
    count = max(map(len, table), default=0)
    widths = [max(row[n].cell_len for row in table if n < len(row)) for n in range(count)]
    for row in table:
        for n, text in enumerate(row):
            text.align("right" if n in right else "left", widths[n])
        line = Text("  ").join([Text(), *row])
        line.rstrip()
        yield line


def flowed(items: Sequence[str]) -> list[str]:
    """Returns the items with commas between, on as few lines as will hold each one whole."""
    lines: list[str] = []
    for item in (*(f"{item}," for item in items[:-1]), *items[-1:]):
        if lines and len(lines[-1]) + len(item) < _WIDTH:
            lines[-1] += f" {item}"
        else:
            lines.append(f"  {item}")
    return lines


def dim(words: str) -> Text:
    return Text(words, "dim")


def tag(unit: Unit) -> Text:
    """Returns the unit's id in its side's colour."""
    return Text(plain(unit.id), SIDE_STYLES[unit.side])


def title(unit: Unit) -> Text:
    """Returns a unit's id, with its type and side."""
    return Text.assemble(tag(unit), f" ({unit_name(unit)}, {side_name(unit.side)})")


def _text(words: Words) -> Text:
    return Text(words) if isinstance(words, str) else words
