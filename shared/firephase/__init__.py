"""Firephase as a library. The names in `__all__` are public; docs/api.md describes them."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from firephase.bots import Bot, make_bot
from firephase.files.armies import load_army
from firephase.files.dumping import dump_scenario
from firephase.files.house_rules import with_house_rules
from firephase.files.missions import load_mission, mission_ids
from firephase.files.rulesets import load_ruleset, parse_ruleset
from firephase.files.scenarios import load_scenario, parse_scenario
from firephase.files.text import FileError
from firephase.rules.aftermath import carried_on
from firephase.rules.combat.odds import expected_damage, odds
from firephase.rules.combat.targeting import Plan, PlannedShot, legal_attacks, plan_attack
from firephase.rules.fold import fold
from firephase.rules.legal import default_order, legal_orders
from firephase.rules.model import events
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.geometry import Face, distance
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.orders import (
    Attack,
    BailOut,
    ChooseArmy,
    ClaimWin,
    Deploy,
    EndPhase,
    Heal,
    Move,
    Muster,
    OfferDraw,
    Order,
    PickSector,
    Placement,
    Recruit,
    Resign,
    SealArmy,
    StandingOrder,
    Stay,
    StepAside,
    Undo,
    Withdraw,
)
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side, State, Unit
from firephase.rules.movement.routes import destinations
from firephase.rules.referee import fire_phase, needs_dice, resolve, why_not
from firephase.rules.resolution import OutOfDice, Resolution, rolled_by

# Every module of the game imports this package, so the forecasts are loaded when first asked for.
if TYPE_CHECKING:
    from firephase.analysis.danger import danger
    from firephase.analysis.solver import BestTurn, SearchTooLarge, best_turn
    from firephase.analysis.threat import threat
    from firephase.analysis.win_chance.model import win_chance
    from firephase.bots.maps import march_map, sight_map
else:
    _FORECASTS = {
        **dict.fromkeys(("BestTurn", "SearchTooLarge", "best_turn"), "analysis.solver"),
        "danger": "analysis.danger",
        "threat": "analysis.threat",
        "win_chance": "analysis.win_chance.model",
        **dict.fromkeys(("march_map", "sight_map"), "bots.maps"),
    }

    def __getattr__(name: str) -> object:
        if name not in _FORECASTS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, resolve_name(f"{__name__}.{_FORECASTS[name]}:{name}"))

    def __dir__() -> list[str]:
        return sorted({*globals(), *_FORECASTS})


__version__ = "0.2.0"

__all__ = [
    "Attack",
    "BailOut",
    "Battle",
    "BestTurn",
    "Bot",
    "Cell",
    "ChooseArmy",
    "ClaimWin",
    "Deploy",
    "EndPhase",
    "Face",
    "Facing",
    "FileError",
    "Heal",
    "Move",
    "Muster",
    "OfferDraw",
    "Order",
    "OutOfDice",
    "Phase",
    "PickSector",
    "Placement",
    "Plan",
    "PlannedShot",
    "Recruit",
    "Refusal",
    "Resign",
    "Resolution",
    "Ruleset",
    "Scenario",
    "SealArmy",
    "SearchTooLarge",
    "Side",
    "StandingOrder",
    "State",
    "Stay",
    "StepAside",
    "Undo",
    "Unit",
    "Why",
    "Withdraw",
    "best_turn",
    "carried_on",
    "danger",
    "default_order",
    "destinations",
    "distance",
    "dump_scenario",
    "events",
    "expected_damage",
    "fire_phase",
    "fold",
    "legal_attacks",
    "legal_orders",
    "load_army",
    "load_mission",
    "load_ruleset",
    "load_scenario",
    "make_bot",
    "march_map",
    "mission_ids",
    "needs_dice",
    "odds",
    "parse_ruleset",
    "parse_scenario",
    "plan_attack",
    "resolve",
    "rolled_by",
    "sight_map",
    "threat",
    "why_not",
    "win_chance",
    "with_house_rules",
]
