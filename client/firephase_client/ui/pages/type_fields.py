"""The rows of the form for a type of unit, and the way from them to the keys of its table."""

from collections.abc import Callable
from functools import partial

from firephase.files.rulesets import LETTERS, LIMIT_KEYS, MAX_MOVE
from firephase.files.toml.tables import Table
from firephase.locales import _, language, pgettext
from firephase.rules.model.geometry import Face
from firephase.rules.model.ruleset import Kind, Mount, Ruleset, Trait, UnitType
from firephase.rules.model.units import Side
from firephase.words.names import named, percent, side_name
from firephase_client.ui.kit.fields import Field, OneOf, Typed
from firephase_client.ui.pages.ruleset import chance_to_hold
from firephase_client.user.own_types import armour_rows, table_of

_WEAPON_ROWS = 3


class TypeFields:
    """They begin as `kind` has them. A `new` type begins with no name, job or limit."""

    def __init__(self, ruleset: Ruleset, kind: UnitType, *, new: bool) -> None:
        self._ruleset, self._kind, self._table = ruleset, kind, table_of(ruleset, kind)
        self._new = new
        if new:
            for key in (*LIMIT_KEYS, "job"):
                self._table.pop(key, None)
        example = _("Scout car") if kind.is_vehicle else _("Scout")
        self.name = Typed(pgettext("unit type", "Name"), "" if new else named(kind.name), example)
        letters = {"": _("by its role"), **{letter: letter for letter in LETTERS}}
        about = _("What stands for it on the map.")
        self._letter = OneOf(_("Letter"), kind.letter or "", letters, about=about)
        self._numbers = {"move": number_field(_("Move"), kind.move, 0, MAX_MOVE, whole=False)}
        if kind.is_vehicle:
            self._numbers["hits"] = number_field(_("Damage to wreck it"), kind.hits, 1, 99)
            self._numbers["seats"] = number_field(_("Seats"), kind.seats, 0, 99)
        else:
            slowed = number_field(_("Move, wounded"), kind.move_wounded, 0, MAX_MOVE, whole=False)
            self._numbers["move_wounded"] = slowed
        self._armour = self._armour_rows()
        self._weapons = self._weapon_rows()
        roles = {"": _("none"), **_roles(kind)}
        self._was_role = min(kind.traits, default="")
        self._role = OneOf(_("Role"), self._was_role, roles)
        sides = {"": _("either side"), **{side.value: side_name(side) for side in Side}}
        about = _("For missions in which the players pick their armies.")
        self._side = OneOf(_("Sold to"), kind.side or "", sides, about=about)
        self._cost = number_field(_("Cost"), kind.cost, 1, 9999)
        self._cost.example, self._cost.about = _("not for sale"), about

    @property
    def rows(self) -> list[Field]:
        """Returns the fields in the form's order."""
        middle = (*self._numbers.values(), *self._armour.values(), *self._weapons)
        return [self.name, self._letter, *middle, self._role, self._side, self._cost]

    def table(self) -> Table:
        """What was filled in, over the keys that the form does not show."""
        table = dict(self._table)
        if self._new or self.name.value != named(self._kind.name):
            name, old = self.name.value or self.name.example, table.get("name")
            translated = isinstance(old, dict) and not self._new
            table["name"] = {**table["name"], language(): name} if translated else name
        for key, field in self._numbers.items():
            table[key] = typed_number(field.value or field.example)
        carried = dict.fromkeys(row.value for row in self._weapons if row.value)
        if self._kind.is_vehicle:
            rows = {face: row.value for face, row in self._armour.items()}
            if rows["left"] != table["armour"]["left"]:  # or sides that differ stay so
                rows["right"] = rows["left"]
            table["armour"] = table["armour"] | rows
            mounts = self._kind.weapons
            usual = next(iter(mounts.values()), Mount.TURRET)
            table["mounts"] = {weapon: mounts.get(weapon, usual).value for weapon in carried}
        else:
            table["armour"], table["weapons"] = self._armour[""].value, list(carried)
        if self._role.value != self._was_role:
            table["traits"] = [self._role.value] if self._role.value else ""
        cost = self._cost.value and typed_number(self._cost.value)
        table |= {"letter": self._letter.value, "side": self._side.value, "cost": cost}
        return {key: value for key, value in table.items() if value != ""}

    def _armour_rows(self) -> dict[str, OneOf]:
        rows = sorted((chance_to_hold(row), id_) for id_, row in armour_rows(self._ruleset).items())
        holds = _("holds {chance} ({row})")
        choices = {id_: holds.format(chance=percent(n), row=id_) for n, id_ in rows}
        written = self._table["armour"]
        if not self._kind.is_vehicle:
            return {"": OneOf(_("Armour"), _spelt(written, choices), choices)}
        faces = {
            Face.FRONT: _("Front armour"),
            Face.LEFT: _("Side armour"),
            Face.REAR: _("Rear armour"),
        }
        return {
            face.value: OneOf(label, _spelt(written[face], choices), choices)
            for face, label in faces.items()
        }

    def _weapon_rows(self) -> list[OneOf]:
        """Every soldier has the melee weapons, so they are no choice."""
        words = _("{weapon}, range {range}")
        choices = {
            weapon.id: words.format(weapon=named(weapon.name), range=weapon.range)
            for weapon in self._ruleset.weapons.values()
            if weapon.kind is not Kind.MELEE
        }
        carried = [weapon for weapon in self._kind.weapons if weapon in choices]
        carried += [""] * (_WEAPON_ROWS - len(carried))
        return [
            OneOf(_("Weapon {n}").format(n=n), weapon, {"": _("none"), **choices})
            for n, weapon in enumerate(carried, 1)
        ]


def _roles(kind: UnitType) -> dict[str, str]:
    if kind.is_vehicle:
        return {
            Trait.CRUSHER.value: _("crushes light cars"),
            Trait.CRUSHABLE.value: _("a light car"),
            Trait.GUN.value: _("a crewed gun"),
        }
    return {
        Trait.COMMANDER.value: _("commander"),
        Trait.SNIPER.value: _("sniper"),
        Trait.MEDIC.value: _("medic"),
        Trait.CREW.value: _("crew"),
    }


def _spelt(written: str, choices: dict[str, str]) -> str:
    return next((id_ for id_ in choices if id_.casefold() == written.casefold()), written)


def number_field(
    label: str, value: float | None, low: int, high: int, *, whole: bool = True
) -> Typed:
    """A form's row that takes a number from `low` to `high`."""
    shown = "" if value is None else f"{value:g}"
    fault: Callable[[str], str] = partial(_number_fault, label, low, high, whole)
    return Typed(label, shown, shown, longest=8, fault=fault)


def _number_fault(label: str, low: int, high: int, whole: bool, typed: str) -> str:
    try:
        number = typed_number(typed)
    except ValueError:
        number = -1
    if low <= number <= high and (isinstance(number, int) or not whole):
        return ""
    if whole:
        words = _("{field}: type a whole number from {low} to {high}.")
    else:
        words = _("{field}: type a number from {low} to {high}.")
    return words.format(field=label, low=low, high=high)


def typed_number(typed: str) -> float:
    """Reads a number with a decimal point or comma. Raises `ValueError` for anything else."""
    number = float(typed.replace(",", "."))
    return int(number) if number.is_integer() else number
