"""The real app on an embedded server, driven by keys and read as text."""

import asyncio
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from itertools import takewhile
from unittest.mock import patch

from rich.cells import cell_len
from textual import events
from textual.css.stylesheet import Stylesheet

from firephase import Cell, Side, parse_scenario
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.screen import BattleScreen
from firephase_client.ui.flows.battle import fight
from firephase_client.ui.kit.page import Page
from firephase_client.ui.screen import GameScreen
from firephase_client.user.settings import Settings
from tests.support.drawn import RULES
from tests.support.playing import in_flight

FIELD = """
..................
....%%......#.....
....%%......#.....
==================
..................
........#.........
........#.....,,..
..................
"""


def _parse_each_stylesheet_once():
    """Textual keeps what it has parsed only for one app, and the tests start hundreds."""
    parse, parsed = Stylesheet._parse_rules, {}

    def recall(sheet, *source, **options):
        key = (*source, *options.items(), *sheet._variables.items())
        if key not in parsed:
            parsed[key] = parse(sheet, *source, **options)
        return parsed[key]

    Stylesheet._parse_rules = recall


_parse_each_stylesheet_once()


def position(*units, map_=FIELD, extra=""):
    """A scenario's text. A unit is "id type cell", then any TOML keys; Steel's ids are capitals."""
    rows = []
    for unit in units:
        name, kind, cell, *more = unit.split(maxsplit=3)
        side = "steel" if name[0].isupper() else "empire"
        place = f'at = "{cell}"' if cell[-1].isdigit() else f'inside = "{cell}"'
        keys = [f'id = "{name}"', f'type = "{kind}"', f'side = "{side}"', place, *more]
        rows.append("{ " + ", ".join(keys) + " },")
    return f'map = """{map_}"""\nunits = [\n' + "\n".join(rows) + f"\n]\n{extra}"


async def delivered(app):
    """Waits until the app and its widgets have handled all their messages, and any that follow."""

    def waiting():
        nodes = (app, *(n for view in app.screen_stack for n in view.walk_children(with_self=True)))
        return [node for node in nodes if node.is_running and node.message_queue_size]

    async with asyncio.timeout(60):
        while nodes := waiting():
            for node in nodes:
                handled = asyncio.Event()
                if node.call_later(handled.set):
                    while node.is_running and not handled.is_set():  # noqa: ASYNC110
                        await asyncio.sleep(0)


class Terminal:
    """It offers no `Pilot`, whose pauses guess from the processor's load that the app is done."""

    def __init__(self, app):
        self.app = app

    @property
    def screen(self):
        return self.app.screen

    @property
    def strips(self):
        return self.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    @property
    def dialog(self):
        """The words in the box, on one line, since a path in them decides where they wrap."""
        top = next(y for y, line in enumerate(self.lines) if "╭" in line)
        left, right = self.lines[top].index("╭"), self.lines[top].index("╮")
        inside = takewhile(lambda line: "╰" not in line, self.lines[top + 1 :])
        return " ".join(word for line in inside for word in line[left + 1 : right].split())

    @property
    def hint(self):
        return self.lines[-2].strip()

    @property
    def controller(self):
        """Of the battle on the screen, or of the one under it."""
        battles = (s for s in reversed(self.app.screen_stack) if isinstance(s, BattleScreen))
        return next(battles).mode.viewer

    def unit(self, name):
        return self.controller.battle.units[name]

    async def keys(self, keys):
        """Names of keys, or single characters, with spaces between."""
        for key in keys.split():
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await self.settle()

    async def type(self, text):
        for character in text:
            self.app.post_message(events.Key("space" if character == " " else character, character))
        await self.keys("enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def point(self, cell):
        """Walks the cursor there with the arrows."""
        dx, dy = self.controller.cursor.cell.to(Cell.named(cell))
        await self.keys("right " * dx + "left " * -dx + "down " * dy + "up " * -dy)

    async def click(self, text, button=1):
        """Clicks the text once it is on the screen, and no scroll or layout is still to move it."""
        before, place = None, None
        while place is None or place != before:
            await self.sees(text)
            before = self._place_of(text)
            await self.settle()
            await self._drawn()
            place = self._place_of(text)
        await self.click_at(*place, button)

    async def click_at(self, x, y, button=1):
        for kind in (events.MouseDown, events.MouseUp):  # as the driver sends them
            self._post_mouse(kind, x, y, button)
        await self._mouse_handled()

    async def mouse(self, kind, x, y):
        """One event of the left button, such as a step of a drag."""
        self._post_mouse(kind, x, y, 1)
        await self._mouse_handled()

    def _post_mouse(self, kind, x, y, button):
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))

    async def _mouse_handled(self):
        await delivered(self.app)
        await self.settle()

    def _place_of(self, text):
        for y, line in enumerate(self.lines):
            if text in line:
                return cell_len(line.partition(text)[0]), y
        return None

    async def _drawn(self):
        drawn, view = asyncio.Event(), self.screen
        if view.call_after_refresh(drawn.set):
            await self.until(lambda: drawn.is_set() or self.over or self.screen is not view)

    async def settle(self):
        """Until every key is taken and every order is answered."""
        for _ in range(2):
            handled = asyncio.Event()
            if self.app.call_later(handled.set):
                await self.until(lambda: handled.is_set() or self.over)  # noqa: B023
            await self.until(self._quiet)
        if not self.over and isinstance(page := self.screen, Page):
            await page.widgets_done()
            await self._drawn()
            # Even with animations off, a key scrolls only at the animator's next tick.
            await self.app.animator.wait_for_idle()
            await self.until(self._quiet)

    async def still(self):
        """The text once the threat is worked out, and a layout has moved the scrollbars."""
        if threats := getattr(getattr(self.screen, "mode", None), "threats", None):
            await self.until(lambda: not threats.background.busy)
        for _ in range(2):
            await self._drawn()
        return self.text

    async def until(self, condition):
        try:
            async with asyncio.timeout(60):
                while not condition():  # noqa: ASYNC110
                    await asyncio.sleep(0.001)
        except TimeoutError:
            raise AssertionError(f"it never came; the screen shows:\n{self.text}") from None

    async def sees(self, text):
        await self.until(lambda: self._quiet() and text in self.text)

    @property
    def over(self):
        return self.app._exit or self.app._exception is not None

    def _quiet(self):
        if self.over:
            return True
        view = self.screen
        if self.app._typed or not isinstance(view, GameScreen) or not view.listening:
            return False
        live = isinstance(view, BattleScreen) and hasattr(view.mode, "controller")
        return not (live and in_flight(self.controller))


@asynccontextmanager
async def running(flow, hosting=None, size=(80, 24), guest=False, **settings):
    settings = Settings(**{"name": "Tester", "animations": False} | settings)
    app = Firephase(flow, settings, hosting or Embedded(), guest=guest)
    async with nullcontext() if hosting else app.hosting, app.run_test(size=size):
        terminal = Terminal(app)
        await terminal.settle()
        yield terminal


@asynccontextmanager
async def playing(scenario, dice=(), bot=None, side=Side.STEEL, **options):
    """Hot-seat unless there is a `bot`, with `dice` coming before any random ones."""
    async with Embedded(RULES) as hosting:
        parsed = parse_scenario(scenario, RULES)
        with patch("firephase_client.hosting.solo.strftime", return_value="test"):
            seats = await start_solo(hosting, parsed, side, "Tester", bot, dice, kept=False)
        async with running(partial(fight, seats=seats), hosting, **options) as terminal:
            yield terminal
