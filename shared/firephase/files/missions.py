"""The missions that ship with the game."""

from pathlib import Path

from firephase.files.names import unknown
from firephase.files.rulesets import DATA
from firephase.files.scenarios import load_scenario
from firephase.files.text import FileError
from firephase.rules.ruleset import Ruleset
from firephase.rules.scenario import Scenario

DEFAULT_MISSION = "skirmish"

_MISSIONS = ("skirmish", "monastery", "prize", "convoy", "duel", "breakthrough", "offensive")


def mission_ids() -> list[str]:
    """From the smallest map to the largest."""
    return list(_MISSIONS)


def built_in_mission(mission: str, ruleset: Ruleset | None = None) -> Scenario:
    """Never opens another file, so it is safe for a name that came over the network."""
    if mission.lower() not in mission_ids():
        raise FileError("", "", unknown("mission", mission, mission_ids()))
    return load_scenario(DATA / "missions" / f"{mission.lower()}.toml", ruleset)


def load_mission(mission: str, ruleset: Ruleset | None = None) -> Scenario:
    """A built-in mission by its id, or a scenario file by its path. Raises `FileError`."""
    return (load_scenario if is_file(mission) else built_in_mission)(mission, ruleset)


def is_file(mission: str) -> bool:
    """Whether the name stands for a file, and not for a built-in mission, even a mistyped one."""
    path = Path(mission)
    return mission not in mission_ids() and bool(
        path.suffix or path.name != mission or path.exists()
    )
