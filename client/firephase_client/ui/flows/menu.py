"""The main menu, and the way from each of its items."""

from collections.abc import Sequence
from functools import partial

from firephase.bots import LEVELS
from firephase.files.house_rules import with_house_rules
from firephase.locales import _, language, pgettext
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.words.names import named
from firephase_client.hosting.solo import start_solo
from firephase_client.my_battles.battle import local_battles
from firephase_client.my_battles.words import deadline, opponent, state, waiting
from firephase_client.seats.seat import Seat, open_keys, saved_seats
from firephase_client.ui.app import Firephase, Flow
from firephase_client.ui.flows.armies import army_workshop
from firephase_client.ui.flows.battle import fight
from firephase_client.ui.flows.daily import daily
from firephase_client.ui.flows.making.shelf import show_shelf
from firephase_client.ui.flows.missions import Wanted, pick_scenario
from firephase_client.ui.flows.my_battles import go_on, my_battles, waiting_battles
from firephase_client.ui.flows.own_server import may_quit
from firephase_client.ui.flows.puzzles import puzzles
from firephase_client.ui.flows.referee import referee
from firephase_client.ui.flows.servers import host, visit
from firephase_client.ui.flows.settings import edit_settings
from firephase_client.ui.flows.setup import (
    HOT_SEAT,
    HouseRulesField,
    enemy_field,
    level_field,
    side_field,
)
from firephase_client.ui.flows.troubles import fill_in, telling_troubles
from firephase_client.ui.flows.tutorial import tutorial
from firephase_client.ui.kit.fields import OneOf
from firephase_client.ui.pages.title import MenuRow, TitlePage, Way
from firephase_client.ui.text import clip
from firephase_client.user.home import solo_folder

_LONGEST_NAME = 30  # columns, for the battle that waits


async def main_menu(app: Firephase) -> None:
    """Shows the main menu until the user quits."""
    async with telling_troubles(app):
        if app.settings.fault:
            raise app.settings.fault
    chosen: str | None = None
    while True:
        if chosen := await _choose(app, chosen):
            async with telling_troubles(app):
                await _FLOWS[chosen](app)
        elif await may_quit(app):
            return
        else:
            chosen = "host"


def _rows(app: Firephase, solo: Sequence[Seat]) -> list[MenuRow]:
    """Lists the menu. To add a way, put it in a row here, and its flow in `_FLOWS`."""
    learning = [
        Way("tutorial", _("Tutorial"), _tutorial_about(app)),
        Way("puzzles", _("Puzzles"), _("One turn, one enemy: find the plan with the best chance.")),
    ]
    play = [
        Way("bot", _("Against a bot"), _("A mission against the computer.")),
        Way(
            "campaign",
            _("Campaign"),
            _("A war of several battles, with men you would hate to lose."),
        ),
        Way("daily", _("Daily battle"), _("Today's battle against master, the same for everyone.")),
        Way(
            "hotseat",
            pgettext("main menu", "Hot-seat"),
            _("Two people take turns at this terminal."),
        ),
    ]
    network = [
        Way("join", _("Join"), _("Play on somebody's server.")),
        Way("watch", _("Watch"), _("Look on at a battle on somebody's server.")),
        _host_way(app),
    ]
    settings = _("Settings") + " / Язык" * (language() == "en")
    tools = [
        Way("own", _("Make your own"), _("Your missions, and units of your own design.")),
        Way("armies", _("Armies"), _("Build and save armies for generated battles.")),
        Way("referee", _("Referee"), _("For the paper game: odds, your own dice, and the tables.")),
        Way("settings", settings, _("Language, name, colours, animations.")),
    ]
    return [
        _own_battles_row(app, solo),
        MenuRow(_("Learn"), learning),
        MenuRow(pgettext("main menu", "Play"), play),
        MenuRow(_("Network"), network),
        MenuRow(_("Tools"), tools),
    ]


def _host_way(app: Firephase) -> Way:
    if not (hosted := app.hosting.hosted):
        return Way("host", _("Host"), _("Start a server for friends on your network."))
    about = _("Its lobby, at {address}. It runs until you quit the game.")
    return Way("host", _("Your server is running"), about.format(address=hosted.addresses[0]))


