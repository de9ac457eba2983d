"""From a command line into a server. What can fail does so before the screen opens."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from firephase.files.missions import is_generated, mission_ids
from firephase.files.text import FileError
from firephase.locales import _
from firephase.protocol import messages as m
from firephase.protocol.problems import Denied, Problem
from firephase.rules.model.scenario import HouseRule
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Army
from firephase.words.terms import by_correspondence, hosts_dice, house_rules_notice
from firephase_client.connection import joining
from firephase_client.connection.admission import back_in_seat, watch_link_words
from firephase_client.connection.link import Server
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.sending import with_file
from firephase_client.connection.session import Session
from firephase_client.failure import Failure
from firephase_client.launch.asking import TerminalAsker, entering, own_name, server_at
from firephase_client.launch.running import (
    BATTLE_PASSWORD_VARIABLE,
    new_password,
    password_from_environment,
    require_terminal,
    show,
)
from firephase_client.problems import name_fault
from firephase_client.seats.seat import Seat
from firephase_client.user.saved_armies import ArmyFile
from firephase_client.user.settings import Settings
from firephase_client.user.shelf import mission_file, open_mission


class SeatWanted(NamedTuple):
    """What `join` and `bot` are asked for. The last four count only if the battle is new."""

    battle: str
    side: Side | None = None
    name: str | None = None
    army: ArmyFile | None = None
    mission: str | None = None
    days: int | None = None
    house_rules: tuple[HouseRule, ...] | None = None
    locking: bool = False

    def armies(self, session: Session) -> dict[Side, Army]:
        """Returns the army that was given, by its side. Raises `FileError`."""
        if not (self.army and session.side):
            return {}
        return {session.side: self.army.fitted(session.log.start.scenario, session.side)}


async def take_seat(address: str, wanted: SeatWanted, bot: str | None = None) -> Session:
    """Resumes this user's seat or takes a new one, creating the battle if need be."""
    session = await _take_seat(address, wanted, bot)
    log = session.log
    if rules := log.battle.scenario.house_rules:
        print(house_rules_notice(rules), file=sys.stderr)
    if bot and log.opened.days and not session.resumed:  # A person is told on the battle's screen.
        print(by_correspondence(log.opened.days), hosts_dice(), file=sys.stderr)
    if session.watch_link:
        print(watch_link_words(session.watch_link), file=sys.stderr)
    return session


async def _take_seat(address: str, wanted: SeatWanted, bot: str | None) -> Session:
    if wanted.name and (fault := name_fault(wanted.name)):
        raise Failure(fault)
    if wanted.army and not wanted.side:
        wanted = wanted._replace(side=wanted.army.side)
    create = m.Create(
        wanted.battle, wanted.mission, days=wanted.days, house_rules=wanted.house_rules
    )
    if wanted.mission and (path := mission_file(wanted.mission)):
        create = with_file(create, path)

    server = server_at(address)
    listing = await entering(server, lambda _none: joining.existing(server, wanted.battle))
    if wanted.locking:  # never with the server's, which its players know and strangers must not
        variable, prompt = BATTLE_PASSWORD_VARIABLE, _("A password for the battle: ")
        password = password_from_environment(variable) or new_password(prompt, variable)
        create = replace(create, password=password)  # It goes out only to make a new battle.
    if not listing:
        try:
            return await _seat_in_new(server, create, wanted, bot)
        except Denied as denied:
            if denied.code != Problem.BATTLE_EXISTS:
                raise
        listing = await joining.find(server, wanted.battle)
    if wanted.locking and not listing.locked:
        raise Failure(_("The battle exists already, with no password. Pick another name."))
    _tell_unmet(listing, wanted)
    return await _seat_in(server, listing, wanted, bot, create.password)


