"""What the Referee page asks about a shot."""

from firephase.locales import _
from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Ruleset, UnitType
from firephase.rules.model.units import Side, Unit
from firephase.words.names import face_name, named, side_name, state_name
from firephase_client.paper.shot import Setup
from firephase_client.ui.kit.fields import Choice, Field, Flag, Typed

_MOST_TYPED = 20


class ShotFields:
    """They keep their values from one shot to the next."""

    def __init__(self, rules: Ruleset, scale: str) -> None:
        self.rules = rules
        types = {kind.id: _type_label(kind) for kind in rules.types.values()}
        first, *_others = rules.types.values()
        enemy = next((kind for kind in rules.types.values() if kind.side != first.side), first)
        self.attacker = Choice(_("Attacker"), first.id, types)
        self.weapon = Choice(_("Weapon"), "", {})
        self.commander = Flag(
            _("Commander"), False, about=_("A friendly commander is near the attacker.")
        )
        self.target = Choice(_("Target"), enemy.id, types)
        self.wounds = Choice(_("Its state"), "0", {})
        self.face = Choice(_("Face"), Face.FRONT, {face: face_name(face) for face in Face})
        self.off_sector = Flag(
            _("Off-sector"), False, about=_("The attacker is outside that face's sector.")
        )
        self.cover = Flag(
            _("In cover"), False, about=_("The target is in cover: a house rule, not the book's.")
        )
        self.scale = Typed(
            _("Cell width"), scale, scale, _MOST_TYPED, about=_("The scale, as in 2.5cm or 1in.")
        )
        self.distance = Typed(
            _("Distance"),
            "",
            _("7.5, 30cm or 12in"),
            _MOST_TYPED,
            about=_("From centre to centre: 7.5 cells, 30cm or 12in."),
        )
        self.follow_types()

    @property
    def all(self) -> list[Field]:
        """Returns the fields in the order of the page."""
        attack = [self.attacker, self.weapon, self.commander]
        target = [self.target, self.wounds, self.face, self.off_sector, self.cover]
        return [*attack, *target, self.scale, self.distance]

    def applies(self, field: Field) -> bool:
        """Only a vehicle has faces, and only a soldier takes cover."""
        if self.rules.types[self.target.value].is_vehicle:
            return field is not self.cover
        return field is not self.face and field is not self.off_sector

    def follow_types(self) -> None:
        """Offers the attacker's weapons and the target's states."""
        attacker, target = (self.rules.types[each.value] for each in (self.attacker, self.target))
        carried = {weapon: named(self.rules.weapons[weapon].name) for weapon in attacker.weapons}
        self.weapon.choices = {"": _("the first that can harm"), **carried}
        self.wounds.choices = {str(n): _state_label(target, n) for n in range(target.hits)}
        for field in (self.weapon, self.wounds):
            if field.value not in field.choices:
                field.value = next(iter(field.choices))

    def setup(self) -> Setup:
        """The shot that they describe, but for its distance."""
        vehicle = self.applies(self.face)
        return Setup(
            self.rules.types[self.attacker.value],
            self.rules.types[self.target.value],
            distance=1,
            weapon=self.weapon.value or None,
            commander=self.commander.value,
            wounds=int(self.wounds.value),
            face=Face(self.face.value) if vehicle else None,
            off_sector=vehicle and self.off_sector.value,
            cover=not vehicle and self.cover.value,
        )


def _type_label(kind: UnitType) -> str:
    """Both sides have a commander, a sniper and a medic."""
    name = named(kind.name)
    return f"{name} ({side_name(Side(kind.side))})" if kind.side and not kind.is_vehicle else name


def _state_label(kind: UnitType, damage: int) -> str:
    state = state_name(Unit("", kind, Side.STEEL, Cell(0, 0), damage=damage).state)
    return f"{state} ({damage})" if damage else state
