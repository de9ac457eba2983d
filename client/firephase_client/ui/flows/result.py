"""After the battle."""

import re
from collections import ChainMap
from pathlib import Path

from firephase.locales import _
from firephase.protocol.log import Log
from firephase.rules.units import Side
from firephase_client.saving import save_record
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.battle import review
from firephase_client.ui.flows.troubles import telling_troubles
from firephase_client.ui.pages.ask import Ask
from firephase_client.ui.pages.reader import Reader
from firephase_client.ui.pages.result import result_tabs


async def show_result(
    app: Firephase, log: Log, reader: Side | None, keys: dict[str, str]
) -> str | None:
    """Returns one of the caller's `keys`, "q" to leave, or None to go back to the map."""
    saving = {} if app.guest else {"x": _("save record")}
    exits = ChainMap({"v": _("replay"), **saving, "q": _("leave")}, keys)
    while True:
        match key := await app.push_screen_wait(Reader(result_tabs(log, reader), exits)):
            case "v":
                await review(app, log)
            case "x":
                await _save(app, log)
            case _:
                return key


async def _save(app: Firephase, log: Log) -> None:
    suggested = re.sub(r"[^\w-]+", "-", log.opened.battle) + ".jsonl"
    if name := await app.push_screen_wait(Ask(_("Save the record as"), suggested, longest=250)):
        async with telling_troubles(app):
            save_record(log, Path(name))
