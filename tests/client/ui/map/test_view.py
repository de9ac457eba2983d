"""The map widget by itself, in an app that knows no battle."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.app import App

from firephase import Cell, Facing, Side
from firephase.rules.model.grid import Map
from firephase_client.ui.map.backdrop import Backdrop
from firephase_client.ui.map.edges import Signpost
from firephase_client.ui.map.figures import Counter
from firephase_client.ui.map.marks import PATH, REACH, Mark
from firephase_client.ui.map.renderer import MapRenderer, Scale, size_needed
from firephase_client.ui.map.view import MapView
from firephase_client.ui.text import width_of
from tests.support.screen import delivered

at = Cell.named
YARD = Backdrop(
    Map(("..#...", ".%....", "......")),
    {at("A1"): Counter("T", "T→", Side.STEEL, "steel", Facing.E)},
    objectives={at("F3")},
    zone={at("B1"): REACH},
    signs={at("D2"): Mark("high-sign", "×")},
)
PLAIN = Backdrop(Map(("." * 60,) * 40))


class Host(App):
    CSS = "MapView { height: 1fr; }"
    palette, ascii = "truecolor", False

    def __init__(self, view):
        super().__init__()
        self.view, self.heard = view, []

    def compose(self):
        yield self.view

    def hear(self, message):
        self.heard.append(message)

    on_map_view_clicked = on_map_view_dragged = hear

    def of_kind(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    def offset(self, name):
        places = ((x, y) for y in range(self.size.height) for x in range(self.size.width))
        return next(place for place in places if self.view.cell_at(*place) == at(name))

    async def mouse(self, kind, place, button=1, shift=False):
        self.post_message(kind(None, *place, 0, 0, button, shift, False, False))
        await self.drawn()

    async def drawn(self):
        await delivered(self)
        done = asyncio.Event()
        self.screen.call_after_refresh(done.set)
        await done.wait()


@asynccontextmanager
async def showing(backdrop, scale=None, size=(40, 12)):
    app = Host(MapView(backdrop, scale))
    async with app.run_test(size=size):
        await app.drawn()
        yield app


def text(lines):
    return ["".join(span.text for span in line).rstrip() for line in lines]


@pytest.mark.parametrize(
    ("scale", "size", "drawn"),
    [
        (Scale.SMALL, (9, 4), ["   A C E", " 1 T:#...", " 2 .♣.×..", " 3 ●....◆"]),
        (
            Scale.NORMAL,
            (15, 4),
            ["   A B C D E F", " 1 T→: ##. . .", " 2 . ♣♣. × . .", " 3 ● . . . . ◆"],
        ),
    ],
)
def test_a_map_is_drawn_at_each_scale(scale, size, drawn):
    assert text(MapRenderer().draw(YARD, {at("A3"): PATH}, None, scale, size)) == drawn


@pytest.mark.parametrize("scale", Scale)
def test_the_cursors_column_is_named_over_it_and_no_size_is_too_small(scale):
    renderer = MapRenderer()
    for cursor in (Cell(x, 0) for x in range(59)):
        renderer.follow(cursor)
        ruler = text(renderer.draw(PLAIN, {}, cursor, scale, (43, 4)))[0]
        x = next(x for x in range(43) if renderer.cell_at(x, 1) == cursor)
        assert ruler[x:].split()[0] == str(cursor)[:-1]
    for size in ((1, 1), (3, 2), (4, 1), (5, 3)):
        assert len(renderer.draw(PLAIN, {}, cursor, scale, size)) <= size[1]


@pytest.mark.parametrize("scale", Scale)
async def test_a_click_names_its_cell(scale):
    async with showing(YARD, scale) as app:
        for place in (app.offset("E2"), (0, 0)):
            await app.mouse(events.MouseMove, place, button=0)
            await app.mouse(events.MouseDown, place)
            await app.mouse(events.MouseUp, place)
        assert [click.cell for click in app.of_kind(MapView.Clicked)] == [at("E2")]


async def test_a_drag_is_no_click_and_ends_even_off_the_map():
    async with showing(YARD) as app:
        await app.mouse(events.MouseDown, app.offset("A1"))
        for place in (app.offset("B1"), app.offset("B1"), app.offset("C3"), (0, 0)):
            await app.mouse(events.MouseMove, place)
        await app.mouse(events.MouseUp, (0, 0))
        drags = [(str(d.start), str(d.cell), d.done) for d in app.of_kind(MapView.Dragged)]
        assert drags == [("A1", "B1", False), ("A1", "C3", False), ("A1", "C3", True)]
        assert not app.of_kind(MapView.Clicked)
        assert app.mouse_captured is None


async def test_the_wheel_scrolls_both_ways():
    async with showing(PLAIN, Scale.NORMAL) as app:
        corner = app.offset("A1")
        await app.mouse(events.MouseScrollDown, corner)
        await app.mouse(events.MouseScrollDown, corner, shift=True)
        assert app.view.cell_at(*corner) == at("D4")


async def test_a_changed_cell_is_all_that_is_refreshed_and_a_map_may_shrink():
    async with showing(PLAIN, Scale.NORMAL) as app:
        view, refreshed = app.view, []
        view.refresh = lambda *regions, **_options: refreshed.extend(regions)
        view.show(Backdrop(Map(("." * 60, "..#" + "." * 57, *PLAIN.map.rows[2:]))))
        assert refreshed == [(*app.offset("C2"), 2, 1)]
        view.pan(30, 30)
        view.show(YARD)
        assert any("T→" in line for line in text(view.lines))


def far_from(corner, *names):
    landmarks = [Signpost([at(name)], name[0].lower(), "empire-text") for name in names]
    renderer = MapRenderer()
    renderer.pan(*at(corner))
    lines = renderer.draw(PLAIN._replace(landmarks=landmarks), {}, None, Scale.NORMAL, (16, 6))
    return renderer, text(lines)


def test_what_is_out_of_view_is_marked_on_its_side():
    renderer, lines = far_from("K11", "A12", "Z13", "Y13", "L1", "N30", "M12")
    assert lines == [
        "-| K l▲  N O",
        "11 . . . . .",
        "◄a . . . . .  z►",
        "13 . . . . .  y►",
        "14 . . . . .",
        "         n▼",
    ]
    assert [renderer.marked_at(*place) for place in ((14, 3), (9, 5), (5, 3))] == [
        at("Y13"),
        at("N30"),
        None,
    ]


def test_a_crowd_of_markers_leaves_names_on_the_rulers():
    crowd = [f"A{n}" for n in range(11, 15)] + [f"{x}1" for x in "KLMNO"]
    ruler, *rows = far_from("K11", *crowd)[1]
    assert [row[:2] for row in rows] == ["◄a", "12", "◄a", "14"]
    assert set(ruler) >= set("▲KL")


def test_an_objective_is_marked_only_when_none_of_it_shows():
    field = PLAIN._replace(landmarks=[Signpost([at("A1"), at("Z1")], "*", "key")])
    assert "*" not in "".join(text(MapRenderer().draw(field, {}, None, Scale.NORMAL, (15, 6))))


async def test_a_click_on_a_marker_goes_to_its_cell():
    field = PLAIN._replace(landmarks=[Signpost([at("BA3")], "r", "empire-text")])
    async with showing(field, Scale.NORMAL) as app:
        place = (text(app.view.lines)[3].index("r►"), 3)
        await app.mouse(events.MouseDown, place)
        await app.mouse(events.MouseUp, place)
        assert [click.cell for click in app.of_kind(MapView.Clicked)] == [at("BA3")]


async def test_the_bare_wheel_goes_sideways_when_that_is_the_only_way():
    async with showing(Backdrop(Map(("." * 60,) * 5)), Scale.NORMAL) as app:
        corner = app.offset("A1")
        await app.mouse(events.MouseScrollDown, corner)
        assert app.view.cell_at(*corner) == at("D1")


@pytest.mark.parametrize("scale", Scale)
def test_every_cell_is_as_large_as_its_scale_says(scale):
    size = size_needed(YARD.map, scale)
    lines = MapRenderer().draw(YARD, {}, at("B2"), scale, size)
    assert [width_of(line) for line in lines] == [size[0]] * size[1]
