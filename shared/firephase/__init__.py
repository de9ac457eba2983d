"""Firephase as a library. The names in `__all__` are public; docs/api.md describes them."""

from firephase.bots import Bot, make_bot, win_chance
from firephase.bots.maps import march_map, sight_map
from firephase.files.armies import load_army
from firephase.files.dumping import dump_scenario
from firephase.files.house_rules import with_house_rules
from firephase.files.missions import load_mission, mission_ids
from firephase.files.rulesets import load_ruleset, parse_ruleset
from firephase.files.scenarios import load_scenario, parse_scenario
from firephase.files.text import FileError
from firephase.rules import events
from firephase.rules.battle import Battle
from firephase.rules.events import Phase
from firephase.rules.fold import fold
from firephase.rules.geometry import Face, distance
from firephase.rules.grid import Cell, Facing
from firephase.rules.legal import default_order, legal_orders
from firephase.rules.odds import expected_damage, odds
from firephase.rules.orders import (
    Attack,
    BailOut,
    ChooseArmy,
    ClaimWin,
    Deploy,
    EndPhase,
    Heal,
    Move,
    OfferDraw,
    Order,
    Placement,
    Resign,
    SealArmy,
    StandingOrder,
    Stay,
    StepAside,
    Undo,
)
from firephase.rules.referee import fire_phase, needs_dice, resolve, why_not
from firephase.rules.refusals import Refusal, Why
from firephase.rules.resolution import OutOfDice, Resolution, rolled_by
from firephase.rules.routes import destinations
from firephase.rules.ruleset import Ruleset
from firephase.rules.scenario import Scenario
from firephase.rules.targeting import Plan, PlannedShot, legal_attacks, plan_attack
from firephase.rules.threat import threat
from firephase.rules.units import Side, State, Unit

__version__ = "0.1.0"

__all__ = [
    "Attack",
    "BailOut",
    "Battle",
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
    "OfferDraw",
    "Order",
    "OutOfDice",
    "Phase",
    "Placement",
    "Plan",
    "PlannedShot",
    "Refusal",
    "Resign",
    "Resolution",
    "Ruleset",
    "Scenario",
    "SealArmy",
    "Side",
    "StandingOrder",
    "State",
    "Stay",
    "StepAside",
    "Undo",
    "Unit",
    "Why",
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
