"""From My battles: back into a battle, to its replay, or away with it."""

from functools import partial
from pathlib import Path

from firephase.files.text import FileError
from firephase.locales import _
from firephase.protocol.log import BadEntry, Log
from firephase.protocol.messages import Status
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.records import verify_record
from firephase_client.connection.admission import back_in_seat
from firephase_client.connection.joining import find, read_log, resume
from firephase_client.connection.known_servers import ChangedHostKey
from firephase_client.connection.link import Server
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.my_battles.battle import MyBattle, local_battles
from firephase_client.my_battles.removing import question, remove, withdraw
from firephase_client.my_battles.results import results
from firephase_client.problems import describe
from firephase_client.seats.seat import LostSeat, Seat, mend_seats, own_seats, read_seat_or_spare
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.admission import ScreenAsker, entering
from firephase_client.ui.flows.battle import fight, show_replay
from firephase_client.ui.flows.files import open_file
from firephase_client.ui.flows.own_server import start_server
from firephase_client.ui.flows.troubles import confirm, telling_troubles
from firephase_client.ui.kit.dialogs import Confirm, in_thread
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.pages.my_battles import MyBattlesPage, wins_tabs

_BATTLE_LOST = (Problem.DAMAGED, Problem.NO_SUCH_BATTLE)


async def my_battles(app: Firephase) -> None:
    """Shows My battles until the user goes back."""
    watch, highlighted = app.watch_battles(), None
    while True:
        watch.read_seats()
        local: list[MyBattle] = []
        async with telling_troubles(app):  # a spoiled store must not hide the battles on servers
            local = local_battles(app.hosting.solo_battles()) if not app.guest else []
        if (choice := await app.push_screen_wait(MyBattlesPage(local, watch, highlighted))) is None:
            return
        action, battle = choice
        # After playing, the next one that waits for him is at the top.
        highlighted = battle.key if battle and action != "play" else None
        async with telling_troubles(app, battle.address if battle else ""):
            if action == "record":
                tabs = wins_tabs(results([*watch.battles, *local]))
                await app.push_screen_wait(Reader(tabs, heading=_("Your record")))
            elif action == "file" or not battle:
                log = await open_file(app, _("Replay"), "friday.jsonl", partial(_verified, app))
                await show_replay(app, log)
            else:
                await {"play": go_on, "replay": _replay, "remove": _remove}[action](app, battle)


async def go_on(app: Firephase, battle: MyBattle) -> None:
    """Goes back into a battle. If it cannot go on, the cause is named, and it may be removed."""
    try:
        seat = battle.seat or read_seat_or_spare(battle.key)
    except FileError as error:
        await _offer_removal(app, battle, error)
        return
    server = await _server_of(app, battle)
    if battle.address:
        await fight(app, await _remote_seat(app, server, seat))
        return
    try:
        seats = await _solo_seats(app, server, seat)
    except (LostSeat, BadEntry, Denied) as trouble:
        if isinstance(trouble, Denied) and trouble.code not in _BATTLE_LOST:
            raise
        await _offer_removal(app, battle, trouble)
    else:
        await fight(app, seats)


async def _remote_seat(app: Firephase, server: Server, seat: Seat) -> LocalSeats:
    listing = await entering(app, server, lambda _password: find(server, seat.battle))
    for side, own in own_seats(listing).items():
        if own.token == seat.token:
            return LocalSeats([await back_in_seat(ScreenAsker(app), server, listing, side)])
    raise Denied(Problem.NO_SUCH_BATTLE, "another battle has its name", battle=seat.battle)


async def _solo_seats(app: Firephase, server: Server, seat: Seat) -> LocalSeats:
    if mended := mend_seats(await find(server, seat.battle)):
        await app.push_screen_wait(Confirm(_("The battle can go on"), " ".join(mended), _("go on")))
    return await entering(app, server, lambda _password: LocalSeats.resumed(server, seat))


async def _offer_removal(app: Firephase, battle: MyBattle, trouble: Exception) -> None:
    await confirm(app, _("This battle cannot go on"), describe(trouble), _("remove it"))
    remove(battle, app.hosting.remove_solo)


async def _replay(app: Firephase, battle: MyBattle) -> None:
    """A finished battle's seat needs no password. Any other may be in use, so it is watched."""
    stored = app.hosting.hosted_copy(battle.name, battle.key)
    server, seat = stored or await _server_of(app, battle), battle.seat
    if seat and battle.address and battle.status is Status.FINISHED:
        session = await entering(app, server, lambda _password: resume(server, seat))
        await session.close()
        await show_replay(app, session.log)
    else:
        await show_replay(app, await entering(app, server, partial(read_log, server, battle.name)))


async def _remove(app: Firephase, battle: MyBattle) -> None:
    await confirm(app, *question(battle))
    if battle.may_withdraw:
        server = await _server_of(app, battle)
        await entering(app, server, lambda _password: withdraw(server, battle))
    remove(battle, app.hosting.remove_solo)


async def _server_of(app: Firephase, battle: MyBattle) -> Server:
    """If the battle is one that this user hosts and its server is down, offers to start it."""
    hosting = app.hosting
    if not battle.address:
        return hosting.solo()
    server = app.watch_battles().server_at(battle.address)
    if hosting.hosted_copy(battle.name, battle.key):
        if hosting.hosted:
            return hosting.hosted.server
        try:
            await entering(app, server, lambda _password: server.knock())
        except (ConnectionError, ChangedHostKey):  # his old address may be another's now
            return (await start_server(app)).server
    return server


async def _verified(app: Firephase, file: Path) -> Log:
    return await in_thread(app, _("Checking the record…"), partial(verify_record, file))
