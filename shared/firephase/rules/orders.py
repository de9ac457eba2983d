"""What a player can ask for."""

import re

from msgspec import Struct

from firephase.rules.geometry import Face
from firephase.rules.grid import Cell, Facing


def _kebab(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"-\1", name).lower()


class Tagged(Struct, frozen=True, omit_defaults=True, tag=_kebab):
    """Travels with its class as its `type`: `EndPhase` is "end-phase".

    Defaults are left out, so a field added later does not change an old log's hashes.
    """


class Move(Tagged, frozen=True):
    """By the cheapest route. A soldier who moves into a vehicle boards it or takes it."""

    unit: str
    to: Cell
    facing: Facing | None = None


class Undo(Tagged, frozen=True):
    """Take back the last move."""


class Attack(Tagged, frozen=True):
    """A target is a unit's id or a cell. With no `face`, the attacker's sector decides."""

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


class EndPhase(Tagged, frozen=True):
    """Go on to the next phase, or hand the turn over."""


class Resign(Tagged, frozen=True):
    """Give the battle up, at any time."""


class OfferDraw(Tagged, frozen=True):
    """Accepts, if the other side has offered one."""


class ClaimWin(Tagged, frozen=True):
    """The opponent has gone. The core has no clock, so it is the server that checks this."""


Order = (
    Move
    | Undo
    | Attack
    | Heal
    | BailOut
    | Stay
    | StepAside
    | EndPhase
    | Resign
    | OfferDraw
    | ClaimWin
)
"""Any order."""
