"""One stay in the editor, and what it does with the work: saving, playing and simulating."""

import os
import re
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from firephase.bots.simulation import run_game
from firephase.bots.tally import Tally
from firephase.files.dumping import scenario_text
from firephase.files.rulesets import load_ruleset
from firephase.files.scenarios import parse_scenario
from firephase.files.shelves import read_shelf
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.words.names import named
from firephase_client.editor.controller import Editor
from firephase_client.editor.document import Document, Occupied
from firephase_client.hosting.solo import start_solo
from firephase_client.keys import Action
from firephase_client.threads import in_daemon_thread
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.modes.editor.mode import EditorMode, Opener
from firephase_client.ui.flows.battle import fight
from firephase_client.ui.flows.making.editor import mission, units
from firephase_client.ui.flows.missions import pick_scenario
from firephase_client.ui.flows.troubles import confirm, fill_in_and_try, telling_troubles
from firephase_client.ui.kit.dialogs import Menu, MenuItem, WaitBox
from firephase_client.ui.kit.fields import Typed
from firephase_client.ui.kit.page import Cancelled
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.pages.balance import balance_lines, balance_words
from firephase_client.ui.pages.help import editor_help_tabs
from firephase_client.user.shelf import shelf_folder, write_own
from firephase_client.user.typed_paths import typed_path

_LONGEST_PATH = 1000
_LEVEL, _GAMES = "regular", 100
_SEED = 1  # the same battles each time, so that a change in the figures comes from the edit


class Visit:
    """One stay in the editor: its `mode`, and the pages that its keys open."""

    def __init__(self, app: Firephase, document: Document) -> None:
        self._app, self._document, self._editor = app, document, Editor(document)
        self.mode = EditorMode(self._editor)
        pages: dict[Action, Opener] = {
            Action.ADD_UNIT: partial(units.pick_unit, app, self._editor),
            Action.CHANGE_UNIT: partial(units.change_unit, app, self._editor),
            Action.OBJECTIVES: partial(mission.edit_objectives, app, self._editor),
            Action.TERMS: partial(mission.edit_terms, app, self._editor),
            Action.RESIZE: partial(mission.resize, app, self._editor),
            Action.SAVE: self._save,
            Action.SAVE_AS: self._save_as,
            Action.START_OVER: self._start_over,
            Action.TRY_OUT: self._play,
            Action.SIMULATE: self._simulate,
            Action.HELP: self._help,
            Action.LEAVE: self._leave,
        }
        self.mode.pages = {action: telling_troubles(app)(page) for action, page in pages.items()}

    async def may_leave(self) -> bool:
        """Tells whether nothing would be lost, after asking what is to become of any changes."""
        if not self._document.changed:
            return True
        items = [
            MenuItem("save", _("Save, and leave"), "s", "s"),
            MenuItem("lose", _("Leave without saving"), "d", "d"),
            MenuItem("stay", _("Go on editing")),
        ]
        match await self._app.push_screen_wait(Menu(_("The changes are not saved"), items)):
            case "save":
                await self.mode.pages[Action.SAVE]()
            case "lose":
                self._editor.give_up()
        return not self._document.changed

    async def _leave(self) -> None:
        if await self.may_leave():
            self.mode.screen.close(None)

    async def _save(self) -> None:
        await (self._write(path) if (path := self._document.path) else self._save_as())

    async def _save_as(self) -> None:
        free = _free_name(named(self._document.scenario.name))
        about = _(
            "A bare name goes among your own missions, and so into every list. A path is a path."
        )
        file = Typed(_("File"), "", free, _LONGEST_PATH, about=about)
        await fill_in_and_try(
            self._app,
            _("Save as"),
            [file],
            _("Save"),
            lambda: self._write(_file_for(file.value or free)),
        )

    async def _write(self, path: Path) -> None:
        try:
            self._document.save(path)
        except Occupied as occupied:
            await confirm(self._app, _("Replace it?"), plain(occupied.cause), _("replace"))
            self._document.save(path, force=True)
        unfinished = any(fault.fatal for fault in self.mode.faults)
        words = (
            _("Saved, though it cannot be played yet: {file}") if unfinished else _("Saved: {file}")
        )
        self._editor.notice = words.format(file=plain(path.name))  # One line has no room for more.
        self.mode.journal.warn(words.format(file=plain(str(path))))

    async def _start_over(self) -> None:
        picked = with_rules_in(self._document.folder, await pick_scenario(self._app))
        self._editor.change(picked)

    def _playable(self) -> Scenario:
        """Reads the work as a battle would. On a fault it goes there, and raises `Cancelled`."""
        if fatal := next((fault for fault in self.mode.faults if fault.fatal), None):
            self.mode.follow_link(fatal)
            self._editor.notice = _("First mend this: {fault}").format(fault=fatal.text)
            raise Cancelled
        return parse_scenario(scenario_text(self._editor.scenario), self._editor.scenario.ruleset)

    async def _play(self) -> None:
        """Plays the side of the unit under the cursor, or else the one that moves first."""
        app, scenario = self._app, self._playable()
        side = next((unit.side for unit in self._editor.here), scenario.first)
        name = app.settings.player_name
        await fight(app, await start_solo(app.hosting, scenario, side, name, _LEVEL, kept=False))

    async def _simulate(self) -> None:
        """Esc stops it early, with the figures so far."""
        scenario, total = self._playable(), Tally()

        async def add_up() -> None:
            levels = dict.fromkeys(Side, _LEVEL)
            for game in range(_GAMES):
                total.add(await in_daemon_thread(partial(run_game, scenario, levels, _SEED, game)))
                dialog.advance(total.games, _GAMES, balance_words(total))

        dialog = WaitBox(_("Bots are playing it"), _("The first battle…"), stop=_("enough"))
        with suppress(Cancelled):
            await dialog.wait_for(self._app, add_up())
        if total.games:
            self.mode.journal.warn(balance_words(total))
            await self._app.push_screen_wait(
                Reader({_("Balance"): partial(balance_lines, scenario, total)})
            )

    async def _help(self) -> None:
        tabs = editor_help_tabs(self._editor.scenario.ruleset, self.mode.keymap)
        await self._app.push_screen_wait(Reader(tabs, heading=_("Help")))


def _free_name(title: str) -> str:
    stem = re.sub(r"\W+", "-", title.lower())[:40].strip("-")
    names = (f"{stem or 'mission'}{f'-{n}' * (n > 1)}" for n in count(1))
    return next(name for name in names if not os.path.lexists(_file_for(name)))


def _file_for(typed: str) -> Path:
    """A name with no folder is one on the shelf."""
    path = typed_path(typed)
    if path.name and not path.suffix:
        path = path.with_name(f"{path.name}.toml")
    bare = not re.search(r"[/\\]", typed)
    return shelf_folder() / path if bare else path.absolute()


def with_rules_in(folder: Path, scenario: Scenario) -> Scenario:
    """Has a mission under rules of its own name them as a file in the folder, made if need be."""
    if scenario.ruleset == load_ruleset():
        return replace(scenario, ruleset_file=None) if scenario.ruleset_file else scenario
    shelf = read_shelf(folder)
    same = (
        shelf.paths[stem] for stem, rules in shelf.rulesets.items() if rules == scenario.ruleset
    )
    if not (path := next(same, None)):
        paths = (folder / f"rules-{n}.toml" for n in count(1))
        write_own(
            path := next(path for path in paths if not path.exists()), scenario.ruleset.source
        )
    if path.name == scenario.ruleset_file:
        return scenario
    return replace(scenario, ruleset_file=path.name, source="")
