"""What happened, with every die and its meaning as data."""

from enum import StrEnum

from msgspec import Struct

from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Cell, Facing, Pose
from firephase.rules.model.orders import Placement, Tagged
from firephase.rules.model.ruleset import Level, Localised, SkillName
from firephase.rules.model.units import Side, State

# The dice, and what they are read against.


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
    """What a shot `needs` on a D6 to hit, and why. With no test, that and `level` are None."""

    reason: Reason
    level: Level | None = None
    needs: int | None = None
    cover: bool = False  # H1 has made the test harder, or made one at all
    skill: SkillName = ()  # that has made it easier


class Step(StrEnum):
    """What a roll decides."""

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
        """Gives the symbol that the dice pick out of the row, or None for a D6 test."""
        return self.row[sum(self.dice) - 2] if self.row else None


# Before turn 1.


class ArmySealed(Tagged, frozen=True):
    """A side fixed its army, and will show it once the enemy's is known."""

    side: Side
    hash: str


class ArmyChosen(Tagged, frozen=True):
    """A side's army became known: how many of each type."""

    side: Side
    units: dict[str, int]


class Deployed(Tagged, frozen=True):
    """A side put its army on the map."""

    side: Side
    placements: tuple[Placement, ...]


# Moving.


class Moved(Tagged, frozen=True):
    """A unit moved or turned. A soldier who ends `into` a vehicle is then inside it."""

    unit: str
    path: tuple[Cell, ...]  # from where it stood
    facing: Facing
    spent: int  # this turn in all, in thousandths of a point
    into: str | None = None
    ran: bool = False
    final: bool = False  # dice are part of it, so it cannot be taken back


class MoveUndone(Tagged, frozen=True):
    """The last move, which was this unit's, was taken back."""

    unit: str


class VehicleTaken(Tagged, frozen=True):
    """The crew soldier `unit` took an empty vehicle for his side."""

    unit: str
    vehicle: str


class RanOver(Tagged, frozen=True):
    """The vehicle `unit` drove at `target`. `roll` is his dodge, if he could try one."""

    unit: str
    target: str
    roll: Roll | None = None


class StoppedShort(Tagged, frozen=True):
    """A vehicle halted before a dodger who had nowhere to go."""

    unit: str


# Attacks and healing.


class Attacked(Tagged, frozen=True):
    """A unit used a weapon. A `Shot` follows for each of `targets`."""

    unit: str
    weapon: str
    aim: Cell
    targets: tuple[str, ...]
    overwatch: bool = False  # H2: by itself, at an enemy who is moving


class Shot(Tagged, frozen=True):
    """The steps against one target of the attack before it."""

    target: str
    accuracy: Accuracy
    rolls: tuple[Roll, ...]
    face: Face | None = None


class Harmed(Tagged, frozen=True):
    """A unit took wounds or damage, and is now in `state`."""

    unit: str
    damage: int  # in all
    state: State
    crew_killed: bool = False


class TreatmentBegun(Tagged, frozen=True):
    """The medic `unit` began to treat `patient`."""

    unit: str
    patient: str


class TreatmentEnded(Tagged, frozen=True):
    """A treatment took away one wound, if `healed`, or else was broken off."""

    unit: str
    patient: str
    healed: bool


# Dodging and bailing out.


class Question(StrEnum):
    """What a choice is about: where to dodge to, or whether to bail out."""

    DODGE = "dodge"
    BAIL_OUT = "bail-out"


class Choice(Struct, frozen=True, omit_defaults=True):
    """A question for the owner of `unit`. In an overrun, `vehicle` then drives on along `path`."""

    question: Question
    unit: str
    vehicle: str | None = None
    path: tuple[Pose, ...] = ()


class ChoiceAsked(Tagged, frozen=True):
    """The battle now waits for this choice, after any that are open already."""

    choice: Choice


class SteppedAside(Tagged, frozen=True):
    """A soldier who dodged went to the cell that his owner picked."""

    unit: str
    to: Cell


class Stayed(Tagged, frozen=True):
    """A choice closed with nobody moving: by its owner's word, or for want of a free cell."""

    unit: str


class BailedOut(Tagged, frozen=True):
    """The crew left the vehicle `unit`, and stands at `to` as the soldier `crew`."""

    unit: str
    crew: str
    crew_type: str
    to: Cell


class StandingOrderGiven(Tagged, frozen=True):
    """A side told its crews whether to bail out once immobilised in the enemy's turn."""

    side: Side
    bail_out: bool


# Turns and victory.


