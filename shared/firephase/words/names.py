"""What things are called."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from firephase.locales import N_, _, pick
from firephase.plain import plain
from firephase.rules.model.events import Accuracy, Phase, Reason
from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Facing, Terrain
from firephase.rules.model.objectives import BreakThrough, Capture, Destroy, Hold, Objective
from firephase.rules.model.ruleset import Skill, UnitType
from firephase.rules.model.units import POINT, Side, Unit
from firephase.signs import VETERAN

_SIDES = {Side.EMPIRE: N_("Empire"), Side.STEEL: N_("Steel")}
_BOTS = (N_("random bot"), N_("regular bot"), N_("veteran bot"), N_("master bot"))
_PHASES = {
    Phase.MOVE: N_("{side} moves"),
    Phase.FIRE: N_("{side} fires"),
    Phase.ARMY: N_("Choosing armies"),
    Phase.DEPLOY: N_("{side} deploys"),
    Phase.SECTOR: N_("{side} picks a sector"),
    Phase.MUSTER: N_("{side} musters"),
}
_FACES = {
    Face.FRONT: N_("front"),
    Face.LEFT: N_("left side"),
    Face.RIGHT: N_("right side"),
    Face.REAR: N_("rear"),
}
_FACINGS = {
    Facing.N: N_("north"),
    Facing.NE: N_("north-east"),
    Facing.E: N_("east"),
    Facing.SE: N_("south-east"),
    Facing.S: N_("south"),
    Facing.SW: N_("south-west"),
    Facing.W: N_("west"),
    Facing.NW: N_("north-west"),
}
_TERRAIN = {
    Terrain.OPEN: N_("open ground"),
    Terrain.ROAD: N_("road"),
    Terrain.ROUGH: N_("rough ground"),
    Terrain.FOREST: N_("forest"),
    Terrain.WALL: N_("wall"),
    Terrain.WATER: N_("water"),
}
_STATES = {
    "healthy": N_("healthy"),
    "wounded": N_("wounded"),
    "unconscious": N_("unconscious"),
    "dead": N_("dead"),
    "intact": N_("intact"),
    "damaged": N_("damaged"),
    "immobilised": N_("immobilised"),
    "destroyed": N_("destroyed"),
    "crewless": N_("no crew"),
}
_REASONS = {
    Reason.STANDARD: N_("standard"),
    Reason.CLOSE_RANGE: N_("close range"),
    Reason.COMMANDER_NEAR: N_("commander near"),
    Reason.IS_COMMANDER: N_("a commander's aim"),
    Reason.SNIPER: N_("sniper"),
    Reason.SNIPER_AND_COMMANDER: N_("sniper, commander near"),
    Reason.OFF_SECTOR: N_("off-sector shot"),
    Reason.HEAVY_WEAPON: N_("heavy weapon at a man"),
    Reason.GRENADE: N_("grenade"),
    Reason.FLAME: N_("flame"),
    Reason.MELEE: N_("melee"),
}
_SOLDIER_CELLS = {"w": N_("wound"), "d": N_("double wound"), "k": N_("kill")}
_VEHICLE_CELLS = {
    "w": N_("damage"),
    "d": N_("double damage"),
    "k": N_("wreck"),
    "c": N_("crew kill"),
}


def named(texts: Mapping[str, str]) -> str:
    """Returns a file's text in the reader's language, made safe to show."""
    return plain(pick(texts))


def player_name(name: str) -> str:
    """Returns a player's name, safe to show. A log has a bot's in English, so it is translated."""
    return _(name) if name in _BOTS else plain(name)


def side_name(side: Side) -> str:
    return _(_SIDES[side])


def phase_words(side: Side, phase: Phase) -> str:
    """Says what the side is doing in this phase, as in "Steel moves"."""
    return _(_PHASES[phase]).format(side=side_name(side))


def face_name(face: Face) -> str:
    return _(_FACES[face])


def short_face_name(face: Face) -> str:
    """Names the face briefly, for a narrow column."""
    return {Face.LEFT: _("left"), Face.RIGHT: _("right")}.get(face) or face_name(face)


def facing_name(facing: Facing) -> str:
    return _(_FACINGS[facing])


def terrain_name(terrain: Terrain) -> str:
    return _(_TERRAIN[terrain])


def state_name(state: str) -> str:
    """Returns a unit's state, or one part of it, as in "damaged, no crew"."""
    return ", ".join(_(_STATES.get(part, plain(part))) for part in state.split("+"))


