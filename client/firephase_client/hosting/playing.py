"""Opening the screen with a server inside this process: the menu, a solo battle, the editor.

Each imports its own screens, which take 300 ms: `--help` needs none, and `play` not the menu's.
"""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from firephase import Scenario, Side, load_ruleset
from firephase.rules.setup.armies import Army
from firephase_client.connection.solo import start_solo
from firephase_client.hosting.embedded import Embedded
from firephase_client.launch.running import show
from firephase_client.user.settings import Settings

if TYPE_CHECKING:
    from firephase.puzzles import Puzzle
    from firephase_client.editor.document import Document


async def open_menu() -> None:
    """Shows the main menu, until the player leaves it."""
    from firephase_client.ui.flows.menu import main_menu

    async with Embedded(load_ruleset()) as hosting:
        await show(main_menu, hosting)


async def open_solo(
    scenario: Scenario, side: Side, bot: str | None, armies: Mapping[Side, Army]
) -> None:
    """Shows a new battle against the bot of this level, or hot-seat with none."""
    from firephase_client.ui.flows.battle import fight

    async with Embedded(scenario.ruleset) as hosting:
        name = Settings.load().player_name
        seats = await start_solo(hosting, scenario, side, name, bot)
        await show(partial(fight, seats=seats, armies=armies), hosting)


async def open_daily() -> None:
    """Shows today's battle, and then its page."""
    from firephase_client.ui.flows.daily import daily

    async with Embedded(load_ruleset()) as hosting:
        await show(partial(daily, hosting=hosting, at_once=True), hosting)


async def open_puzzle(puzzle: "Puzzle") -> None:
    """Shows this puzzle, and then the next ones."""
    from firephase_client.ui.flows.puzzles import solve_puzzles

    async with Embedded(load_ruleset()) as hosting:
        await show(partial(solve_puzzles, puzzle=puzzle), hosting)


async def open_editor(document: "Document | None") -> None:
    """Shows the editor. With no document, it asks what to start from."""
    from firephase_client.ui.flows.making.editor.entering import editor_alone

    async with Embedded(load_ruleset()) as hosting:
        await show(partial(editor_alone, document=document), hosting)
