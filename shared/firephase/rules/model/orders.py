"""What a player can ask for."""

import re
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.ruleset import Localised


def _kebab(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"-\1", name).lower()


class Tagged(Struct, frozen=True, gc=False, omit_defaults=True, tag=_kebab):
    """A message that travels with its class as its `type`: `EndPhase` is "end-phase".

    Defaults are left out, so a field added later does not change an old log's hashes.
    """


class SealArmy(Tagged, frozen=True):
    """Fixes the side's army without showing it. The `note` is for its owner's use alone."""

    hash: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    note: Annotated[str, Meta(pattern=r"^([0-9a-f]{2}){0,512}\Z")] = ""


class ChooseArmy(Tagged, frozen=True):
    """Names the side's army: how many of each type. A sealed one comes with its `salt`."""

    units: dict[str, int]
    salt: Annotated[str, Meta(max_length=64)] = ""


class PickSector(Tagged, frozen=True):
    """In a campaign: where the next battle is fought."""

    sector: str


class Recruit(Struct, frozen=True, omit_defaults=True):
    """A new man or vehicle for the roster."""

    type: str
    name: Localised = {}


class Muster(Tagged, frozen=True):
    """In a campaign: the roster's `fighters` who go into the battle, and the `recruits` who join.

    `skills` and `names` promote and rename any of the roster, by their ids.
    """

    fighters: tuple[str, ...] = ()
    recruits: tuple[Recruit, ...] = ()
    skills: dict[str, tuple[str, ...]] = {}
    names: dict[str, Localised] = {}


class Placement(Struct, frozen=True, omit_defaults=True):
    """Where a unit begins. A passenger is `inside` a vehicle, and `at` its cell."""

    unit: str
    at: Cell
    facing: Facing = Facing.N
    inside: str | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "facing", Facing(self.facing))  # a caller may give its name


class Deploy(Tagged, frozen=True):
    """Places the side's whole army."""

    placements: tuple[Placement, ...]


class Move(Tagged, frozen=True):
    """Moves a unit by the cheapest route. A soldier sent on to a vehicle boards it or takes it."""

    unit: str
    to: Cell
    facing: Facing | None = None


class Undo(Tagged, frozen=True):
    """Takes back the last move."""


class Attack(Tagged, frozen=True):
    """Attacks units, by their ids, or a cell. With no `face`, the attacker's sector decides."""

    unit: str
    weapon: str
    targets: tuple[str | Cell, ...]
    face: Face | None = None


class Heal(Tagged, frozen=True):
    """The medic `unit` starts to treat a neighbour or himself, in place of his attack."""

    unit: str
    patient: str


class BailOut(Tagged, frozen=True):
    """The crew leaves the vehicle `unit`, in either side's turn."""

    unit: str
    to: Cell


class Stay(Tagged, frozen=True):
    """The crew that was asked whether to bail out does not."""


class StepAside(Tagged, frozen=True):
    """Where the soldier who dodged goes."""

    to: Cell


class StandingOrder(Tagged, frozen=True):
    """By correspondence: whether crews bail out once immobilised in the enemy's turn, or stay."""

    bail_out: bool


class EndPhase(Tagged, frozen=True):
    """Goes on to the next phase, or hands the turn over."""


class Withdraw(Tagged, frozen=True):
    """Gives the battle up in one's own turn. In a campaign that saves men, and the war goes on."""


class Resign(Tagged, frozen=True):
    """Gives the battle up, at any time. In a campaign it is the whole war."""


class OfferDraw(Tagged, frozen=True):
    """Offers a draw, or accepts the one that the other side has offered."""


class ClaimWin(Tagged, frozen=True):
    """Wins against an opponent who has gone. The core has no clock, so the server checks that."""


Order = (
    Move
    | Undo
    | Attack
    | Heal
    | BailOut
    | Stay
    | StepAside
    | StandingOrder
    | EndPhase
    | Resign
    | OfferDraw
    | ClaimWin
    | SealArmy
    | ChooseArmy
    | Deploy
    | PickSector
    | Muster
    | Withdraw
)
"""Any order."""