def loss_name(unit: Unit, side: Side) -> str:
    """Says how the side lost this unit: by its state, or by the enemy's capture."""
    return state_name(unit.state) if unit.side is side else _("captured")


def unit_name(unit: Unit) -> str:
    """Returns the unit's type and any name, and its cell, which is how a player finds it."""
    return f"{unit_title(unit)} {unit.at}"


def unit_title(unit: Unit) -> str:
    """Returns its type and any name, with a star for each skill, as in "Sniper Orlov★"."""
    return titled(unit.type, own_name(unit)) if unit.name else own_name(unit)


def titled(kind: UnitType, name: str) -> str:
    """Puts the type before a name. A vehicle's name stands in quotes."""
    words = _("{type} “{name}”") if kind.is_vehicle else "{type} {name}"
    return words.format(type=named(kind.name), name=name)


def own_name(unit: Unit) -> str:
    """Returns its name or else its type, with a star for each skill."""
    return named(unit.name or unit.type.name) + VETERAN * len(unit.skills)


def thanks_to(words: str, skills: Iterable[Skill]) -> str:
    """Adds the names of any skills that explain the words, as in "dodges (lucky)"."""
    return f"{words} ({names})" if (names := skill_names(skills)) else words


def skill_names(skills: Iterable[Skill]) -> str:
    return ", ".join(named(skill.name) for skill in skills)


def task_name(objective: Objective) -> str:
    """Says what an objective of this kind asks for, as a verb."""
    match objective:
        case Destroy():
            return _("destroy")
        case Hold():
            return _("hold")
        case BreakThrough():
            return _("break through")
        case Capture():
            return _("capture")


def objective_name(objective: Objective) -> str:
    """Returns the mission's own name for the objective, or else its task."""
    return named(objective.name) or task_name(objective)


def accuracy_name(accuracy: Accuracy) -> str:
    """Says what a shot needs and why, as in "hits on 3+: sniper"."""
    reason = accuracy_cause(accuracy)
    if accuracy.needs is None:
        return _("always hits: {reason}").format(reason=reason)
    return _("hits on {needs}+: {reason}").format(needs=accuracy.needs, reason=reason)


def accuracy_cause(accuracy: Accuracy) -> str:
    """Says why a shot needs what it does, a skill and cover included."""
    more = [*filter(None, [named(dict(accuracy.skill))]), *[_("in cover")] * accuracy.cover]
    usual = accuracy.reason is Reason.STANDARD
    return ", ".join(more if usual and more else [_(_REASONS[accuracy.reason]), *more])


def cell_meaning(cell: str, *, vehicle: bool) -> str:
    """Says what a cell of an attack row means, as in "possible wound"."""
    meanings = _VEHICLE_CELLS if vehicle else _SOLDIER_CELLS
    if cell.lower() not in meanings:
        return _("no effect")
    meaning = _(meanings[cell.lower()])
    return (_("possible {result}") if cell.islower() else _("sure {result}")).format(result=meaning)


def percent(chance: Fraction | float) -> str:
    """Rounds the chance, but never to 0% for what can happen, nor to 100% for what can fail."""
    rounded = round(100 * chance)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def move_points(thousandths: int) -> str:
    """Writes thousandths of a point as points, to one decimal place."""
    return f"{round(thousandths / POINT, 1):g}"
