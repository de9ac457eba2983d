"""Forms, lists, tables and readers, by keys and by mouse."""

from contextlib import asynccontextmanager

import pytest
from rich.cells import cell_len
from textual import events

from firephase import load_ruleset
from firephase_client.hosting.embedded import Embedded
from firephase_client.keys import LAYOUTS
from firephase_client.ui.flows.menu import main_menu
from firephase_client.ui.kit.dialogs import Ask, Confirm, Menu, MenuItem
from firephase_client.ui.kit.fields import Flag, OneOf, Subpage, Typed
from firephase_client.ui.kit.form import Form
from firephase_client.ui.kit.picker import Item, Picker
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.kit.widgets.table import Table
from firephase_client.ui.palette import PALETTES
from firephase_client.ui.text import Span
from tests.support.screen import running
from tests.support.table_picker import TablePicker

WORDS = ("one", "two", "three")


@asynccontextmanager
async def showing(make_page, **options):
    """The terminal gains `results`, what the page has closed with. A new one then opens."""
    results = []

    async def flow(app):
        while True:
            results.append(await app.push_screen_wait(make_page()))

    async with running(flow, **options) as game:
        game.results = results
        yield game


def fields():
    return (
        OneOf("Number", "one", {word: word for word in WORDS}),
        Typed("Title", "", "an example", longest=20),
        Flag("Loud", False),
    )


def picker():
    return Picker("Pick", [Item(word, word) for word in WORDS])


def table():
    return TablePicker("Pick", ["A", "B"], [(w, [Span(w), Span(w.upper())]) for w in WORDS])


def menu():
    return Menu("Pick", [MenuItem(word, word, word[-1], word[-1].upper()) for word in WORDS])


@pytest.mark.parametrize(
    ("clicks", "value"),
    [(["◂"], "three"), (["◂", "◂"], "two"), (["Number"], "two"), (["one", "three"], "three")],
)
async def test_a_click_on_a_choice_goes_the_way_that_it_points(clicks, value):
    number, *_ = rows = fields()
    async with showing(lambda: Form("Form", rows, "Finish")) as game:
        for text in (*clicks, "Finish"):
            await game.click(text)
        assert (game.results, number.value) == ([True], value)


async def test_a_form_is_filled_in_by_keys_that_are_typed_far_ahead():
    rows = fields()
    async with showing(lambda: Form("Form", rows, "Finish")) as game:
        assert "an example" in game.text
        for key in "down enter down enter right down j 4 ю enter space down enter".split():  # noqa: SIM905
            game.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await game.until(lambda: game.results)
    assert [row.value for row in rows] == ["three", "j4ю", True]


async def test_escape_closes_an_open_list_before_its_form():
    async with showing(lambda: Form("Form", fields(), "Finish")) as game:
        await game.keys("down enter")
        assert "three" in game.text
        await game.keys("escape")
        assert (game.results, "three" in game.text) == ([], False)
        await game.click("Form", button=3)
        assert game.results == [None]


async def test_a_form_stays_open_on_a_value_that_will_not_do():
    short = Typed("Word", "", "abc", fault=lambda text: "Too long." * (len(text) > 3))
    async with showing(lambda: Form("Form", [short], "Finish")) as game:
        await game.type("abcd")
        assert (game.results, "Too long." in game.text) == ([], True)
        await game.keys("backspace enter")
        assert (game.results, short.value) == ([True], "abc")


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [("one\r\ntwo\n\n  three\n", "one two three"), ("x" * 10**5, "x" * 15), ("a\x1b[m", "a?[m")],
    ids=["lines", "long", "escape"],
)
async def test_a_paste_becomes_one_plain_line(pasted, kept):
    async with showing(lambda: Ask("Say", longest=15)) as game:
        await game.paste(pasted)
        await game.keys("enter")
        assert game.results == [kept]


@pytest.mark.parametrize("page", [picker, table, menu])
@pytest.mark.parametrize(
    ("keys", "layout"), [("down down", "default"), ("end", "default"), ("j о k j", "vi")]
)
async def test_every_kind_of_list_takes_the_same_keys(page, keys, layout):
    async with showing(page, keys=LAYOUTS[layout]) as game:
        await game.keys(keys)
        assert "three" in next(line for line in game.lines if "▸" in line)
        await game.click("Enter choose")
        assert game.results == ["three"]


async def test_a_click_shows_a_row_or_a_preview_before_a_second_one_chooses():
    items = [Item(word, word, lambda _width, word=word: [[Span(word.upper())]]) for word in WORDS]
    for page, second in ((table, "TWO"), (lambda: Picker("Pick", items), "two")):
        async with showing(page) as game:
            await game.click("two")
            assert (game.results, "TWO" in game.text) == ([], True)
            await game.click(second)
            assert game.results == ["two"]