async def _seat_in_new(
    server: Server, create: m.Create, wanted: SeatWanted, bot: str | None
) -> Session:
    """Settles all that could stop or delay a person, before his new battle is open to all."""
    if not bot:
        if create.mission and not (sys.stdin.isatty() or is_generated(create.mission)):
            # A mistyped one is named first.
            await server.ask(m.Describe(create.mission), m.Described)
        require_terminal()
    name = wanted.name or (joining.bot_name(bot) if bot else own_name())
    sit = partial(joining.sit_in_new, server, create, wanted.side, name, bot)
    session = await entering(server, lambda _none: sit())
    try:
        wanted.armies(session)  # Only the log has the budget and the prices.
    except FileError:
        await session.close()
        assert session.seat
        with suppress(Denied):  # Somebody else has joined it meanwhile.
            await server.ask(m.WithdrawBattle(create.battle, session.seat.token), m.Withdrawn)
            session.seat.forget()
        raise
    return session


async def _seat_in(
    server: Server, listing: m.Listing, wanted: SeatWanted, bot: str | None, password: str | None
) -> Session:
    """Returns to his seat, or takes the one that is held for him, or else a free one."""
    side, name = wanted.side, wanted.name
    usual = joining.bot_name(bot) if bot else Settings.load().player_name
    own = joining.side_to_resume(listing, side, name, usual_name=usual, bot=bot is not None)
    # A bot leaves another bot's seat alone, unless it is given that bot's name.
    if own and (name or not bot or not listing.players[own].present):
        return await back_in_seat(TerminalAsker(), server, listing, own, insisting=name is not None)
    if held := joining.held_side(listing, side, name, bot=bot is not None):
        if not bot:
            require_terminal()
        return await entering(server, lambda _none: joining.take_held(server, listing, held))
    free = set(Side) - {*listing.players, *listing.held}
    if not bot and free and side not in listing.players:
        require_terminal()  # before a seat is taken that nobody could then play
        name = name or own_name()

    async def sit_down(password: str | None) -> Session:
        if wanted.army and side:
            log = await joining.read_log(server, listing.battle, password)
            wanted.army.fitted(log.start.scenario, side)
        seat = Seat.new(server.address, listing, name or usual, bot)
        return await joining.sit_down(server, seat, side, password)

    return await entering(server, sit_down, password)


async def open_seat(address: str, wanted: SeatWanted) -> None:
    """Takes a seat, and shows its battle."""
    session = await take_seat(address, wanted)
    await _fight(session, wanted.armies(session))


async def open_view(address: str, battle: str, name: str | None) -> None:
    """Shows a battle to a spectator."""
    called = name or (own_name() if sys.stdin.isatty() else "")
    server = server_at(address)
    await _fight(await entering(server, partial(joining.watch, server, battle, called)))


async def open_lobby(address: str, name: str | None, *, watching: bool = False) -> None:
    """Shows a server's lobby, once it has let him in."""
    server = server_at(address)
    await entering(server, lambda _none: server.knock())
    # `bot` and `watch --plain` show no screen, and are spared its 300 ms.
    from firephase_client.ui.flows.lobby import lobby

    await show(partial(lobby, server=server, name=name, watching=watching))


def _tell_unmet(listing: m.Listing, wanted: SeatWanted) -> None:
    """Names each option that the battle does not follow."""
    unmet = {
        "--mission": wanted.mission and _is_another_mission(wanted.mission, listing),
        "--days": wanted.days not in (None, listing.days),
        "--house-rules": wanted.house_rules not in (None, listing.house_rules),
    }
    for option in filter(unmet.get, unmet):
        words = _("The battle exists already, so {option} changes nothing.")
        print(words.format(option=option), file=sys.stderr)


def _is_another_mission(mission: str, listing: m.Listing) -> bool:
    """A listing has only the start of the titles, and we know those of our own missions alone."""
    if not (mission in mission_ids() or mission_file(mission)):
        return False
    try:
        titles = open_mission(mission).name.values()
    except FileError:  # It may need the server's ruleset.
        return False
    return bool(titles) and not any(
        title.startswith(listed) for title in titles for listed in listing.mission.values()
    )


async def _fight(session: Session, armies: Mapping[Side, Army] = {}) -> None:
    # As in `open_lobby`.
    from firephase_client.ui.flows.battle import fight

    try:
        await show(partial(fight, seats=LocalSeats([session]), armies=armies))
    finally:
        await session.close()
