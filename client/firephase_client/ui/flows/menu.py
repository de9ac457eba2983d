"""The main menu, and the way from each of its items."""

from collections.abc import Awaitable, Callable
from functools import partial

from firephase.bots import LEVELS
from firephase.locales import _, language
from firephase.rules.units import Side
from firephase.words.names import named
from firephase_client.connection.hosting import Hosting
from firephase_client.connection.lost_seats import can_continue
from firephase_client.connection.solo import start_solo
from firephase_client.home import solo_folder
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.battle import fight
from firephase_client.ui.flows.missions import pick_scenario
from firephase_client.ui.flows.servers import host, may_quit, visit
from firephase_client.ui.flows.settings import edit_settings
from firephase_client.ui.flows.setup import level_field, side_field
from firephase_client.ui.flows.stored import continue_battle, replay
from firephase_client.ui.flows.troubles import fill_in, telling_troubles
from firephase_client.ui.pages.title import TitlePage

Action = Callable[[Firephase, Hosting], Awaitable[None]]


async def main_menu(app: Firephase) -> None:
    """Until the user quits."""
    assert app.hosting
    chosen: str | None = None if can_continue() else "tutorial" if _is_new(app) else "bot"
    while True:
        entries = _entries(app)
        items = {key: (label, about) for key, (label, about, _go) in entries.items()}
        chosen = await app.push_screen_wait(TitlePage(items, chosen))
        if chosen:
            async with telling_troubles(app):
                await entries[chosen][2](app, app.hosting)
        elif await may_quit(app, app.hosting):
            return
        else:
            chosen = "host"


def _entries(app: Firephase) -> dict[str, tuple[str, str, Action]]:
    entries: dict[str, tuple[str, str, Action]] = {
        "continue": (
            _("Continue"),
            _("Go back to a battle that you have not finished."),
            continue_battle,
        ),
        "tutorial": (_("Tutorial"), _tutorial_about(app), _tutorial),
        "bot": (_("Play against a bot"), _("A mission against the computer."), _against_bot),
        "hotseat": (_("Hot-seat"), _("Two people take turns at this terminal."), _hot_seat),
        "host": (_("Host"), _("Start a server for friends on your network."), host),
        "join": (_("Join"), _("Play on somebody's server."), visit),
        "watch": (
            _("Watch"),
            _("Look on at a battle on somebody's server."),
            partial(visit, watching=True),
        ),
        "replay": (_("Replay"), _("Step through a stored battle or a record."), replay),
        "settings": (
            _("Settings") + " / Язык" * (language() == "en"),
            _("Language, name, colours, animations."),
            lambda app, _hosting: edit_settings(app),
        ),
    }
    if not can_continue():
        del entries["continue"]
    return entries


def _is_new(app: Firephase) -> bool:
    return not (app.settings.lessons_done or solo_folder().exists())


def _tutorial_about(app: Firephase) -> str:
    if _is_new(app):
        return _("New here? Start with this: short lessons that you play.")
    return _("Short lessons that you play, one for each rule.")


async def _tutorial(app: Firephase, hosting: Hosting) -> None:
    from firephase_client.ui.flows.tutorial import tutorial

    if await tutorial(app, hosting):
        await _against_bot(app, hosting)


async def _against_bot(app: Firephase, hosting: Hosting) -> None:
    scenario = await pick_scenario(app)
    side, level = side_field(scenario.first), level_field(LEVELS)
    await fill_in(app, named(scenario.name), (side, level), _("Start"), named(scenario.briefing))
    name = app.settings.player_name
    await fight(
        app, await start_solo(hosting.solo(), scenario, Side(side.value), name, level.value)
    )


async def _hot_seat(app: Firephase, hosting: Hosting) -> None:
    scenario = await pick_scenario(app)
    name = app.settings.player_name
    await fight(app, await start_solo(hosting.solo(), scenario, scenario.first, name, None))