class Phase(StrEnum):
    """A part of a side's turn. All but the first two come in turn 0, before the battle."""

    MOVE = "move"
    FIRE = "fire"
    ARMY = "army"
    DEPLOY = "deploy"
    SECTOR = "sector"
    MUSTER = "muster"


class Ending(StrEnum):
    """Why a battle ended."""

    WIPED_OUT = "wiped-out"
    BROKE = "broke"
    POINTS = "points"
    LOSSES = "losses"
    TIE = "tie"
    RESIGNED = "resigned"
    AGREED = "agreed"
    ABANDONED = "abandoned"
    ILLEGAL_ARMY = "illegal-army"
    WITHDREW = "withdrew"
    SECTORS = "sectors"  # a war whose last battle was drawn


class PhaseBegun(Tagged, frozen=True):
    """A side began a phase."""

    turn: int
    side: Side
    phase: Phase


class Arrived(Tagged, frozen=True):
    """A unit that the scenario held back entered the map `at` this cell, with its passengers."""

    unit: str
    at: Cell


class Scored(Tagged, frozen=True):
    """A side scored for an objective between two turns."""

    side: Side
    objective: int  # its place in the scenario, from 0
    points: int
    units: tuple[str, ...] = ()  # each counts once in a battle


class DrawOffered(Tagged, frozen=True):
    """A side offered a draw."""

    side: Side


class Ended(Tagged, frozen=True):
    """The battle ended, or a campaign's whole war. With no `winner`, it is a draw."""

    winner: Side | None
    ending: Ending


# A campaign.


class SectorPicked(Tagged, frozen=True):
    """A side picked the sector, and its map took the place of the last one."""

    side: Side
    sector: str


class Origin(StrEnum):
    """How a fighter came to his roster."""

    RECRUIT = "recruit"
    CAPTURE = "capture"
    SALVAGE = "salvage"  # the side's own vehicle, with a new crew
    CREW = "crew"  # of a vehicle that was lost, before revision 3
    PRIZE = "prize"


class Enlisted(Tagged, frozen=True):
    """A man or a vehicle joined a side's roster, as `unit`."""

    side: Side
    unit: str
    unit_type: str
    origin: Origin
    name: Localised = {}
    merit: int = 0  # that he brings with him
    damaged: bool = False


class Promoted(Tagged, frozen=True):
    """A fighter took his next rank, with this skill."""

    unit: str
    skill: str


class Renamed(Tagged, frozen=True):
    """A fighter was given a name."""

    unit: str
    name: Localised


class Mustered(Tagged, frozen=True):
    """A side named the fighters who go into the battle."""

    side: Side
    units: tuple[str, ...]


class Fate(StrEnum):
    """How a fighter came out of a battle."""

    UNHURT = "unhurt"
    WOUNDED = "wounded"
    DAMAGED = "damaged"  # a crew that is unhurt, but whose vehicle needs repairs
    SAVED = "saved"  # he was carried off unconscious
    KILLED = "killed"
    LEFT = "left"  # unconscious, with nobody to carry him
    DESTROYED = "destroyed"  # a crew, with its vehicle
    CAPTURED = "captured"  # likewise

    @property
    def is_final(self) -> bool:
        return self in (Fate.KILLED, Fate.LEFT, Fate.DESTROYED, Fate.CAPTURED)


class Report(Struct, frozen=True, omit_defaults=True):
    """What one fighter did in a battle, and what became of him."""

    unit: str
    fate: Fate
    merit: int = 0
    kills: int = 0
    cures: int = 0
    by: str | None = None  # the enemy who put him out of action
    medic: str | None = None  # who brought him out
    becomes: str | None = None  # the type of a crew that has lost its vehicle, or has another


class SectorDecided(Tagged, frozen=True):
    """A battle of a campaign ended. `Ended` follows if the war has ended with it."""

    winner: Side | None
    ending: Ending
    reports: tuple[Report, ...]


_Preparation = ArmySealed | ArmyChosen | Deployed
_Movement = Moved | MoveUndone | VehicleTaken | RanOver | StoppedShort
_Combat = Attacked | Shot | Harmed | TreatmentBegun | TreatmentEnded
_Choosing = ChoiceAsked | SteppedAside | Stayed | BailedOut | StandingOrderGiven
_Progress = PhaseBegun | Arrived | Scored | DrawOffered | Ended
WarEvent = SectorPicked | Enlisted | Promoted | Renamed | Mustered | SectorDecided
"""An event that only a campaign has."""


Event = _Preparation | _Movement | _Combat | _Choosing | _Progress | WarEvent
"""Any event."""
