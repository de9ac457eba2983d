"""What a new battle can be made of: the built-in missions, and those in the host's folder."""

import logging
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import Lock

from firephase.files.missions import (
    BUILT_IN_IDS,
    GENERATED_IDS,
    GENERATED_WAR,
    built_in_mission,
    is_built_in,
)
from firephase.files.names import find, nearest, normal, unknown
from firephase.files.scenarios import parse_scenario
from firephase.files.shelves import MAX_STEM, Shelf, read_shelf, shelved_files
from firephase.files.text import FileError
from firephase.locales import _, reading
from firephase.plain import plain
from firephase.protocol.log import scenario_of
from firephase.rules.model.ruleset import Localised, Ruleset
from firephase.rules.model.scenario import Scenario

logger = logging.getLogger(__name__)

_LONGEST_NAME = 4 * MAX_STEM  # no mission's is as long, and a longer one is slow to normalise


class Missions:
    """The missions on offer.

    It follows the host's folder, and no client's text ever names a file.
    """

    def __init__(self, ruleset: Ruleset, folder: Path | None) -> None:
        self._ruleset, self._folder = ruleset, folder
        self._stamps: list[object] | None = None
        self._own: dict[str, Scenario] = {}
        self._faults: set[str] = set()
        self._following = Lock()  # any of the server's threads may ask
        self._follow_folder()

    def titles(self) -> dict[str, Localised]:
        """Returns each mission's titles by its id. The host's own missions come first."""
        self._follow_folder()
        titles = {
            mission: scenario.name or {"en": mission}
            for mission, scenario in (self._own | self._built_in).items()
        }
        if any(kind.cost for kind in self._ruleset.types.values()):
            titles |= {mission: {"en": mission} for mission in GENERATED_IDS}
        if "three-fronts" not in self._built_in:  # A generated war needs the same of a ruleset.
            titles.pop(GENERATED_WAR, None)
        return titles

    def named(self, mission: str, ruleset: Ruleset | None = None) -> Scenario:
        """Returns the mission of this name, under `ruleset` or else the server's.

        Raises `FileError`.
        """
        mission = mission[:_LONGEST_NAME]
        self._follow_folder()
        if stem := find(normal(mission), self._own):
            own = self._own[stem]
            return parse_scenario(own.source, ruleset) if ruleset and not own.ruleset_file else own
        try:
            return built_in_mission(mission, ruleset or self._ruleset)
        except FileError as error:
            known = [*BUILT_IN_IDS, *GENERATED_IDS, *self._own]
            if not error.file and nearest(mission, known) in self._own:
                raise FileError("", "", unknown("mission", mission, self._own)) from None
            raise

    def sent(self, text: str, rules: str | None) -> Scenario:
        """Reads a client's own scenario, under his ruleset or else the server's.

        Raises `FileError`.
        """
        scenario = scenario_of(text, self._ruleset.source if rules is None else rules)
        if scenario.ruleset_file and rules is None:
            words = _("the ruleset {name!r} did not come with the scenario")
            raise FileError("", "rules", words.format(name=scenario.ruleset_file))
        return scenario

    @cached_property
    @reading("en")  # for the log
    def _built_in(self) -> dict[str, Scenario]:
        """The built-in missions that the server's ruleset can field."""
        missions = {}
        for mission in BUILT_IN_IDS:
            try:
                missions[mission] = built_in_mission(mission, self._ruleset)
            except FileError as error:
                logger.warning("left out of the lobby: %s", error)
        return missions

    def _follow_folder(self) -> None:
        if self._folder:
            with self._following:
                self._read_changes(self._folder)

    @reading("en")  # for the log
    def _read_changes(self, folder: Path) -> None:
        try:
            stamps = list(map(_stamp, shelved_files(folder)))
            if stamps == self._stamps:
                return
            self._stamps, shelf = stamps, read_shelf(folder, self._ruleset)
        except FileError as error:
            self._stamps, shelf = None, Shelf(faults={"": error})
        for stem in [stem for stem in shelf.missions if is_built_in(stem.lower())]:
            cause = "a built-in mission has this name: rename the file"
            shelf.faults[stem] = FileError(str(shelf.paths[stem]), "", cause)
            del shelf.missions[stem]
        faults = set(map(str, shelf.faults.values()))
        for fault in sorted(faults - self._faults):
            logger.warning("left out of the lobby: %s", plain(fault))
        self._own, self._faults = shelf.missions, faults


def _stamp(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return path, status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return path
