"""Where each way of the main menu leads."""

from functools import partial

from firephase.bots import LEVELS
from firephase.files.house_rules import with_house_rules
from firephase.locales import _
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.words.names import named
from firephase_client.hosting.solo import start_solo
from firephase_client.my_battles.battle import local_battles
from firephase_client.seats.seat import saved_seats
from firephase_client.ui.app import Firephase, Flow
from firephase_client.ui.flows.armies import army_workshop
from firephase_client.ui.flows.battle import fight
from firephase_client.ui.flows.daily import daily
from firephase_client.ui.flows.making.shelf import show_shelf
from firephase_client.ui.flows.missions import Wanted, pick_scenario
from firephase_client.ui.flows.my_battles import go_on, my_battles
from firephase_client.ui.flows.puzzles import puzzles
from firephase_client.ui.flows.referee import referee
from firephase_client.ui.flows.servers import host, visit
from firephase_client.ui.flows.settings import edit_settings
from firephase_client.ui.flows.setup import HouseRulesField, level_field, side_field
from firephase_client.ui.flows.troubles import fill_in, telling_troubles
from firephase_client.ui.flows.tutorial import tutorial
from firephase_client.ui.kit.fields import OneOf


async def _continue(app: Firephase) -> None:
    """Goes into the battle that waits most, or else into the last one played here."""
    if not (battles := app.waiting_battles()):
        latest = next((seat.battle for seat in saved_seats() if not seat.address), None)
        battles = [b for b in local_battles(app.hosting.solo_battles()) if b.name == latest]
    if battles:
        async with telling_troubles(app, battles[0].address):
            await go_on(app, battles[0])


async def _tutorial(app: Firephase) -> None:
    if await tutorial(app):
        await _against_bot(app)


async def _against_bot(app: Firephase) -> None:
    await _play_bot(app, await pick_scenario(app, Wanted.EITHER))


async def _campaign(app: Firephase) -> None:
    campaign = await pick_scenario(app, Wanted.CAMPAIGN)
    enemies = {**level_field(LEVELS).choices, "": _("hot-seat: a friend at this terminal")}
    await _play(app, campaign, side_field(campaign.first), OneOf(_("Against"), "regular", enemies))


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
    side, bot = [field.value for field in fields] or (scenario.first, "")
    players = Side(side), app.settings.player_name, bot or None
    scenario = with_house_rules(scenario, house.chosen)
    await fight(app, await start_solo(app.hosting, scenario, *players))


FLOWS: dict[str, Flow] = {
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
