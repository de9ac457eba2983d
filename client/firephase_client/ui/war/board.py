"""The war from above: each front is a road through its sectors, and all lead to the last battle."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from firephase.locales import _
from firephase.rules.model.campaign import Campaign, Front, Sector
from firephase.rules.model.grid import Cell, Terrain
from firephase.rules.model.units import Side
from firephase.rules.model.war import War
from firephase.signs import OBJECTIVE
from firephase.words.campaigns import prize_label
from firephase.words.names import named, side_name
from firephase_client.glyphs import terrain_glyph
from firephase_client.ui.text import Line, Span, clip, fit, width_of, wrap

_ABREAST = 3  # sectors in a lane: a longer front takes several
_SHOWN = (Terrain.FOREST, Terrain.WATER, Terrain.WALL, Terrain.ROUGH)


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
    """Draws the fronts, with the prizes as `reader` would get them and the `chosen` one lit."""

    def __init__(self, war: War, reader: Side, chosen: Sector | None = None) -> None:
        self._war, self._reader, self._chosen = war, reader, chosen and chosen.id
        self._lanes = lanes(war.campaign)
        self._fought = {past.sector.id: (n, past) for n, past in enumerate(war.fought, 1)}

    def draw(self, width: int, height: int) -> list[Line]:
        """Takes as many of these rows as its lanes can share, and at least one for each."""
        depth = max(1, min(5, height // max(1, len(self._lanes))))
        road, rows = (depth - 1) // 2, max(2, depth * len(self._lanes))
        margin, end = max(9, width // 10), max(18, width // 5)
        left = [
            row
            for n, lane in enumerate(self._lanes)
            for row in self._lane(
                lane, margin, width - margin - end - 1, depth, first=self._opens(n)
            )
        ]
        roads = [road + depth * n for n in range(len(self._lanes))] or [0]
        middle = min((roads[0] + roads[-1]) // 2, max(0, rows - 2))
        last = self._last(end, rows, middle)
        left += [[]] * (rows - len(left))
        return [
            [*fit(left[y], width - end - 1), _junction(y, roads, middle), *last[y]]
            for y in range(rows)
        ]

    def _opens(self, n: int) -> bool:
        return not n or self._lanes[n - 1].front != self._lanes[n].front

    def _lane(self, lane: Lane, margin: int, width: int, depth: int, *, first: bool) -> list[Line]:
        road, front = (depth - 1) // 2, lane.front
        holder = next((side for side in Side if front in self._war.fronts_of(side)), None)
        label = Span(named(front.name), f"title {holder}-text" if holder else "title")
        rows = [
            [*fit([label] if first and y == road else [], margin - 1), Span(" ")]
            for y in range(depth)
        ]
        count = len(lane.sectors)
        for n, sector in enumerate(lane.sectors):
            columns = width * (n + 1) // count - width * n // count
            for row, more in zip(rows, self._sector(sector, columns, depth), strict=True):
                row += more
        return rows

    def _sector(self, sector: Sector, width: int, depth: int) -> list[Line]:
        rows, road = self._land(sector, width, depth), (depth - 1) // 2
        holder = self._holder(sector)
        paved = self._span(sector, "━", f"{holder}-text" if holder else "dim")
        name = clip(named(sector.scenario.name), width - 5)
        rows[road] = _laid([paved] * width, 1, self._name(sector, f"{self._sign(sector)} {name} "))
        if depth > 1:
            rows[road + 1] = _laid(rows[road + 1], 1, self._note(sector, width - 1))
        return rows

    def _last(self, width: int, depth: int, road: int) -> list[Line]:
        last = self._war.campaign.last
        rows = self._land(last, width, depth)
        words = wrap(named(last.scenario.name), width - 5)[: max(1, depth - road - 1)]
        for n, text in enumerate(words):
            name = self._name(last, f"{' ' if n else self._sign(last)} {text} ", marked=not n)
            rows[road + n] = _laid(rows[road + n], 1, name)
        rows[road] = [Span("▶", "dim"), *rows[road][1:]]
        if (below := road + len(words)) < depth:
            rows[below] = _laid(rows[below], 1, self._note(last, width - 1))
        return rows

    def _land(self, sector: Sector, width: int, depth: int) -> list[Line]:
        """Each sector's patch is its own map, squeezed."""
        map_ = sector.scenario.map

        def ground(y: int) -> Iterator[Span]:
            for x in range(width):
                cell = Cell(x * map_.width // width, (2 * y + 1) * map_.height // (2 * depth))
                kind = map_.terrain[cell]
                glyph = terrain_glyph(kind)[0] if kind in _SHOWN else " "
                yield self._span(sector, glyph, kind.value)

        return [list(ground(y)) for y in range(depth)]

    def _name(self, sector: Sector, text: str, *, marked: bool = True) -> Span:
        if sector.id == self._chosen:
            return Span(("▸" if marked else " ") + text, "chosen", SectorLink(sector.id))
        holder = self._holder(sector)
        in_play = sector in self._war.open_sectors or sector is self._war.campaign.last
        ink = f"title {holder}-text" if holder else "title" if in_play else "dim"
        return self._span(sector, " " + text, ink)

    def _note(self, sector: Sector, width: int) -> Span:
        war, ink = self._war, "dim"
        if sector.id in self._fought:
            number, past = self._fought[sector.id]
            text = f"{number}: " + (side_name(past.winner) if past.winner else _("a draw"))
            ink = f"{past.winner}-text" if past.winner else "text"
        elif war.sector and war.sector.id == sector.id:
            text, ink = _("{n}: now").format(n=war.number), "key"
        elif sector is war.campaign.last:
            text = _("the last battle")
        elif war.at_last_battle:
            return self._span(sector, "", ink)
        else:
            text = prize_label(sector.prize, war.campaign.ruleset, self._reader)
        return self._span(sector, f" {clip(text, width - 2)} ", ink)

    def _sign(self, sector: Sector) -> str:
        if sector.id in self._fought:
            return "●"
        return OBJECTIVE if sector is self._war.campaign.last else "○"

    def _holder(self, sector: Sector) -> Side | None:
        return self._fought[sector.id][1].winner if sector.id in self._fought else None

    def _span(self, sector: Sector, text: str, ink: str) -> Span:
        holder = self._holder(sector)
        ground = f"{holder}-zone" if holder else "open"
        return Span(text, f"{ink} {ground}/ground", SectorLink(sector.id))


def _laid(row: Line, x: int, label: Span) -> Line:
    """Lays a label over a row that has a span for each column."""
    return [*row[:x], label, *row[x + width_of([label]) :]]


def _junction(y: int, roads: list[int], middle: int) -> Span:
    up, down = roads[0] < y <= roads[-1], roads[0] <= y < roads[-1]
    ways = "u" * up + "d" * down + "l" * (y in roads) + "r" * (y == middle)
    signs = {"ud": "┃", "dl": "┓", "ul": "┛", "udl": "┫", "udr": "┣", "udlr": "╋", "dlr": "┳"}
    return Span(signs.get(ways, "━" if ways else " "), "dim open/ground")
