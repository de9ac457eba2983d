"""The armies that a user has saved, and one that he names on the command line."""

import re
from contextlib import suppress
from pathlib import Path

from firephase.files.armies import SavedArmy, dump_army, load_army
from firephase.files.text import FileError
from firephase.files.writing import write_file
from firephase.locales import _
from firephase.rules.armies import Allowance, Army
from firephase.rules.scenario import Scenario
from firephase.rules.units import Side
from firephase.words.armies import fault_words
from firephase.words.names import side_name
from firephase_client.home import home

MAX_ARMY_NAME = 40
MOST_SAVED = 100  # an SSH guest's are on the host's disk

_NOT_IN_A_FILE_NAME = re.compile(r"\W")


def saved_armies(side: Side) -> dict[Path, SavedArmy | FileError]:
    """The side's armies by their files, and any file that cannot be read."""
    found: dict[Path, SavedArmy | FileError] = {}
    for path in sorted(_folder().glob("*.toml")):
        try:
            if (army := load_army(path)).side is side:
                found[path] = army._replace(name=army.name or path.stem)
        except FileError as error:
            found[path] = error
    return found


def file_for(side: Side, name: str) -> Path:
    """Where an army of this name is kept. No name leads out of the folder."""
    return _folder() / f"{side}-{_NOT_IN_A_FILE_NAME.sub('-', name.casefold())}.toml"


def save_army(army: SavedArmy) -> None:
    """Raises `FileError`."""
    path = file_for(army.side, army.name)
    if not path.exists() and len(list(_folder().glob("*.toml"))) >= MOST_SAVED:
        cause = _("{n} armies are saved, which is the most: delete one first")
        raise FileError("", "", cause.format(n=MOST_SAVED))
    write_file(path, dump_army(army).encode(), private=True)


def delete_army(path: Path) -> None:
    """One that has gone already is no fault."""
    with suppress(FileNotFoundError):
        path.unlink()


class ArmyFile:
    """An army that was named on the command line. Raises `FileError`."""

    def __init__(self, path: Path) -> None:
        self._path, self._saved = path, load_army(path)
        self.side = self._saved.side

    def fitted(self, scenario: Scenario, side: Side) -> Army:
        """Its units, if the side can field them. Otherwise the error names every fault."""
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
