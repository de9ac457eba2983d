"""The armies that a user has saved, and one that he names on the command line."""

import os
import re
from itertools import count
from pathlib import Path

from firephase.files.armies import SavedArmy, dump_army, load_army
from firephase.files.names import normal
from firephase.files.text import FileError
from firephase.files.writing import changing, write_file
from firephase.locales import _
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Allowance, Army
from firephase.words.armies import fault_words
from firephase.words.names import side_name
from firephase_client.user.home import home

MAX_ARMY_NAME = 40
MOST_SAVED = 100  # an SSH guest's are on the host's disk

_NOT_IN_A_FILE_NAME = re.compile(r"\W")


def saved_armies(side: Side) -> dict[Path, SavedArmy | FileError]:
    """Returns the side's armies by their files, and any file that cannot be read."""
    found: dict[Path, SavedArmy | FileError] = {}
    for path in sorted(_folder().glob("*.toml")):
        try:
            if (army := load_army(path)).side is side:
                found[path] = army._replace(name=army.name or path.stem)
        except FileError as error:
            found[path] = error
    return found


def file_of(side: Side, name: str) -> Path | None:
    """Returns the file of the side's army that has exactly this name, if one is saved."""
    for path, army in saved_armies(side).items():
        if isinstance(army, SavedArmy) and normal(army.name) == normal(name):
            return path
    return None


def is_saved(side: Side, army: Army) -> bool:
    """Tells whether the side has just these units saved, under any name."""
    return any(isinstance(s, SavedArmy) and s.units == army for s in saved_armies(side).values())


def save_army(army: SavedArmy) -> None:
    """Replaces the side's army of the same name, and no other file. Raises `FileError`."""
    with changing(_folder()):
        path = file_of(army.side, army.name) or _new_file(army)
        write_file(path, dump_army(army).encode(), private=True)


def _new_file(army: SavedArmy) -> Path:
    """Names that differ only in case or punctuation get a number. None leads out of the folder."""
    if len(list(_folder().glob("*.toml"))) >= MOST_SAVED:
        cause = _("{n} armies are saved, which is the most: delete one first")
        raise FileError("", "", cause.format(n=MOST_SAVED))
    stem = f"{army.side}-{_NOT_IN_A_FILE_NAME.sub('-', normal(army.name).casefold())}"
    paths = (_folder() / f"{stem}{f'-{n}' * (n > 1)}.toml" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


class ArmyFile:
    """An army that was named on the command line. Raises `FileError`."""

    def __init__(self, path: Path) -> None:
        self._path, self._saved = path, load_army(path)
        self.side = self._saved.side

    def fitted(self, scenario: Scenario, side: Side) -> Army:
        """Returns the units if the side can field them, or raises an error with every fault."""
        if isinstance(scenario, Campaign):
            raise self._error([_("A campaign takes no army: you muster one before each battle.")])
        if not scenario.deployment:
            raise self._error([_("This mission has fixed forces, so it takes no army.")])
        allowance, army = Allowance.of(scenario, self.side), self._saved.under(scenario.ruleset)
        faults = [fault_words(fault, allowance) for fault in allowance.faults(army)]
        if side is not self.side:
            words = _("The army's side is {own}, and it is to play {side}.")
            faults.insert(0, words.format(own=side_name(self.side), side=side_name(side)))
        if faults:
            raise self._error(faults)
        return army

    def _error(self, faults: list[str]) -> FileError:
        return FileError(str(self._path), "", " ".join(faults))


def _folder() -> Path:
    return home() / "armies"
