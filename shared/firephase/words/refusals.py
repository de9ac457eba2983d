"""Why the rules refuse an order, in words."""

from collections import defaultdict
from collections.abc import Callable

from firephase.locales import N_, _
from firephase.plain import plain
from firephase.rules.model.battle import Battle, bailing_out_costs_fire
from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Terrain
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.units import Unit
from firephase.words.council import fighter_name
from firephase.words.names import face_name, named, terrain_name, unit_name

_WORDS = {
    Why.NO_CREW: N_("{unit} has no crew."),
    Why.UNCONSCIOUS: N_("{unit} is unconscious."),
    Why.LOCKED_IN_MELEE: N_("{unit} is locked in melee: he can only strike a neighbour."),
    Why.NO_AMMO: N_("{weapon}: none left."),
    Why.CANNOT_HARM: N_("{weapon} cannot harm a vehicle or a gun."),
    Why.OUT_OF_RANGE: N_("Out of range: the distance is {distance}, and the range {range}."),
    Why.OUTSIDE_ARC: N_("Outside the arc: a hull weapon fires only along the course."),
    Why.NO_LINE_OF_FIRE: N_("No line of fire: something is in the way."),
    Why.FACE_HIDDEN: N_("That face ({face}) cannot be seen from here."),
    Why.ONE_TARGET_ONLY: N_("One target only. A machine gun may take two different soldiers."),
    Why.OUTSIDE_SPREAD: N_("The second target must be within {spread} of the first."),
    Why.NO_SUCH_WEAPON: N_("{unit} does not carry that weapon ({weapon})."),
    Why.NO_TARGET: N_("There is nobody to attack there."),
    Why.FRIENDLY_TARGET: N_("{target} is on the same side."),
    Why.ALREADY_FIRED: N_("{unit} has used that attack this turn."),
    Why.RAN_FROM_MELEE: N_("{unit} ran from melee, and loses this turn's attack."),
    Why.JUST_ABANDONED: N_("{unit} cannot fire this turn: its crew left it in the enemy's."),
    Why.WALLED_OFF: N_("Two walls meet in between: nothing passes that corner."),
    Why.NO_SUCH_UNIT: N_("There is no such unit: {unit}."),
    Why.NOT_YOUR_UNIT: N_("That unit is the enemy's."),
    Why.UNIT_LOST: N_("{unit} is out of the battle."),
    Why.INSIDE_VEHICLE: N_("{unit} is inside a vehicle."),
    Why.OFF_MAP: N_("That cell is off the map."),
    Why.IMMOBILISED: N_("{unit} is immobilised: it can still fire."),
    Why.NO_MOVE_LEFT: N_("{unit} has no move left this turn."),
    Why.IMPASSABLE: N_("It cannot enter this: {terrain}."),
    Why.OCCUPIED: N_("{cell} is taken."),
    Why.TOO_FAR: N_("Too far: no way there with the move that is left."),
    Why.NOTHING_TO_UNDO: N_("No move to take back. A die or the end of the phase makes it final."),
    Why.CANNOT_BAIL_OUT: N_("{unit} has no crew to put out."),
    Why.NOT_A_FREE_NEIGHBOUR: N_("Pick a marked cell next to {unit}."),
    Why.BESIDE_ENEMY: N_("A crew gets out next to an enemy only if it has no other cell."),
    Why.NOT_A_MEDIC: N_("{unit} is not a medic."),
    Why.NOT_A_PATIENT: N_("A medic treats a wounded friend who is not in care already."),
    Why.ILLEGAL_ARMY: N_("That army is not allowed: {faults}."),
    Why.NOTHING_TO_HIDE: N_("The enemy's army is fixed already, so yours goes in openly."),
    Why.NOT_AS_SEALED: N_("That is not the army which was sealed."),
    Why.NOT_THE_ARMY: N_("A placement names each unit of the army once."),
    Why.OUTSIDE_ZONE: N_("{cell} is outside your zone."),
    Why.NO_SEAT: N_("No seat at {cell}: only a soldier rides, in a vehicle with room."),
    Why.NO_SUCH_SECTOR: N_("That sector cannot be picked now: {sector}."),
    Why.NOT_ON_ROSTER: N_("Your roster has no such fighter: {fighter}."),
    Why.NOT_FIT: N_("{fighter} is named twice, or must miss this battle."),
    Why.NO_SUCH_SKILL: N_("{fighter} cannot take that skill now: {skill}."),
    Why.BAD_FIGHTER_NAME: N_("A name has 1 to {most} printable characters."),
    Why.NAME_TAKEN: N_("Another on the roster is already called {name}."),
    Why.NOWHERE_TO_WITHDRAW: N_("There is no withdrawing from the last battle."),
    Why.BATTLE_OVER: N_("The battle is over."),
    Why.NOT_YOUR_TURN: N_("It is not your turn."),
    Why.WRONG_PHASE: N_("Not in this phase: a side moves first, then fires."),
    Why.CHOICE_PENDING: N_("The battle waits for a choice about {unit}."),
    Why.NO_SUCH_CHOICE: N_("There is no such choice to make now."),
    Why.ALREADY_OFFERED: N_("Your offer of a draw still stands."),
    Why.NOT_BY_CORRESPONDENCE: N_("A standing order is for a battle by correspondence."),
}


def explain(refusal: Refusal, battle: Battle, name: Callable[[Unit], str] = unit_name) -> str:
    """Returns the reason as a sentence, with units and weapons by their names."""
    details = {key: _detail(battle, key, str(raw), name) for key, raw in refusal.details.items()}
    return _words(refusal, battle).format_map(defaultdict(lambda: "?", details))


def bail_out_warning(battle: Battle, vehicle: Unit) -> str:
    """Says what the vehicle's crew would give up by leaving now, if anything."""
    costly = bailing_out_costs_fire(battle, vehicle) and vehicle.type.weapons
    return _("Left now, it cannot fire in your next turn.") if costly else ""


def _words(refusal: Refusal, battle: Battle) -> str:
    """Picks the sentence. Some reasons have a special one for certain details."""
    match refusal.why, refusal.details:
        case Why.OUTSIDE_ARC, {"mount": "turret"}:
            return _("Outside the arc: the turret's first shot set its direction for this turn.")
        case Why.OUTSIDE_ARC, {"first": str()}:
            return _("Outside the arc: the turret points at the first target, at {first}.")
        case Why.FACE_HIDDEN, {"behind": str()}:
            return _("That face ({face}) is hidden by what stands at {behind}.")
        case Why.WRONG_PHASE, {} if battle.preparing:
            return _("Not yet: both armies are chosen and placed before turn 1.")
        case Why.TOO_FAR, {"vehicle": str()}:
            return _("His vehicle has moved this turn, so he can only step off to a free cell.")
        case Why.RAN_FROM_MELEE, {"unit": str(unit)} if unit in battle.units:
            if battle.units[unit].is_vehicle:
                return _("{unit} cannot fire this turn: its crew ran from melee.")
    return _(_WORDS[refusal.why])


def _detail(battle: Battle, key: str, value: str, name: Callable[[Unit], str]) -> str:
    if key in ("unit", "target") and value in battle.units:
        return name(battle.units[value])
    if key == "fighter" and battle.war and value in battle.war.fighters:
        return fighter_name(battle.war.fighters[value])
    if key == "weapon" and value in battle.rules.weapons:
        return named(battle.rules.weapons[value].name)
    if key == "face" and value in list(Face):
        return face_name(Face(value))
    if key == "terrain" and value in list(Terrain):
        return terrain_name(Terrain(value))
    return plain(value)
