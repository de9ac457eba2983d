"""Saving a battle from its result: as a record, or as a page for a browser."""

import asyncio
import re
import shlex
from pathlib import Path

from firephase.locales import _
from firephase.protocol.log import Log
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.admission import waiting
from firephase_client.ui.flows.troubles import confirm, telling_troubles
from firephase_client.ui.kit.ask import Ask
from firephase_client.ui.kit.dialogs import Confirm
from firephase_client.ui.kit.progress import Progress
from firephase_client.user.saving import AnotherBattle, is_page, save_battle
from firephase_client.user.typed_paths import typed_path


async def save(app: Firephase, log: Log, *, as_page: bool) -> None:
    """Asks for the file's name, and then says how to open it."""
    question = _("Save the page as") if as_page else _("Save the record as")
    name = re.sub(r"[^\w-]+", "-", log.opened.battle) + (".html" if as_page else ".jsonl")
    while typed := await app.push_screen_wait(Ask(question, name, longest=250)):
        name = typed
        async with telling_troubles(app):  # after a failure or a no, the name is asked for again
            file = typed_path(name).absolute()
            if as_page and not is_page(file):
                file = file.parent / f"{file.name}.html"
            try:
                await _write(app, log, file, force=False)
            except AnotherBattle as another:
                await confirm(app, *another.question(), _("replace"))
                await _write(app, log, file, force=True)
            await app.push_screen_wait(_how_to_open(file))
            return


async def _write(app: Firephase, log: Log, file: Path, *, force: bool) -> None:
    task = asyncio.ensure_future(asyncio.to_thread(save_battle, log, file, force=force))
    await waiting(app, Progress(_("One moment"), _("Saving…"), until=task), task)


def _how_to_open(file: Path) -> Confirm:
    if is_page(file):
        heading = _("The page is saved")
        words = _("It opens in any browser, with no game installed.")
    else:
        heading = _("The record is saved")
        words = _("To see the battle again: firephase replay {file}")
    return Confirm(heading, f"{file}\n\n{words.format(file=shlex.quote(str(file)))}")
