"""A new battle from a position of a replay."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from firephase.analysis.review.allowed import bot_levels
from firephase.analysis.review.decisions import prelude_to
from firephase.bots import LEVELS
from firephase.locales import _
from firephase.rules.model.units import Side
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.solo import start_from
from firephase_client.play.replay import Replay
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.modes import own_hosting
from firephase_client.ui.flows.setup import level_field, side_field
from firephase_client.ui.flows.troubles import fill_in


@asynccontextmanager
async def seats_from(app: Firephase, replay: Replay) -> AsyncIterator[LocalSeats]:
    """Asks for the side and the bot, offering the old ones. An SSH guest's battle is not stored."""
    bots, to_act = bot_levels(replay.log), replay.battle.to_act or Side.STEEL
    own = to_act.enemy if list(bots) == [to_act] else to_act
    side, level = side_field(own), level_field(LEVELS, bots.get(own.enemy))
    note = _("A new battle from this position, with new dice. The old one stays as it is.")
    await fill_in(app, _("Play on from here"), [side, level], _("Start"), note)
    scenario, prelude = replay.battle.scenario, prelude_to(replay.log, replay.entries[-1].n)
    async with own_hosting(app) as hosting:
        players = Side(side.value), app.settings.player_name, level.value
        yield await start_from(hosting, scenario, prelude, *players, kept=not app.guest)
