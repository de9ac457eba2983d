"""The main menu."""

from collections.abc import Sequence
from functools import partial

from firephase.locales import _, language, pgettext
from firephase.words.names import named
from firephase_client.my_battles.words import deadline, opponent, state, waiting
from firephase_client.seats.seat import Seat, open_keys, saved_seats
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.troubles import telling_troubles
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
            # The first frame waits for none of the game behind the menu.
            from firephase_client.ui.flows.ways import FLOWS

            async with telling_troubles(app):
                await FLOWS[chosen](app)
        elif not app.may_exit or await app.may_exit():
            return
        else:
            chosen = "host"


def _rows(app: Firephase, solo: Sequence[Seat]) -> list[MenuRow]:
    """Lists the menu. To add a way, put it in a row here, and its flow in `ways.py`."""
    if _is_new(app):
        lessons = _("New here? Start with this: short lessons that you play.")
    else:
        lessons = _("Short lessons that you play, one for each rule.")
    learning = [
        Way("tutorial", _("Tutorial"), lessons),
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
    remote = app.waiting_battles()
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
    solo = [seat for seat in saved_seats() if not seat.address]
    page, watch = TitlePage(partial(_rows, app, solo), last), app.watch_battles()
    watch.listeners.append(page.repaint)
    try:
        return await app.push_screen_wait(page)
    finally:
        watch.listeners.remove(page.repaint)


def _is_new(app: Firephase) -> bool:
    return not (app.settings.lessons_done or solo_folder().exists())
