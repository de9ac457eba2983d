"""Questions on the way into a server or a battle."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from firephase.locales import _
from firephase.protocol.messages import MAX_PLAYER_NAME
from firephase.protocol.problems import Denied
from firephase_client.connection.admission import admitted, seat_in_use
from firephase_client.connection.link import Server
from firephase_client.connection.trust import NewAddress
from firephase_client.problems import describe, name_fault
from firephase_client.seats.seat import Seat
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.troubles import confirm, fill_in, save_settings
from firephase_client.ui.kit.dialogs import WaitBox
from firephase_client.ui.kit.fields import Typed
from firephase_client.ui.kit.form import Form
from firephase_client.ui.kit.page import answer

T = TypeVar("T")

_LONGEST_PASSWORD = 200


class ScreenAsker:
    """Asks in dialogs. Each question raises `Cancelled` if the user goes back."""

    def __init__(self, app: Firephase) -> None:
        self._app, self._asked = app, set[str]()

    async def password(self, denied: Denied) -> str:
        """Asks again after a wrong one."""
        example = _("as the host told you")
        field = Typed(_("Password"), "", example, _LONGEST_PASSWORD, secret=True)
        error = _("That password is wrong.") if denied.code in self._asked else ""
        self._asked.add(denied.code)
        await answer(self._app, Form(_("Password"), [field], _("Go on"), describe(denied), error))
        return field.value

    async def confirm_address(self, new: NewAddress) -> None:
        await confirm(self._app, _("Is this the same server?"), describe(new), _("send the token"))

    async def confirm_takeover(self, seat: Seat) -> None:
        """Says what becomes of the other window."""
        there = _("If you play on here, play stops there.")
        text = f"{seat_in_use(seat)} {there}"
        await confirm(self._app, _("Take the seat over?"), text, _("play here"))

    async def wait(self, server: Server, job: Awaitable[T]) -> T:
        """Waits for the job, with a bar during a long catch-up. Esc gives it up."""
        dialog = WaitBox(_("One moment"), _("Connecting…"))
        silent, text = server.on_progress, _("Checking the battle so far")
        server.on_progress = lambda done, total: dialog.advance(done, total, text)
        try:
            return await dialog.wait_for(self._app, job)
        finally:
            server.on_progress = silent


async def entering(
    app: Firephase,
    server: Server,
    enter: Callable[[str | None], Awaitable[T]],
    password: str | None = None,
) -> T:
    """Calls `enter` with the battle's password, asking the user for whatever that needs."""
    return await admitted(ScreenAsker(app), server, enter, password)


def name_field(app: Firephase, value: str) -> Typed:
    """The player's name. Left empty, it is his login."""
    example = app.settings.player_name
    return Typed(_("Name"), value, example, MAX_PLAYER_NAME, fault=name_fault)


async def own_name(app: Firephase) -> str:
    """The name in the settings. The first time, it is asked for and kept."""
    if not app.settings.name:
        name = name_field(app, app.settings.player_name)
        note = _("Other players will see it. You can change it in the settings.")
        await fill_in(app, _("What is your name?"), [name], _("Go on"), note)
        app.settings.name = name.value or name.example
        await save_settings(app)
    return app.settings.name
