"""Reading the user's files: his whole shelf, or one whose path he types."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from firephase.files.shelves import Shelf, read_shelf
from firephase.locales import _
from firephase.rules.model.ruleset import Ruleset
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.troubles import fill_in_and_try
from firephase_client.ui.kit.dialogs import in_thread
from firephase_client.ui.kit.fields import Typed
from firephase_client.user.typed_paths import completed, typed_path

T = TypeVar("T")

_LONGEST_PATH = 1000


async def open_file(
    app: Firephase, heading: str, example: str, read: Callable[[Path], Awaitable[T]]
) -> T:
    """Asks until `read` takes the file. Raises `Cancelled` if the user goes back."""
    about = _("Type its path, or drop the file on this window. → takes the suggestion.")
    suggest = partial(completed, suffix=Path(example).suffix)
    file = Typed(_("File"), "", example, _LONGEST_PATH, suggest=suggest, about=about)
    return await fill_in_and_try(
        app, heading, [file], _("Open"), lambda: read(typed_path(file.value or example))
    )


async def open_shelf(app: Firephase, folder: Path, usual: Ruleset | None = None) -> Shelf:
    """Reads the shelf, under a dialog if it is slow. Giving that up raises `Cancelled`."""
    return await in_thread(app, _("Reading your missions…"), partial(read_shelf, folder, usual))
