"""After a shot: its dice, each with the table row that it was read on."""

from collections.abc import Sequence

from firephase.rules.model.events import Roll
from firephase.rules.model.ruleset import Row
from firephase.rules.model.units import Unit
from firephase.words.narration import roll_meaning, step_name
from firephase_client.ui.text import Line, Span, width_of

TOTALS = range(2, 13)


def totals_line(hit: int = 0) -> Line:
    """The totals of two dice, as a heading for rows."""
    return [Span(f" {total}", "key" if total == hit else "faint") for total in TOTALS]


def row_line(row: Row, hit: int = 0) -> Line:
    """Each cell under its total. The one that was hit is pointed at, for those without colour."""
    return [
        Span(
            (">" if total == hit else " ").rjust(len(str(total))) + cell,
            "chosen" if total == hit else "text",
        )
        for total, cell in zip(TOTALS, row, strict=True)
    ]


def roll_lines(rolls: Sequence[Roll], target: Unit, width: int) -> list[Line]:
    """Each roll of a shot, with what it meant."""
    lines: list[Line] = []
    first_on_a_row = next((roll for roll in rolls if roll.row), None)
    for roll in rolls:
        total = sum(roll.dice)
        line = [Span(step_name(roll.step) + " ", "dim")]
        line += (Span(f"[{die}]", "die") for die in roll.dice)
        line.append(Span(f" {roll.needs}+?" if roll.needs else f" = {total}", "dim"))
        meaning = Span(" " + roll_meaning(roll, target), "title")
        table = [totals_line(total)] if roll is first_on_a_row else []
        table += [row_line(roll.row, total)] if roll.row else []
        if width_of([*line, meaning]) <= width:
            lines += [[*line, meaning], *table]
        else:
            lines += [line, *table, [meaning._replace(text=meaning.text.lstrip())]]
    return lines
