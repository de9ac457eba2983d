"""Few colours, big maps and other people's text."""

import asyncio

import pytest
from rich.cells import cell_len
from textual.css.stylesheet import StylesheetParseError

from firephase import Cell
from firephase.rules.model.grid import Terrain
from firephase_client.hosting.embedded import Embedded
from firephase_client.ui.app import Firephase
from firephase_client.ui.map import marks as m
from firephase_client.ui.map.cells import Contents, drawn
from firephase_client.ui.map.scale import Scale
from firephase_client.ui.palette import PALETTES, detect_palette, style_of
from firephase_client.ui.terminal.encoding import respelled
from firephase_client.user.settings import Settings
from tests.support.screen import playing, position

HOSTILE = [
    "[/",
    "[red]x[@click=app.quit]y",
    "\\u001b[2J\\u009b31m",
    "a\\u202eb\\u2066",
    "戦車戦車",
    "🙂\\ufe0f",
]


async def test_a_big_map_scrolls_to_the_cursor():
    plain = "\n" + ("." * 100 + "\n") * 60
    async with playing(
        position("R steel-smg-gunner A1", "r empire-rifleman CV60", map_=plain)
    ) as game:
        assert "60 " not in game.text
        await game.keys("shift+right shift+right right " + "shift+right shift+down " * 21)
        assert game.controller.cursor.cell == Cell.named("CV60")
        assert any(line.startswith("60 ") and "r " in line for line in game.lines)


@pytest.mark.parametrize("text", HOSTILE)
async def test_a_missions_text_stays_text(text):
    extra = f"""name = "{text}"
        briefing = "{text}"
        objectives = [{{ kind = "hold", name = "{text}", cells = ["A1"] }}]"""
    async with playing(
        position("R steel-smg-gunner B5", "r empire-rifleman K5", extra=extra)
    ) as game:
        edge = {cell_len(line.partition("│")[0]) for line in game.lines[1:18]}
        assert len(edge) == 1
        for keys in ("", "i", "escape l"):
            await game.keys(keys)
            assert all(line.isprintable() and cell_len(line) == 80 for line in game.lines)
            assert "\\" in text or text in game.text


@pytest.mark.parametrize("palette", PALETTES)
async def test_sides_ranges_and_targets_differ_by_more_than_hue(palette):
    async with playing(
        position("R steel-smg-gunner B5", "r empire-rifleman H5"), palette=palette
    ) as game:
        await game.keys("space y up up")
        row = next(line for line in game.lines if line.lstrip().startswith("5 "))
        assert """ 5 " R " " " ' ' r""" in row
        y = game.lines.index(row)
        own, target = (game.screen.get_style_at(row.index(letter), y) for letter in "Rr")
        assert target.underline
        assert own.bold or own.underline


@pytest.mark.parametrize("palette", PALETTES)
@pytest.mark.parametrize("mark", [m.REACH, *m.BANDS, m.FIRE, m.CLOSE, m.SHADOW, m.SPREAD, m.LINE])
def test_a_forest_shows_under_an_overlay(palette, mark):
    def look(terrain):
        span = drawn(Contents(terrain, marks=(mark,)), Scale.NORMAL, False)[0][0]
        style = style_of(palette, span.ink)
        return span.text, style.bgcolor, style.underline

    assert look(Terrain.FOREST) != look(Terrain.OPEN)


@pytest.mark.parametrize(
    ("environment", "palette"),
    [
        ({"COLORTERM": "truecolor"}, "truecolor"),
        ({"COLORTERM": "", "TERM": "xterm-256color"}, "256"),
        ({"COLORTERM": "", "TERM": "xterm"}, "16"),
        ({"NO_COLOR": "1"}, "mono"),
    ],
)
def test_the_palette_follows_the_terminal(monkeypatch, environment, palette):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert detect_palette() == palette


@pytest.mark.parametrize(
    ("text", "encoding", "spelled"),
    [
        ("╭─┬━╮│┃╏╍╴", "utf-8", "+-+-+|||--"),
        ("▏▌█▁▄▗░", "utf-8", ":##_##:"),
        ("◂▸▲▼←→●✓…", "utf-8", "<>^v<>0x~"),
        ("é я 戦 ⚓", "utf-8", "é я 戦 ⚓"),
        ("é я 戦 ⚓", "latin-1", "é ? ?? ??"),
    ],
)
def test_ascii_frames_keep_their_columns_and_letters_stay_if_they_can(text, encoding, spelled):
    assert respelled(text, encoding) == spelled


@pytest.mark.parametrize("guest", [False, True])
@pytest.mark.parametrize("error", [ValueError, StylesheetParseError])
async def test_a_fault_is_reported_in_a_file_and_never_on_the_screen(capfd, tmp_path, guest, error):
    async def flow(app):
        def fail():
            token = "sec" + "ret"
            raise error(token[:0])

        app.call_later(fail)
        await asyncio.Event().wait()

    app = Firephase(flow, Settings(), Embedded(), guest=guest)
    await app.run_async(headless=True)
    report = tmp_path / "home" / "crash.log"
    assert "secret" not in report.read_text()
    assert error is not ValueError or "in fail" in report.read_text()
    assert "a fault of its own" in app.exit_message
    assert (str(report) in app.exit_message) is not guest
    assert capfd.readouterr() == ("", "")
