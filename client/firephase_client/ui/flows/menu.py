"""The main menu, and the way from each of its items."""

from collections.abc import Awaitable, Callable
from functools import partial

from firephase.bots import LEVELS
from firephase.files.house_rules import with_house_rules
from firephase.locales import _, language
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.words.names import named
from firephase_client.connection.hosting import Hosting
from firephase_client.connection.solo import start_solo
from firephase_client.my_battles.words import waiting
from firephase_client.seats.seat import open_keys, saved_seats
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.battle import fight
from firephase_client.ui.flows.missions import pick_scenario
from firephase_client.ui.flows.my_battles import my_battles
from firephase_client.ui.flows.own_server import may_quit
from firephase_client.ui.flows.referee import referee
from firephase_client.ui.flows.servers import host, visit
from firephase_client.ui.flows.settings import edit_settings
from firephase_client.ui.flows.setup import HouseRulesField, level_field, side_field
from firephase_client.ui.flows.shelf import show_shelf
from firephase_client.ui.flows.troubles import fill_in, telling_troubles
from firephase_client.ui.flows.tutorial import tutorial
from firephase_client.ui.kit.fields import Field
from firephase_client.ui.pages.title import TitlePage
from firephase_client.user.home import solo_folder

Action = Callable[[Firephase, Hosting], Awaitable[None]]


async def main_menu(app: Firephase) -> None:
    """Shows the main menu until the user quits."""
    assert app.hosting
    chosen: str | None = None if open_keys() else "tutorial" if _is_new(app) else "bot"
    while True:
        if chosen := await _choose(app, chosen):
            async with telling_troubles(app):
                await _entries(app)[chosen][2](app, app.hosting)
        elif await may_quit(app, app.hosting):
            return
        else:
            chosen = "host"


def _entries(app: Firephase) -> dict[str, tuple[str, str, Action]]:
    return {
        "battles": (*_my_battles_item(app), _my_battles),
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
        "own": (_("Make your own"), _("Your missions, and units of your own design."), _own_files),
        "referee": (
            _("Referee"),
            _("For the paper game: odds, your own dice, and the tables."),
            _referee,
        ),
        "settings": (
            _("Settings") + " / Язык" * (language() == "en"),
            _("Language, name, colours, animations."),
            lambda app, _hosting: edit_settings(app),
        ),
    }


def _my_battles_item(app: Firephase) -> tuple[str, str]:
    solo = sum(not seat.address for seat in saved_seats())
    if n := solo + sum(battle.waits for battle in app.watch_battles().battles):
        return _("My battles ({n})").format(n=n), waiting(n).capitalize() + "."
    return _("My battles"), _("Go on with a battle, replay one, or see your record.")


async def _my_battles(app: Firephase, _hosting: Hosting) -> None:

    await my_battles(app)


async def _choose(app: Firephase, first: str | None) -> str | None:
    """The count of the battles that wait follows the servers' answers."""
    items = {key: (label, about) for key, (label, about, _go) in _entries(app).items()}
    page, watch = TitlePage(items, first), app.watch_battles()

    def recount() -> None:
        page.reword("battles", *_my_battles_item(app))

    watch.listeners.append(recount)
    try:
        return await app.push_screen_wait(page)
    finally:
        watch.listeners.remove(recount)


def _is_new(app: Firephase) -> bool:
    return not (app.settings.lessons_done or solo_folder().exists())


def _tutorial_about(app: Firephase) -> str:
    if _is_new(app):
        return _("New here? Start with this: short lessons that you play.")
    return _("Short lessons that you play, one for each rule.")


async def _tutorial(app: Firephase, hosting: Hosting) -> None:

    if await tutorial(app, hosting):
        await _against_bot(app, hosting)


async def _against_bot(app: Firephase, hosting: Hosting) -> None:
    await _play_bot(app, hosting, await pick_scenario(app))


async def _own_files(app: Firephase, hosting: Hosting) -> None:

    await show_shelf(app, partial(_play_bot, app, hosting))


async def _referee(app: Firephase, _hosting: Hosting) -> None:

    await referee(app)


async def _play_bot(app: Firephase, hosting: Hosting, scenario: Scenario) -> None:
    side, level = side_field(scenario.first), level_field(LEVELS)
    scenario = await _set_up(app, scenario, side, level)
    name = app.settings.player_name
    await fight(
        app, await start_solo(hosting.solo(), scenario, Side(side.value), name, level.value)
    )


async def _set_up(app: Firephase, scenario: Scenario, *fields: Field) -> Scenario:
    """Shows the briefing with these fields, and gives the scenario the house rules chosen."""
    house = HouseRulesField(app, scenario.house_rules)
    await fill_in(app, named(scenario.name), (*fields, house), _("Start"), named(scenario.briefing))
    return with_house_rules(scenario, house.chosen)


async def _hot_seat(app: Firephase, hosting: Hosting) -> None:
    scenario = await _set_up(app, await pick_scenario(app))
    name = app.settings.player_name
    await fight(app, await start_solo(hosting.solo(), scenario, scenario.first, name, None))
