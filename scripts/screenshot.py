"""Remakes the README's picture from the running game: `make screenshot`."""

import asyncio
import os
from collections.abc import Iterator
from functools import partial
from html import escape
from itertools import islice
from pathlib import Path
from random import Random

from rich.segment import Segment
from textual.geometry import Region
from textual.screen import Screen

from firephase import Phase, Side, load_mission, rolled_by
from firephase.bots import make_bot
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.battle import fight
from firephase_client.user.settings import Settings

PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.svg"
SEED, TURN, SIZE = 3, 2, (160, 43)
KEYS = ("tab", "right", "right", "right", "up")

WIDE, HIGH = 8, 16  # pixels to a character
FONT = "font-family='DejaVu Sans Mono, Menlo, Consolas, monospace' font-size='13'"
# A browser leaves gaps between these characters, so each is drawn as a part of its place.
SHAPES = {
    "█": (0, 0, 8, 16),
    "▀": (0, 0, 8, 8),
    "▄": (0, 8, 8, 8),
    "▌": (0, 0, 4, 16),
    "▐": (4, 0, 4, 16),
    "━": (0, 7, 8, 2),
    "┃": (3, 0, 2, 16),
    "─": (0, 8, 8, 1),
    "│": (4, 0, 1, 16),
}


async def play_up_to_a_move(seats: LocalSeats) -> None:
    """Seeded bots give the orders of both seats, on seeded dice."""
    view, bot = seats.view, make_bot("regular", SEED)
    while True:
        await view.until(lambda: view.log.begun and not view.log.waiting)
        battle = view.log.battle
        if (battle.turn, battle.side, battle.phase) == (TURN, Side.STEEL, Phase.MOVE):
            return
        assert battle.to_act, "the battle ended early: pick another seed"
        await seats.order(battle.to_act, bot.choose(battle, battle.to_act))


async def screenshot() -> str:
    scenario = load_mission("skirmish")
    dice = list(islice(rolled_by(Random(SEED)), 240))
    async with Embedded(scenario.ruleset) as hosting:
        seats = await start_solo(hosting, scenario, Side.STEEL, "Player 1", None, dice, kept=False)
        app = Firephase(partial(fight, seats=seats), Settings(animations=False), hosting)
        async with app.run_test(size=SIZE) as pilot:
            await play_up_to_a_move(seats)
            await pilot.pause(0.5)
            await pilot.press(*KEYS)
            await pilot.pause(3)  # for the danger
            return as_svg(app.screen)


def as_svg(screen: Screen[object]) -> str:
    """Draws the screen so that it needs no font from the web. All the text lies over the shapes."""
    shapes, texts = [], []
    for x, y, (text, style, _control) in segments(screen):
        assert style and style.color and style.bgcolor
        ink, ground = (colour.get_truecolor().hex for colour in (style.color, style.bgcolor))
        shapes.append(rectangle(x * WIDE, y * HIGH, len(text) * WIDE, HIGH, ground))
        letters = {}
        for column, character in enumerate(text, x):
            if shape := SHAPES.get(character):
                left, top, width, height = shape
                shapes.append(rectangle(column * WIDE + left, y * HIGH + top, width, height, ink))
            elif character != " ":
                letters[str(column * WIDE)] = escape(character)
        if letters:
            look = f"fill='{ink}'" + " font-weight='bold'" * bool(style.bold)
            place = f"x='{' '.join(letters)}' y='{y * HIGH + 12}'"
            texts.append(f"<text {place} {look}>{''.join(letters.values())}</text>")
    size = f"viewBox='0 0 {SIZE[0] * WIDE} {SIZE[1] * HIGH}'"
    head = f"<svg xmlns='http://www.w3.org/2000/svg' {size} {FONT} shape-rendering='crispEdges'>"
    page = rectangle(0, 0, SIZE[0] * WIDE, SIZE[1] * HIGH, screen.styles.background.hex)
    return "\n".join([head, page, *shapes, *texts, "</svg>\n"])


def segments(screen: Screen[object]) -> Iterator[tuple[int, int, Segment]]:
    """Yields each run of text with its column and row."""
    for part in screen.children:
        left, top, width, height = part.region
        for y, strip in enumerate(part.render_lines(Region(0, 0, width, height)), top):
            x = left
            for segment in strip:
                yield x, y, segment
                x += segment.cell_length


def rectangle(x: int, y: int, width: int, height: int, colour: str) -> str:
    return f"<path d='M{x} {y}h{width}v{height}h-{width}z' fill='{colour}'/>"


if __name__ == "__main__":
    os.environ["COLORTERM"] = "truecolor"
    os.environ.pop("NO_COLOR", None)
    PICTURE.write_text(asyncio.run(screenshot()), encoding="utf-8")
