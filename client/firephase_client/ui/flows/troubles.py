"""Steps that the user may back out of, and failures that he is told of without leaving the game."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import TypeVar

from firephase.files.text import FileError
from firephase.locales import _
from firephase_client.problems import TROUBLES, describe
from firephase_client.ui.app import Firephase
from firephase_client.ui.kit.dialogs import Confirm
from firephase_client.ui.kit.fields import Field
from firephase_client.ui.kit.form import Form
from firephase_client.ui.kit.page import Cancelled, answer

T = TypeVar("T")


@asynccontextmanager
async def telling_troubles(app: Firephase, address: str = "") -> AsyncIterator[None]:
    """Ends quietly if the user backs out, and with a dialog that names the cause of a failure."""
    try:
        yield
    except Cancelled:
        pass
    except TROUBLES as trouble:
        await app.push_screen_wait(Confirm(_("That did not work"), describe(trouble, address)))


async def save_settings(app: Firephase) -> None:
    """Writes the settings that were changed, or says why it cannot."""
    try:
        app.settings.save()
    except FileError as error:
        text = f"{describe(error)}. " + _("Your changes hold until you quit.")
        await app.push_screen_wait(Confirm(_("The settings are not saved"), text))


async def confirm(app: Firephase, heading: str, text: str, yes: str) -> None:
    """Asks a question. Raises `Cancelled` unless the answer is yes."""
    await answer(app, Confirm(heading, text, yes))


async def fill_in(
    app: Firephase,
    heading: str,
    fields: Sequence[Field],
    go: str,
    note: str = "",
    *,
    from_top: bool = False,
) -> None:
    """Shows a form. Raises `Cancelled` if the user goes back."""
    await answer(app, Form(heading, fields, go, note, from_top=from_top))


async def fill_in_and_try(
    app: Firephase,
    heading: str,
    fields: Sequence[Field],
    go: str,
    attempt: Callable[[], Awaitable[T]],
    *,
    note: str = "",
    address: str = "",
    from_top: bool = False,
) -> T:
    """Shows a form until `attempt` works. A failure shows its cause, and keeps what was typed."""
    error = ""
    while True:
        await answer(app, Form(heading, fields, go, note, error, from_top=from_top))
        try:
            return await attempt()
        except Cancelled:
            error = ""
        except TROUBLES as trouble:
            error = describe(trouble, address)
