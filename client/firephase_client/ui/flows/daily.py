"""The way through the daily battle: its page, the first try, and any tries after that."""

from datetime import date
from functools import partial

from firephase.files.missions import built_in_mission
from firephase.generator.daily import DAILY, today
from firephase.locales import _
from firephase.rules.model.scenario import Scenario
from firephase.words.names import named
from firephase_client.connection.hosting import Hosting
from firephase_client.connection.solo import start_solo
from firephase_client.my_battles.daily import LEVEL, first_tries, line_to_share, note_try
from firephase_client.my_battles.gathering import local_battles
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.battle import fight
from firephase_client.ui.flows.my_battles import go_on
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.pages.daily import daily_lines


async def daily(app: Firephase, hosting: Hosting, *, at_once: bool = False) -> None:
    """Shows the page until the user leaves it. `at_once` begins with the battle itself."""
    copied = False
    while True:
        day, tries = today(), first_tries(local_battles(hosting.solo_battles()))
        scenario, shared = built_in_mission(f"{DAILY}:{day}"), line_to_share(tries, day)
        unfinished = tries[day].unfinished if day in tries else None
        keys = {
            "enter": _("go on") if unfinished else _("try again") if day in tries else _("play")
        }
        if shared:
            keys["c"] = _("copied") if copied else _("copy the line")
        page = {named(scenario.name): partial(daily_lines, scenario, tries, day)}
        key = "enter" if at_once else await app.push_screen_wait(Reader(page, keys))
        at_once, copied = False, key == "c"
        if not key:
            return
        if copied:
            app.copy_to_clipboard(shared or "")
        elif unfinished:
            await go_on(app, unfinished)
        else:
            await _begin(app, hosting, scenario, day)


async def _begin(app: Firephase, hosting: Hosting, scenario: Scenario, day: date) -> None:
    seats = await start_solo(
        hosting.solo(), scenario, scenario.first, app.settings.player_name, LEVEL
    )
    assert seats.view.seat
    note_try(day, seats.view.seat.key)  # before he sees a die, so that quitting gains nothing
    await fight(app, seats)
