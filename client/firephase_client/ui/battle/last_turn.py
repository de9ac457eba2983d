"""The enemy's last turn at a glance: a line or three under the log, and marks on the map."""

from collections.abc import Iterator
from enum import IntEnum

from firephase.locales import _, ngettext
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Terrain
from firephase.rules.model.units import Side, Unit
from firephase.words.digest import by_state
from firephase.words.names import own_name, side_name, unit_name
from firephase_client.keys import Action
from firephase_client.play.recap import Recap
from firephase_client.ui.line_view import remembered
from firephase_client.ui.map.backdrop import Backdrop
from firephase_client.ui.map.marks import FELL, TRACKS
from firephase_client.ui.text import Line, Span, fit, width_of

_MOST_SIGNS = 4  # kinds on the backdrop, which leaves the cursor a fifth


class _Detail(IntEnum):
    """How much is told of the units in one state."""

    ATTACKERS = 0
    TYPES = 1
    OWN_NAMES = 2  # a fighter's name, or the cell of a unit that has none
    NUMBER = 3


def with_recap(backdrop: Backdrop, recap: Recap, battle: Battle) -> Backdrop:
    """Adds a cross where a man fell, and then his units' tracks, while the map stays calm."""
    zone = dict(backdrop.zone)
    room = _MOST_SIGNS - len({mark.sign for mark in (*zone.values(), *backdrop.signs.values())})
    fell = {unit.at: FELL[unit.side] for unit in recap.harmed if unit.lost and room > 0}
    bare = (cell for cell in recap.trodden if battle.map.terrain[cell] is not Terrain.FOREST)
    tracks = dict.fromkeys(bare if room > bool(fell) else (), TRACKS[recap.side])
    return backdrop._replace(zone=tracks | zone | fell)


@remembered
def recap_lines(recap: Recap, shown: Backdrop, again: str, width: int) -> list[Line]:
    """What he did, then a line for each side that was harmed. The key `again` replays it."""
    lines = [_heading(recap, shown, again, width)]
    for side in (recap.side.enemy, recap.side):
        if wordings := list(_harm(recap, side)):
            lines.append(next((w for w in wordings if width_of(w) <= width), wordings[-1]))
    return [fit(line, width, "bar") for line in lines]


def _heading(recap: Recap, shown: Backdrop, again: str, width: int) -> Line:
    moved, attacks = len(recap.came_from), recap.attacks
    tracks = f" ({mark.sign})" if (mark := TRACKS[recap.side]) in shown.zone.values() else ""
    did = [
        ngettext("{n} move", "{n} moves", moved).format(n=moved) + tracks,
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
    if width_of(line) > width:  # the points matter more than the rest
        line[1] = Span(did[1] + ".", "bar")
    key = [Span(again, "bar key", Action.AGAIN), Span(" " + _("again") + " ", "bar", Action.AGAIN)]
    gap = width - width_of(line + key)
    return [*line, Span(" " * gap, "bar"), *key] if again and gap > 2 else line


def _harm(recap: Recap, side: Side) -> Iterator[Line]:
    """Ever shorter wordings. The least hurt are the first to lose each detail."""
    groups = list(by_state(unit for unit in recap.harmed if unit.side is side).items())
    if taken := [unit for unit in recap.taken if unit.side is side and unit.crewed]:
        groups.append((_("crewed anew"), taken))
    count = len(groups)
    for shortened in range(_Detail.NUMBER * count + 1) if groups else ():
        line = [Span(f" {side_name(side)} —", f"bar {side}-text")]
        for n, (state, units) in enumerate(groups):
            listed = _listed(recap, units, _Detail((shortened + n) // count))
            ink = "bar" if units[0].active else "bar title bad"
            line.append(Span(f" {state}: {listed}{';' * (n + 1 < count)}", ink))
        yield line


def _listed(recap: Recap, units: list[Unit], detail: _Detail) -> str:
    def told(unit: Unit) -> str:
        if detail is _Detail.ATTACKERS and (attacker := recap.harmed_by.get(unit.id)):
            return f"{unit_name(unit)} ← {unit_name(attacker)}"
        if detail is _Detail.OWN_NAMES:
            return own_name(unit) if unit.name else str(unit.at)
        return unit_name(unit)

    return str(len(units)) if detail is _Detail.NUMBER else ", ".join(map(told, units))
