"""Why the rules turn an order down. `firephase.words` puts it into words."""

from enum import StrEnum


class Why(StrEnum):
    """The reason for a refusal. Its value is the code in JSON output and in the protocol."""

    # Attacks
    NO_CREW = "no-crew"
    UNCONSCIOUS = "unconscious"
    LOCKED_IN_MELEE = "locked-in-melee"
    NO_AMMO = "no-ammo"
    CANNOT_HARM = "cannot-harm"
    OUT_OF_RANGE = "out-of-range"
    OUTSIDE_ARC = "outside-arc"
    NO_LINE_OF_FIRE = "no-line-of-fire"
    FACE_HIDDEN = "face-hidden"
    ONE_TARGET_ONLY = "one-target-only"
    OUTSIDE_SPREAD = "outside-spread"
    NO_SUCH_WEAPON = "no-such-weapon"
    NO_TARGET = "no-target"
    FRIENDLY_TARGET = "friendly-target"
    ALREADY_FIRED = "already-fired"
    RAN_FROM_MELEE = "ran-from-melee"
    JUST_ABANDONED = "just-abandoned"
    WALLED_OFF = "walled-off"
    # Units
    NO_SUCH_UNIT = "no-such-unit"
    NOT_YOUR_UNIT = "not-your-unit"
    UNIT_LOST = "unit-lost"
    INSIDE_VEHICLE = "inside-vehicle"
    # Moves
    OFF_MAP = "off-map"
    IMMOBILISED = "immobilised"
    NO_MOVE_LEFT = "no-move-left"
    IMPASSABLE = "impassable"
    OCCUPIED = "occupied"
    TOO_FAR = "too-far"
    NOTHING_TO_UNDO = "nothing-to-undo"
    CANNOT_BAIL_OUT = "cannot-bail-out"
    NOT_A_FREE_NEIGHBOUR = "not-a-free-neighbour"
    BESIDE_ENEMY = "beside-enemy"
    # Healing
    NOT_A_MEDIC = "not-a-medic"
    NOT_A_PATIENT = "not-a-patient"
    # Armies and deployment
    ILLEGAL_ARMY = "illegal-army"
    NOTHING_TO_HIDE = "nothing-to-hide"
    NOT_AS_SEALED = "not-as-sealed"
    NOT_THE_ARMY = "not-the-army"
    OUTSIDE_ZONE = "outside-zone"
    NO_SEAT = "no-seat"
    # Campaigns
    NO_SUCH_SECTOR = "no-such-sector"
    NOT_ON_ROSTER = "not-on-roster"
    NOT_FIT = "not-fit"
    NO_SUCH_SKILL = "no-such-skill"
    BAD_FIGHTER_NAME = "bad-fighter-name"
    NAME_TAKEN = "name-taken"
    NOWHERE_TO_WITHDRAW = "nowhere-to-withdraw"
    # Turns
    BATTLE_OVER = "battle-over"
    NOT_YOUR_TURN = "not-your-turn"
    WRONG_PHASE = "wrong-phase"
    CHOICE_PENDING = "choice-pending"
    NO_SUCH_CHOICE = "no-such-choice"
    ALREADY_OFFERED = "already-offered"
    NOT_BY_CORRESPONDENCE = "not-by-correspondence"


class Refusal(Exception):
    """An order that the rules do not allow. It comes before any die, and changes nothing."""

    def __init__(self, why: Why, **details: str | int) -> None:
        self.why = why
        self.details = details

    def __str__(self) -> str:
        details = ", ".join(f"{key}: {value}" for key, value in self.details.items())
        return f"{self.why} ({details})" if details else self.why