def _own_battles_row(app: Firephase, solo: Sequence[Seat]) -> MenuRow:
    """Leads straight into the battle that waits most. One on a server keeps somebody waiting."""
    remote = waiting_battles(app)
    if not (n := len(solo) + len(remote)):
        about = _("Go on with a battle, replay one, or see your record.")
        return MenuRow("", [Way("battles", _("My battles"), about)])
    if remote:
        name, facts = remote[0].name, [opponent(remote[0]), state(remote[0]), deadline(remote[0])]
    else:
        name, facts = named(solo[0].mission) or solo[0].battle, [_("Go on from where you left.")]
    label = clip(name, _LONGEST_NAME)
    ways = [
        Way("continue", label, " · ".join(filter(None, facts))),
        Way("battles", _("My battles ({n})").format(n=n), waiting(n).capitalize() + "."),
    ]
    your_turn = remote and remote[0].your_turn
    heading = pgettext("main menu", "Your turn") if your_turn else pgettext("main menu", "Continue")
    return MenuRow(heading, ways, urgent=True)


async def _choose(app: Firephase, last: str | None) -> str | None:
    """The first row follows the servers' answers."""
    if last is None:
        last = "continue" if open_keys() else "tutorial" if _is_new(app) else "bot"
    page, watch = TitlePage(partial(_rows, app, _solo_seats()), last), app.watch_battles()
    watch.listeners.append(page.repaint)
    try:
        return await app.push_screen_wait(page)
    finally:
        watch.listeners.remove(page.repaint)


def _solo_seats() -> list[Seat]:
    return [seat for seat in saved_seats() if not seat.address]


async def _continue(app: Firephase) -> None:
    if battles := waiting_battles(app):
        async with telling_troubles(app, battles[0].address):
            await go_on(app, battles[0])
        return
    latest = _solo_seats()[:1]
    for battle in local_battles(app.hosting.solo_battles()):
        if any(battle.name == seat.battle for seat in latest):
            await go_on(app, battle)
            return


def _is_new(app: Firephase) -> bool:
    return not (app.settings.lessons_done or solo_folder().exists())


def _tutorial_about(app: Firephase) -> str:
    if _is_new(app):
        return _("New here? Start with this: short lessons that you play.")
    return _("Short lessons that you play, one for each rule.")


async def _tutorial(app: Firephase) -> None:
    if await tutorial(app):
        await _against_bot(app)


async def _against_bot(app: Firephase) -> None:
    await _play_bot(app, await pick_scenario(app, Wanted.EITHER))


async def _campaign(app: Firephase) -> None:
    campaign = await pick_scenario(app, Wanted.CAMPAIGN)
    side, enemy = side_field(campaign.first), enemy_field(LEVELS)
    await _play(app, campaign, side, enemy)


async def _own_files(app: Firephase) -> None:
    await show_shelf(app, partial(_play_bot, app))


async def _play_bot(app: Firephase, scenario: Scenario) -> None:
    await _play(app, scenario, side_field(scenario.first), level_field(LEVELS))


async def _hot_seat(app: Firephase) -> None:
    await _play(app, await pick_scenario(app, Wanted.EITHER))


async def _play(app: Firephase, scenario: Scenario, *fields: OneOf) -> None:
    """Shows the briefing with the fields for the side and the enemy, if any, and then fights."""
    house = HouseRulesField(scenario.house_rules)
    # A campaign's briefing was in the list a moment ago, and opens its war map.
    briefing = "" if isinstance(scenario, Campaign) else named(scenario.briefing)
    await fill_in(app, named(scenario.name), (*fields, house), _("Start"), briefing)
    side, enemy = [field.value for field in fields] or (scenario.first, HOT_SEAT)
    players = Side(side), app.settings.player_name, None if enemy == HOT_SEAT else enemy
    scenario = with_house_rules(scenario, house.chosen)
    await fight(app, await start_solo(app.hosting, scenario, *players))


_FLOWS: dict[str, Flow] = {
    "continue": _continue,
    "battles": my_battles,
    "tutorial": _tutorial,
    "puzzles": puzzles,
    "bot": _against_bot,
    "campaign": _campaign,
    "daily": daily,
    "hotseat": _hot_seat,
    "join": visit,
    "watch": partial(visit, watching=True),
    "host": host,
    "armies": army_workshop,
    "own": _own_files,
    "referee": referee,
    "settings": edit_settings,
}
