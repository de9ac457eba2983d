"""What happened, with every die and its meaning as data."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from firephase.rules.geometry import Face
from firephase.rules.grid import Cell, Facing
from firephase.rules.orders import Tagged
from firephase.rules.ruleset import Level
from firephase.rules.units import Side, State


class Phase(StrEnum):
    MOVE = "move"
    FIRE = "fire"


class Reason(StrEnum):
    """Why a shot needs the accuracy that it does."""

    STANDARD = "standard"
    CLOSE_RANGE = "close-range"
    COMMANDER_NEAR = "commander-near"
    IS_COMMANDER = "is-commander"
    SNIPER = "sniper"
    SNIPER_AND_COMMANDER = "sniper-and-commander"
    OFF_SECTOR = "off-sector"
    HEAVY_WEAPON = "heavy-weapon"
    GRENADE = "grenade"
    FLAME = "flame"
    MELEE = "melee"


class Accuracy(Struct, frozen=True, omit_defaults=True):
    """`needs` is the lowest D6 that hits. It and `level` are None where there is no test."""

    reason: Reason
    level: Level | None = None
    needs: int | None = None


class Step(StrEnum):
    ACCURACY = "accuracy"
    DAMAGE = "damage"
    ARMOUR = "armour"
    DODGE = "dodge"


class Roll(Struct, frozen=True, omit_defaults=True):
    """A D6 against `needs`, or 2D6 on a `row`. `passed` is good news for whoever rolled."""

    step: Step
    dice: tuple[int, ...]
    passed: bool
    needs: int | None = None
    row: str | None = None

    @property
    def cell(self) -> str | None:
        return self.row[sum(self.dice) - 2] if self.row else None


class Pose(NamedTuple):
    cell: Cell
    facing: Facing


class Question(StrEnum):
    DODGE = "dodge"
    BAIL_OUT = "bail-out"


class Choice(Struct, frozen=True, omit_defaults=True):
    """Falls to the owner of `unit`. In an overrun, `vehicle` then drives on along `path`."""

    question: Question
    unit: str
    vehicle: str | None = None
    path: tuple[Pose, ...] = ()


class Ending(StrEnum):
    WIPED_OUT = "wiped-out"
    POINTS = "points"
    LOSSES = "losses"
    TIE = "tie"
    RESIGNED = "resigned"
    AGREED = "agreed"
    ABANDONED = "abandoned"


class Moved(Tagged, frozen=True):
    unit: str
    path: tuple[Cell, ...]  # from where it stood
    facing: Facing
    spent: int  # this turn in all, in thousandths of a point
    into: str | None = None
    ran: bool = False
    final: bool = False  # dice are part of it, so it cannot be taken back


class MoveUndone(Tagged, frozen=True):
    unit: str


class VehicleTaken(Tagged, frozen=True):
    unit: str
    vehicle: str


class RanOver(Tagged, frozen=True):
    unit: str
    target: str
    roll: Roll | None = None


class StoppedShort(Tagged, frozen=True):
    unit: str


class Attacked(Tagged, frozen=True):
    unit: str
    weapon: str
    aim: Cell
    targets: tuple[str, ...]


class Shot(Tagged, frozen=True):
    """The steps against one target of the attack before it."""

    target: str
    accuracy: Accuracy
    rolls: tuple[Roll, ...]
    face: Face | None = None


class Harmed(Tagged, frozen=True):
    unit: str
    damage: int  # in all
    state: State
    crew_killed: bool = False


class ChoiceAsked(Tagged, frozen=True):
    choice: Choice


class SteppedAside(Tagged, frozen=True):
    unit: str
    to: Cell


class Stayed(Tagged, frozen=True):
    """A choice closed with nobody moving: by its owner's word, or for want of a free cell."""

    unit: str


class BailedOut(Tagged, frozen=True):
    unit: str
    crew: str
    crew_type: str
    to: Cell


class TreatmentBegun(Tagged, frozen=True):
    unit: str
    patient: str


class TreatmentEnded(Tagged, frozen=True):
    unit: str
    patient: str
    healed: bool


class PhaseBegun(Tagged, frozen=True):
    turn: int
    side: Side
    phase: Phase


class Scored(Tagged, frozen=True):
    side: Side
    objective: int  # its place in the scenario, from 0
    points: int
    units: tuple[str, ...] = ()  # each counts once in a battle


class DrawOffered(Tagged, frozen=True):
    side: Side


class Ended(Tagged, frozen=True):
    winner: Side | None
    ending: Ending


Event = (
    Moved
    | MoveUndone
    | VehicleTaken
    | RanOver
    | StoppedShort
    | Attacked
    | Shot
    | Harmed
    | ChoiceAsked
    | SteppedAside
    | Stayed
    | BailedOut
    | TreatmentBegun
    | TreatmentEnded
    | PhaseBegun
    | Scored
    | DrawOffered
    | Ended
)
