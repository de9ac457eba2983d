"""The war from above: each front is a road through its sectors, and all lead to the last battle."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from firephase.locales import _
from firephase.rules.model.campaign import Campaign, Front, Sector
from firephase.rules.model.grid import Cell, Map, Terrain
from firephase.rules.model.units import Side
from firephase.rules.model.war import War
from firephase.signs import OBJECTIVE
from firephase.words.campaigns import prize_label
from firephase.words.names import named, side_name
from firephase_client.glyphs import terrain_glyph
from firephase_client.ui.text import Line, Span, clip, fit, width_of, wrap

SHADING = {Side.STEEL: "▓", Side.EMPIRE: "░"}
"""What fills the ground that a side holds, so that it needs no colour."""

_ABREAST = 3  # sectors in a lane: a longer front takes several
_FRAMED = 3  # rows, with fewer of which a sector has no border
_SCENERY = (Terrain.FOREST, Terrain.WATER, Terrain.WALL, Terrain.ROUGH)


class SectorLink(Struct, frozen=True):
    """A click on it goes to the sector with this id."""

    sector: str


class Lane(NamedTuple):
    """One road across the board."""

    front: Front
    sectors: list[Sector]


def lanes(campaign: Campaign) -> list[Lane]:
    return [
        Lane(front, sectors[start : start + _ABREAST])
        for front in campaign.fronts.values()
        if (sectors := campaign.sectors_on(front))
        for start in range(0, len(sectors), _ABREAST)
    ]


def neighbour(campaign: Campaign, sector: Sector, dx: int, dy: int) -> Sector:
    """Returns the sector that an arrow key leads to. The last battle ends every lane."""
    rows = [[*lane.sectors, campaign.last] for lane in lanes(campaign)]
    if sector.id == campaign.last.id:
        row = rows[max(0, min(len(rows) // 2 + dy, len(rows) - 1))] if rows else [sector] * 2
        return row[0 if dx > 0 else -2]
    y, x = next((y, row.index(sector)) for y, row in enumerate(rows) if sector in row)
    row = rows[(y + dy) % len(rows)]
    return row[max(0, min(x + dx, len(row) - 1 - abs(dy)))]


class WarBoard:
    """Draws the fronts, with the prizes as `reader` would get them and the `chosen` one lit.

    A sector is a plot with a border, until a side wins it and fills it with its shading.
    """

    def __init__(self, war: War, reader: Side, chosen: Sector | None = None) -> None:
        self._war, self._reader, self._chosen = war, reader, chosen and chosen.id
        self._lanes = lanes(war.campaign)
        self._fought = {past.sector.id: (n, past) for n, past in enumerate(war.fought, 1)}

    def draw(self, width: int, height: int) -> list[Line]:
        """Takes as many of these rows as its lanes can share, and at least one for each."""
        depth = max(1, min(6, height // len(self._lanes)))
        end = max(19, width // 5)
        left = [row for lane in self._lanes for row in self._lane(lane, width - end - 2, depth)]
        roads = range(_road(depth), len(left), depth)
        middle = (roads[0] + roads[-1]) // 2
        last = self._last(end, len(left), middle)
        return [
            [*row, _junction(y, roads, middle), Span("▶" if y == middle else " ", "dim"), *last[y]]
            for y, row in enumerate(left)
        ]

    def _lane(self, lane: Lane, width: int, depth: int) -> list[Line]:
        """The front's name stands on its first border, or with no borders in the margin."""
        holder = next((side for side in Side if lane.front in self._war.fronts_of(side)), None)
        title = Span(named(lane.front.name).upper(), f"title {holder}-text" if holder else "text")
        margin, count = 0 if depth >= _FRAMED else max(9, width // 8), len(lane.sectors)
        rows = [fit([] if y else [title], margin) if margin else [] for y in range(depth)]
        gap = max(1, width // 30)
        for n, sector in enumerate(lane.sectors):
            columns = (width - margin) * (n + 1) // count - (width - margin) * n // count - gap
            shaded = 2 if margin and self._holder(sector) else 0  # columns kept from its name
            name = clip(named(sector.scenario.name), columns - 4 - shaded)
            plot = self._plot(sector, columns, depth, [name], _road(depth))
            if not (n or margin):
                label = title._replace(text=f" {clip(title.text, columns - 4)} ")
                plot[0] = _laid(plot[0], 1, label)
            for y, row in enumerate(rows):
                row += [*plot[y], Span(("━" if y == _road(depth) else " ") * gap, "dim")]
        return rows

    def _last(self, width: int, height: int, road: int) -> list[Line]:
        """The last battle's plot stands where the roads meet, with its name on several rows."""
        last = self._war.campaign.last
        name = wrap(f"{OBJECTIVE} {named(last.scenario.name)}", width - 4, 2)
        top = max(0, road - max(1, height // 5))
        depth = min(height - top, road - top + len(name) + 2)
        plot = self._plot(last, width, depth, name[: max(1, depth - road + top - 1)], road - top)
        blank = [fit([], width)]
        return blank * top + plot + blank * (height - top - depth)

    def _plot(
        self, sector: Sector, width: int, depth: int, name: Sequence[str], road: int
    ) -> list[Line]:
        """Scenery keeps to the rows above the `road`, so that no word stands among its signs."""
        if holder := self._holder(sector):
            rows = [[Span(SHADING[holder], f"{holder}-zone")] * width] * depth
        elif road and depth - road > 1:
            land = _scenery(sector.scenario.map, width - 2, road - 1)
            land += [[Span(" ")] * (width - 2)] * (depth - road - 1)
            rows = _bordered(land, "key" if sector.id == self._chosen else "faint")
        else:
            rows = [[Span("━" if y == road else " ", "dim")] * width for y in range(depth)]
        labels = [self._name(sector, text, first=not n) for n, text in enumerate(name)]
        for y, label in enumerate([*labels, self._note(sector, width - 2)][: depth - road], road):
            rows[y] = _laid(rows[y], 1, label)
        return [[span._replace(click=SectorLink(sector.id)) for span in row] for row in rows]

    def _name(self, sector: Sector, text: str, *, first: bool) -> Span:
        if sector.id == self._chosen:
            return Span(f"{'▸' if first else ' '}{text} ", "chosen")
        if holder := self._holder(sector):
            return Span(f" {text} ", f"title {holder}-zone/ground")
        in_play = sector in self._war.open_sectors or sector is self._war.campaign.last
        return Span(f" {text} ", "title" if in_play else "dim")

    def _note(self, sector: Sector, width: int) -> Span:
        """Says who won the sector and in which battle, or else what it would bring."""
        war, ink = self._war, "dim"
        if sector.id in self._fought:
            number, past = self._fought[sector.id]
            text = f"{number}: " + (side_name(past.winner) if past.winner else _("a draw"))
            ink = past.winner or "text"
        elif war.sector and war.sector.id == sector.id:
            text, ink = _("{n}: now").format(n=war.number), "key"
        elif sector is war.campaign.last:
            text = _("the last battle")
        elif war.at_last_battle:
            return Span("")
        else:
            text = prize_label(sector.prize, war.campaign.ruleset, self._reader)
        return Span(f" {clip(text, width - 2)} ", ink)

    def _holder(self, sector: Sector) -> Side | None:
        return self._fought[sector.id][1].winner if sector.id in self._fought else None


def _road(depth: int) -> int:
    """Gives the row of a plot that has the road and the name."""
    return depth - 3 if depth > _FRAMED else depth // _FRAMED


def _scenery(map_: Map, width: int, height: int) -> list[Line]:
    """Squeezes a map into this room. A sign stands only for ground that fills most of its part."""

    def sign(x: int, y: int) -> Span:
        across = range(x * map_.width // width, -(-(x + 1) * map_.width // width))
        down = range(y * map_.height // height, -(-(y + 1) * map_.height // height))
        ground = Counter(map_.terrain[Cell(*at)] for at in product(across, down))
        kind = max(_SCENERY, key=ground.__getitem__)
        shown = ground[kind] >= 0.4 * ground.total()
        return Span(terrain_glyph(kind)[0] if shown else " ", f"{kind.value}/fg")

    return [[sign(x, y) for x in range(width)] for y in range(height)]


def _bordered(rows: list[Line], ink: str) -> list[Line]:
    """Puts a border round rows that have a span for each column."""
    across, side = [Span("─", ink)] * len(rows[0]), Span("│", ink)
    return [
        [Span("╭", ink), *across, Span("╮", ink)],
        *([side, *row, side] for row in rows),
        [Span("╰", ink), *across, Span("╯", ink)],
    ]


def _laid(row: Line, x: int, label: Span) -> Line:
    """Lays a label over a row that has a span for each column."""
    return [*row[:x], label, *row[x + width_of([label]) :]]


def _junction(y: int, roads: range, middle: int) -> Span:
    up, down = roads[0] < y <= roads[-1], roads[0] <= y < roads[-1]
    ways = "u" * up + "d" * down + "l" * (y in roads) + "r" * (y == middle)
    signs = {"ud": "┃", "dl": "┓", "ul": "┛", "udl": "┫", "udr": "┣", "udlr": "╋", "dlr": "┳"}
    return Span(signs.get(ways, "━" if ways else " "), "dim")
