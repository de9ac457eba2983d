"""The main menu, and the way from each of its items."""

from collections.abc import Awaitable, Callable
from functools import partial

from firephase.bots import LEVELS
from firephase.files.missions import built_in_mission
from firephase.locales import _, language
from firephase.plain import plain
from firephase.protocol.messages import Status
from firephase.rules.units import Side
from firephase.words.names import named
from firephase_client.connection.hosting import Hosted, Hosting
from firephase_client.connection.joining import read_log
from firephase_client.connection.link import Server
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.seats import Seat, own_seats, saved_seats
from firephase_client.connection.solo import start_solo
from firephase_client.home import solo_folder
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.battle import fight, review
from firephase_client.ui.flows.lobby import lobby
from firephase_client.ui.flows.settings import edit_settings
from firephase_client.ui.flows.setup import fill_in, level_field, pick_mission, side_field
from firephase_client.ui.flows.troubles import asking_passwords, telling_troubles
from firephase_client.ui.pages.ask import Ask
from firephase_client.ui.pages.form import Field
from firephase_client.ui.pages.picker import Item, Picker
from firephase_client.ui.pages.title import TitlePage
from firephase_client.ui.text import Line, Span, pad, paragraph

Action = Callable[[Firephase, Hosting], Awaitable[None]]


async def main_menu(app: Firephase) -> None:
    assert app.hosting
    chosen: str | None = None if saved_seats() else "tutorial" if _is_new(app) else "bot"
    while True:
        entries = _entries(app)
        items = [
            Item(key, [Span(label)], partial(_about, about))
            for key, (label, about, _go) in entries.items()
        ]
        index = list(entries).index(chosen) if chosen in entries else 0
        chosen = await app.push_screen_wait(TitlePage("Firephase", items, index))
        if chosen is None:
            return
        async with telling_troubles(app):
            await entries[chosen][2](app, app.hosting)


def _entries(app: Firephase) -> dict[str, tuple[str, str, Action]]:
    entries: dict[str, tuple[str, str, Action]] = {
        "continue": (
            _("Continue"),
            _("Go back to a battle that you have not finished."),
            _continue,
        ),
        "tutorial": (_("Tutorial"), _tutorial_about(app), _tutorial),
        "bot": (_("Play against a bot"), _("A mission against the computer."), _against_bot),
        "hotseat": (_("Hot-seat"), _("Two people take turns at this terminal."), _hot_seat),
        "host": (_("Host"), _("Start a server for friends on your network."), _host),
        "join": (_("Join"), _("Play on somebody's server."), _visit),
        "watch": (
            _("Watch"),
            _("Look on at a battle on somebody's server."),
            partial(_visit, watching=True),
        ),
        "replay": (_("Replay"), _("Step through a stored battle or a record."), _replay),
        "settings": (
            _("Settings") + " / Язык" * (language() == "en"),
            _("Language, name, colours, animations."),
            lambda app, _hosting: edit_settings(app),
        ),
    }
    if not saved_seats():
        del entries["continue"]
    return entries


def _about(text: str, width: int, height: int) -> list[Line]:
    return paragraph(text, width, "dim")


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
    scenario = built_in_mission(await pick_mission(app), hosting.ruleset)
    side, level = side_field(scenario.first), level_field(LEVELS)
    await fill_in(app, named(scenario.name), (side, level), _("Start"), named(scenario.briefing))
    name = app.settings.player_name
    await fight(
        app, await start_solo(hosting.solo(), scenario, Side(side.value), name, level.value)
    )


async def _hot_seat(app: Firephase, hosting: Hosting) -> None:
    scenario = built_in_mission(await pick_mission(app), hosting.ruleset)
    name = app.settings.player_name
    await fight(app, await start_solo(hosting.solo(), scenario, scenario.first, name, None))


async def _host(app: Firephase, hosting: Hosting) -> None:
    server, addresses = await _start_server(app, hosting)
    words = _("Others type:  firephase join {address}")
    await lobby(app, server, notes=[words.format(address=address) for address in addresses])


async def _start_server(app: Firephase, hosting: Hosting) -> Hosted:
    if hosting.hosted:
        return hosting.hosted
    reach = Field(_("Open to"), "lan", {"lan": _("my network"), "": _("this machine only")})
    password = Field(_("Password"), about=_("Everyone who connects will need it."), secret=True)
    note = _("The server runs until you quit the game. Its battles stay saved.")
    await fill_in(app, _("Host"), (reach, password), _("Start"), note)
    return await hosting.host(lan=bool(reach.value), password=password.value or None)


async def _visit(app: Firephase, hosting: Hosting, *, watching: bool = False) -> None:
    from firephase_client.connection.websocket import remote

    ask = Ask(
        _("The server's address, as its host was shown it"), app.settings.address, longest=200
    )
    if not (address := await app.push_screen_wait(ask)):
        return
    async with telling_troubles(app, address):
        server = remote(address)
        await asking_passwords(app, server, lambda _password: server.knock())
        app.settings.address = address
        app.save_settings()
        await lobby(app, server, watching=watching)


async def _continue(app: Firephase, hosting: Hosting) -> None:
    def label(seat: Seat) -> Line:
        where = plain(seat.address) or _("this terminal")
        return [
            Span(pad(named(seat.mission), 28)),
            Span(pad(f" {plain(seat.battle)}", 24), "dim"),
            Span(f" {where}", "dim"),
        ]

    items = [Item(seat, label(seat)) for seat in saved_seats()]
    if not (seat := await app.push_screen_wait(Picker(_("Continue"), items))):
        return
    async with telling_troubles(app, seat.address):
        server = await _server_of(app, hosting, seat)
        await fight(
            app,
            await asking_passwords(app, server, lambda _password: LocalSeats.resumed(server, seat)),
        )


async def _server_of(app: Firephase, hosting: Hosting, seat: Seat) -> Server:
    """If the battle is one that this user hosts and its server is down, offers to start it."""
    from firephase_client.connection.websocket import remote

    if not seat.address:
        return hosting.solo()
    server = remote(seat.address)
    if any(seat in own_seats(listing).values() for _local, listing in hosting.stored()):
        try:
            await asking_passwords(app, server, lambda _password: server.knock())
        except ConnectionError:
            return (await _start_server(app, hosting)).server
    return server


async def _replay(app: Firephase, hosting: Hosting) -> None:
    from firephase.protocol.records import verify_record

    stored = hosting.stored()
    items = [Item(-1, [Span(_("A record in a file…"), "key")])]
    for n, (_server, listing) in enumerate(stored):
        state = _("finished") if listing.status is Status.FINISHED else _("unfinished")
        label = [
            Span(pad(named(listing.mission), 28)),
            Span(pad(f" {plain(listing.battle)}", 28), "dim"),
            Span(f" {state}", "dim"),
        ]
        items.append(Item(n, label))
    chosen = await app.push_screen_wait(Picker(_("Replay"), items, min(1, len(stored))))
    if chosen is None:
        return
    if chosen >= 0:
        server, listing = stored[chosen]
        log = await asking_passwords(app, server, partial(read_log, server, listing.battle))
        await review(app, log)
    elif file := await app.push_screen_wait(Ask(_("The record's file"), longest=250)):
        await review(app, verify_record(file))
