"""The daily battle: the same map, armies and side for everyone on one date."""

from datetime import date
from random import Random

from msgspec.structs import replace

from firephase.generator.battles import generate
from firephase.generator.sizes import DAILY
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import ChooseArmy
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.rules.referee import resolve
from firephase.rules.setup.armies import Allowance
from firephase.rules.setup.proposals import default_preparation
from firephase.rules.setup.recruiting import random_army

_SIZE = "generated-small"
_TITLE = {"en": "Daily battle {date}", "ru": "Бой дня {date}"}


def daily_battle(day: date, ruleset: Ruleset) -> Scenario:
    """Returns the day's battle, with both armies on the map. The player has its `first` side."""
    scenario = generate(_SIZE, day.toordinal(), ruleset)
    battle, random = Battle.start(scenario), Random(f"{DAILY} {day}")
    for side in Side:
        army = random_army(Allowance.of(scenario, side), random)
        battle = resolve(battle, side, ChooseArmy(dict(army)), ()).battle
    while battle.preparing and (placing := battle.to_act):
        battle = resolve(battle, placing, default_preparation(battle, placing), ()).battle
    name = {code: title.format(date=day) for code, title in _TITLE.items()}
    # The briefing ends by naming the mission that gives this map again.
    again = f"{_SIZE}:{day.toordinal()}", f"{DAILY}:{day}"
    briefing = {code: text.replace(*again) for code, text in scenario.briefing.items()}
    return replace(
        scenario, name=name, briefing=briefing, units=tuple(battle.units.values()), deployment=None
    )
