"""The pages that open over a battle."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from textual.app import App

from firephase.files.names import cell_meant
from firephase.locales import _
from firephase.protocol.log import Log
from firephase.protocol.messages import MAX_CHAT
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.words.narration import Tone
from firephase_client.keys import Action, Keymap
from firephase_client.play.confirming import Confirmation
from firephase_client.play.journal import Journal
from firephase_client.play.viewer import Viewer
from firephase_client.ui.battle.log_view import log_lines
from firephase_client.ui.battle.mode import KeyAction
from firephase_client.ui.kit.dialogs import Ask, Confirm, Menu, MenuItem, in_thread
from firephase_client.ui.kit.page import Cancelled, Shortcut
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.pages.help import battle_help
from firephase_client.ui.pages.mission import mission_tabs
from firephase_client.ui.pages.result import ResultPage


class _ResignOrWithdraw(Confirm):
    """Asks before a war is resigned. It closes with False to withdraw, and None to go back."""

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("enter", _("withdraw instead"), partial(self.close, False)),
            Shortcut("y", self._yes, partial(self.close, True)),
            Shortcut("n", "", partial(self.close, None)),
        ]


async def confirm_order(app: App[Any], asked: Confirmation) -> bool | None:
    """Returns True for yes. False is a no, or else the lesser step, if the question offers one."""
    page = _ResignOrWithdraw if asked.instead else Confirm
    return await app.push_screen_wait(page(asked.heading, asked.text.split("\n"), asked.yes))


async def confirm_leaving(app: App[Any], risk: str) -> bool:
    return bool(await app.push_screen_wait(Confirm(_("Leave the battle?"), risk, _("leave"))))


async def choose_action(
    app: App[Any], actions: Sequence[KeyAction], keymap: Keymap
) -> Action | None:
    """The menu: every action that has a label, each with its key."""
    items: list[MenuItem[Action | None]] = [MenuItem(None, _("back to the map"))]
    # It may scroll, so what has no key of its own comes first.
    for listed in sorted(actions, key=lambda listed: bool(keymap.keys(listed.action))):
        key = next(iter(keymap.keys(listed.action)), "").lower()
        if listed.shown:
            items.append(MenuItem(listed.action, listed.shown, key, keymap.name(listed.action)))
    menu = Menu(_("Menu"), items)
    return await app.push_screen_wait(menu)


async def ask_chat(app: App[Any], prompt: str) -> str | None:
    """A line of chat, typed in place of the screen's last two."""
    return await app.push_screen_wait(Ask(prompt, longest=MAX_CHAT))


async def ask_cell(app: App[Any], example: Cell) -> str | None:
    """A cell's name, as it was typed. The cell that it is read as is shown meanwhile."""
    asking = Ask(_("Go to cell"), longest=8, example=str(example), reading=cell_meant)
    return await app.push_screen_wait(asking)


async def read_log(app: App[Any], journal: Journal) -> None:
    """Opens the whole log, at its end."""
    try:
        earlier = await in_thread(app, _("Reading the log…"), journal.earlier_lines)
    except Cancelled:
        return
    lines = journal.begin_with(earlier)
    tabs = {_("Log"): [line for line in lines if line.tone is not Tone.DICE], _("With dice"): lines}
    if journal.chat:
        tabs[_("Chat")] = journal.chat
    writers = {title: partial(log_lines, told) for title, told in tabs.items()}
    await app.push_screen_wait(Reader(writers, at_end=True, heading=_("Log")))


def read_mission(app: App[Any], battle: Battle) -> None:
    """Opens the briefing, the forces and the whole map."""
    app.push_screen(Reader(mission_tabs(battle), heading=_("Mission")))


def read_help(app: App[Any], viewer: Viewer, keymap: Keymap) -> None:
    """Opens the help for the battle that is shown."""
    app.push_screen(battle_help(viewer.battle, viewer.entries[-1], keymap))


def read_result(app: App[Any], log: Log) -> None:
    """Opens the result, only to be read."""
    app.push_screen(ResultPage(log))


def close_reader(app: App[Any]) -> None:
    """Closes the page on top, if it is one that is only read."""
    if isinstance(app.screen, Reader):
        app.screen.close(None)
