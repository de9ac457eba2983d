"""A battle with both seats at this terminal, on an embedded server."""

from collections.abc import Sequence
from itertools import count
from time import strftime

from firephase.locales import _
from firephase.protocol.messages import Create, Found, Listing
from firephase.protocol.problems import Denied, Problem
from firephase.rules.scenario import Scenario
from firephase.rules.units import Side
from firephase_client.connection.joining import bot_name, sit_down
from firephase_client.connection.link import Server
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.seats import Seat


async def start_solo(
    server: Server,
    scenario: Scenario,
    side: Side,
    name: str,
    bot: str | None,
    script: Sequence[int] = (),
    *,
    kept: bool = True,
) -> LocalSeats:
    """Against the bot of this level, or hot-seat with none."""
    listing = await _create(server, scenario, tuple(script))
    rival = bot_name(bot) if bot else _("Player 2")
    own = Seat.new(server.address, listing, name, kept=kept)
    other = Seat.new(server.address, listing, rival, bot, kept=kept)
    rivals = await sit_down(server, other, side.enemy)  # first, so that ours opens on a full table
    return LocalSeats([await sit_down(server, own, side), rivals])


async def _create(server: Server, scenario: Scenario, script: tuple[int, ...]) -> Listing:
    stamp = strftime("solo-%Y%m%d-%H%M")
    rules = scenario.ruleset.source
    for attempt in count(1):
        name = stamp if attempt == 1 else f"{stamp}-{attempt}"
        try:
            create = Create(name, scenario=scenario.source, script=script, rules=rules)
            return (await server.ask(create, Found)).listing
        except Denied as denied:
            if denied.code != Problem.BATTLE_EXISTS:
                raise
    raise AssertionError
