"""The missions that ship with the game, and those that it generates."""

import re
from datetime import UTC, date, datetime
from pathlib import Path
from random import Random

from firephase.files.dumping import scenario_text
from firephase.files.names import unknown
from firephase.files.rulesets import DATA, load_ruleset
from firephase.files.scenarios import load_scenario, parse_scenario
from firephase.files.text import FileError
from firephase.generator.sizes import DAILY, SIZES
from firephase.locales import _
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.scenario import Scenario

DEFAULT_MISSION = "skirmish"
GENERATED_WAR = "generated-war"

_MISSIONS = ("skirmish", "monastery", "prize", "convoy", "duel", "breakthrough", "offensive")
CAMPAIGN_IDS = ("three-fronts", "border-raid")  # each is taken wherever a mission is
BUILT_IN_IDS = (*_MISSIONS, *CAMPAIGN_IDS)
GENERATED_IDS = (GENERATED_WAR, *SIZES)  # each is new every time, unless `:SEED` follows
_DRAWN_SEEDS = 10**6  # short enough to tell a friend


def mission_ids() -> list[str]:
    """Returns the built-in missions, from the smallest map to the largest."""
    return list(_MISSIONS)


def is_built_in(mission: str) -> bool:
    """Tells whether the game has or generates a mission of this name."""
    return mission in BUILT_IN_IDS or is_generated(mission)


def is_generated(mission: str) -> bool:
    """Tells whether the name is that of a generated mission, with or without a seed or date."""
    return mission.lower().partition(":")[0] in (*GENERATED_IDS, DAILY)


def today() -> date:
    """Returns the date in UTC, so that friends in any two countries have the same daily battle."""
    return datetime.now(UTC).date()


def day_of(mission: str) -> date | None:
    """Returns the date of a daily battle, or None for any other mission. Raises `FileError`."""
    name, colon, day = mission.lower().partition(":")
    if name != DAILY:
        return None
    try:
        return date.fromisoformat(day) if colon else today()
    except ValueError:
        words = _("a date is written as in daily:2027-01-31, not {day!r}")
        raise FileError("", "", words.format(day=day[:40])) from None


def with_seed(mission: str, random: Random | None = None) -> str:
    """Adds a random seed to the name of a generated mission that has none."""
    if mission.lower() not in GENERATED_IDS:
        return mission
    return f"{mission.lower()}:{(random or Random()).randrange(_DRAWN_SEEDS)}"


def built_in_mission(mission: str, ruleset: Ruleset | None = None) -> Scenario:
    """Loads a built-in or generated mission or campaign. Raises `FileError`.

    It opens none of the user's files, so it is safe for a name that came over the network.
    """
    if day := day_of(mission):
        return _daily(day, ruleset or load_ruleset())
    if is_generated(mission):
        return _generated(with_seed(mission).lower(), ruleset or load_ruleset())
    if mission.lower() not in BUILT_IN_IDS:
        known = [*BUILT_IN_IDS, *GENERATED_IDS, DAILY]
        raise FileError("", "", unknown("mission", mission, known))
    file = DATA / "missions" / f"{mission.lower()}.toml"
    return parse_scenario(file.read_text("utf-8"), ruleset, str(file))


def load_mission(mission: str, ruleset: Ruleset | None = None) -> Scenario:
    """Loads a built-in or generated mission by its id, or a file by its path.

    Raises `FileError`.
    """
    return (load_scenario if is_file(mission) else built_in_mission)(mission, ruleset)


def is_file(mission: str) -> bool:
    """Tells whether the name stands for a file. A built-in mission's does not, even mistyped."""
    path = Path(mission)
    return not is_built_in(mission) and bool(path.suffix or path.name != mission or path.exists())


def _daily(day: date, ruleset: Ruleset) -> Scenario:
    # Here and below, a built-in mission is spared the generator.
    from firephase.generator.battles import daily_battle

    if not any(kind.cost for kind in ruleset.types.values()):
        raise FileError(DAILY, "", _("the ruleset has no costs, so it cannot field the armies"))
    return parse_scenario(scenario_text(daily_battle(day, ruleset)), ruleset)


def _generated(mission: str, ruleset: Ruleset) -> Scenario:
    """Generates a mission, and reads it back from its text, since that is what a battle stores."""
    from firephase.files.generated_war import war_text
    from firephase.generator.battles import generate

    kind, _colon, seed = mission.partition(":")
    if not re.fullmatch("[0-9]{1,20}", seed):
        words = _("a seed is a whole number of up to 20 digits, as in {size}:7, not {seed!r}")
        raise FileError("", "", words.format(size=kind, seed=seed[:40]))
    if kind == GENERATED_WAR:
        text = war_text(f"{kind}:{int(seed)}", ruleset)
    else:
        text = scenario_text(generate(kind, int(seed), ruleset))
    try:
        return parse_scenario(text, ruleset)
    except FileError as error:  # the ruleset cannot build armies, and the line is in no file
        raise FileError(kind, "", error.cause) from None
