"""Saving a battle from its result: as a record, or as a page for a browser."""

import asyncio
import re
import shlex

from firephase.locales import _
from firephase.protocol.log import Log
from firephase_client.saving import is_page, save_battle
from firephase_client.typed_paths import typed_path
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.asking import waiting
from firephase_client.ui.flows.troubles import telling_troubles
from firephase_client.ui.pages.ask import Ask
from firephase_client.ui.pages.dialogs import Confirm
from firephase_client.ui.pages.progress import Progress


async def save(app: Firephase, log: Log, *, as_page: bool) -> None:
    """Asks for the file's name, and then says how to open it."""
    question = _("Save the page as") if as_page else _("Save the record as")
    suggested = re.sub(r"[^\w-]+", "-", log.opened.battle) + (".html" if as_page else ".jsonl")
    if not (name := await app.push_screen_wait(Ask(question, suggested, longest=250))):
        return
    async with telling_troubles(app):
        file = typed_path(name).absolute()
        if as_page and not is_page(file):
            file = file.parent / f"{file.name}.html"
        if is_page(file):
            task = asyncio.ensure_future(asyncio.to_thread(save_battle, log, file))
            await waiting(app, Progress(_("One moment"), _("Saving…"), until=task), task)
            heading = _("The page is saved")
            words = _("It opens in any browser, with no game installed.")
        else:
            save_battle(log, file)
            heading = _("The record is saved")
            words = _("To see the battle again: firephase replay {file}").format(
                file=shlex.quote(str(file))
            )
        await app.push_screen_wait(Confirm(heading, f"{file}\n\n{words}"))