async def test_a_pages_hotkeys_work_on_a_russian_layout():
    async with showing(menu) as game:
        await game.keys("щ")  # the key of o
        assert game.results == ["two"]


async def test_a_tables_highlight_stays_with_its_row_when_the_rows_shift():
    async with showing(table) as game:
        await game.keys("down")
        rows = {key: [Span(f"row {key}"), Span("")] for key in "2301"}
        game.screen.query_one(Table).show(rows)
        await game.settle()
        assert [line.split()[1:4] for line in game.lines if "▸" in line] == [["▸", "row", "1"]]


async def test_a_reader_scrolls_and_turns_its_pages():
    def numbered(name):
        return lambda _width: [[Span(f"{name} {n}.")] for n in range(5000)]

    tabs = {"First": numbered("line"), "Second": numbered("row")}
    async with showing(lambda: Reader(tabs, {"x": "exit"}, at_end=True)) as game:
        await game.sees("line 4999.")
        await game.keys("home down")
        assert ("line 0." in game.text, "line 1." in game.text) == (False, True)
        await game.click("Second")
        assert "row 0." in game.text
        await game.keys("tab pagedown")
        assert "line 30." in game.text
        await game.keys("x")
        assert game.results == ["x"]


async def test_other_peoples_text_stays_text_in_every_widget():
    text, shown = "[/][@click=x]\x1b\x9b\u202e戦:ok:", "[/][@click=x]???戦:ok:"
    rows = [
        OneOf(text, "", {"": text}, about=text),
        Typed(text, "", text),
        Typed(text, text, ""),
        Subpage(text, text, None),
    ]
    pages = (
        (lambda: Form(text, rows, text, text, text), 12),
        (lambda: Picker(text, [Item(0, text, lambda _width: [[Span(text)]])]), 3),
        (lambda: TablePicker(text, [text], [(0, [Span(text)])]), 3),
        (lambda: Reader({text: lambda _width: [[Span(text)]], "b": list}, {"x": text}), 3),
        (lambda: Menu(text, [MenuItem(0, text)]), 2),
        (lambda: Confirm(text, text, text), 3),
        (lambda: Ask(text, text, longest=40), 2),
    )
    for page, times in pages:
        async with showing(page, size=(80, 40)) as game:
            assert game.text.count(shown) >= times, game.text
            assert all(line.isprintable() and cell_len(line) == 80 for line in game.lines)


def styled(game):
    """The screen's text, with the style of each run that differs from the one before."""
    rows = []
    for strip in game.strips:
        runs, last = [], None
        for text, style, _control in strip:
            look = str(style.clear_meta_and_links()) if style else ""
            if text.strip() and look != last:
                runs.append(f"⟦{look}⟧")
                last = look
            runs.append(text)
        rows.append("".join(runs).rstrip())
    return "\n".join(filter(None, rows))


@pytest.mark.parametrize("palette", PALETTES)
async def test_a_form_in_each_palette(palette, snapshot):
    async with showing(lambda: Form("Form", fields(), "Finish"), palette=palette) as game:
        await game.keys("down")
        assert styled(game) == snapshot


@pytest.mark.parametrize("page", [picker, table, menu, lambda: Form("Form", fields(), "two")])
async def test_the_focus_shows_with_no_colour(page):
    async with showing(page, palette="mono") as game:
        await game.keys("down down up" + " up" * isinstance(game.screen, Form))
        runs = (run for strip in game.strips for run in strip if run.style and run.style.reverse)
        marked = "".join(run.text for run in runs)
        assert ("two" in marked, "one" in marked, "three" in marked) == (True, False, False)


async def test_a_newcomer_is_at_the_map_in_as_few_keys_as_ever():
    for keys in ("enter enter", "down enter enter enter"):  # the tutorial, and a bot
        async with (
            Embedded(load_ruleset()) as hosting,
            running(main_menu, hosting, name="") as game,
        ):
            await game.keys(keys)
            await game.sees("Turn 1")


@pytest.mark.parametrize(("long", "cut"), [(60, False), (90, True)])
async def test_a_table_cuts_only_its_widest_column_and_only_for_lack_of_room(long, cut):
    cells = [Span("first"), Span("m" * long), Span("last")]
    async with showing(lambda: TablePicker("Pick", "ABC", [(0, cells)])) as game:
        row = game.lines[2]
        assert ("first" in row, "…" in row, "last" in row) == (True, cut, True)
