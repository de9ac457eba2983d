"""The enemy's last turn at a glance: a line or three under the log, and marks on the map."""

from collections.abc import Iterator
from math import atan2, pi

from firephase.locales import _, ngettext
from firephase.rules.battle import Battle
from firephase.rules.grid import Cell
from firephase.rules.units import Side, Unit
from firephase.words.digest import by_state
from firephase.words.names import side_name, unit_name
from firephase_client.keys import Action
from firephase_client.play.recap import Recap
from firephase_client.ui.map.marks import Mark, Marks
from firephase_client.ui.text import Line, Span, fit, width_of

FELL = "†"
WENT = "→↘↓↙←↖↑↗"  # clockwise from the east


def recap_marks(recap: Recap, battle: Battle) -> Marks:
    """An arrow where each of his units stood, towards where it is, and a cross where a man fell."""
    marks = {
        cell: Mark(f"title {recap.side}-text", _arrow(cell, battle.units[unit].at))
        for unit, cell in recap.came_from.items()
    }
    marks |= {u.at: Mark(f"title {u.side}-text", FELL) for u in recap.harmed if u.lost}
    return {cell: mark for cell, mark in marks.items() if cell not in battle.occupants}


def recap_lines(recap: Recap, again: str, width: int) -> list[Line]:
    """What he did, then a line for each side that was harmed. The key `again` replays it."""
    lines = [_heading(recap, again, width)]
    for side in (recap.side.enemy, recap.side):
        if wordings := list(_harm(recap, side)):
            lines.append(next((w for w in wordings if width_of(w) <= width), wordings[-1]))
    return [fit(line, width, "bar") for line in lines]


def _heading(recap: Recap, again: str, width: int) -> Line:
    moved, attacks = len(recap.came_from), recap.attacks
    did = [
        ngettext("{n} move", "{n} moves", moved).format(n=moved),
        ngettext("{n} attack", "{n} attacks", attacks).format(n=attacks),
    ]
    if n := recap.arrivals:
        did.append(ngettext("{n} arrival", "{n} arrivals", n).format(n=n))
    if attacks and not any(unit.side is not recap.side for unit in recap.harmed):
        did.append(_("no harm done"))
    who = _("Last turn, {side}:").format(side=side_name(recap.side))
    line = [Span(f" {who} ", f"bar title {recap.side}-text"), Span(", ".join(did) + ".", "bar")]
    if scored := [f"{side_name(side)} +{n}" for side, n in recap.points.items()]:
        line.append(Span(" " + _("Points: {n}").format(n=", ".join(scored)), "bar warn"))
    key = [Span(again, "bar key", Action.AGAIN), Span(" " + _("again") + " ", "bar", Action.AGAIN)]
    gap = width - width_of(line + key)
    return [*line, Span(" " * gap, "bar"), *key] if again and gap > 0 else line


def _harm(recap: Recap, side: Side) -> Iterator[Line]:
    """Ever shorter wordings: the least hurt lose their names first, and then their cells."""
    groups = list(by_state(unit for unit in recap.harmed if unit.side is side).items())
    if taken := [unit for unit in recap.taken if unit.side is side]:
        groups.append((_("crewed anew"), taken))
    count = len(groups)
    for shortened in range(2 * count + 1) if groups else ():
        line = [Span(f" {side_name(side)} —", f"bar {side}-text")]
        for n, (state, units) in enumerate(groups):
            level = (shortened + n) // count
            ink = "bar" if units[0].active else "bar title bad"
            line.append(Span(f" {state}: {_listed(units, level)}{';' * (n + 1 < count)}", ink))
        yield line


def _listed(units: list[Unit], level: int) -> str:
    if level > 1:
        return str(len(units))
    return ", ".join(str(unit.at) if level else unit_name(unit) for unit in units)


def _arrow(start: Cell, end: Cell) -> str:
    dx, dy = start.to(end)
    return WENT[round(atan2(dy, dx) / (pi / 4)) % len(WENT)]
