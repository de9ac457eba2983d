"""Making a type of unit of one's own, and changing it."""

from functools import partial
from pathlib import Path
from typing import TypeVar

from firephase.files.names import find
from firephase.files.rulesets import LETTERS, LIMIT_KEYS, MAX_MOVE, load_ruleset
from firephase.files.toml.tables import Table
from firephase.locales import _, language, pgettext
from firephase.rules.combat.odds import row_odds
from firephase.rules.model.geometry import Face
from firephase.rules.model.ruleset import Kind, Mount, Ruleset, Trait, UnitType
from firephase.rules.model.units import Side
from firephase.words.names import named, percent, side_name
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.troubles import confirm, fill_in_and_try, telling_troubles
from firephase_client.ui.kit.fields import Field, Number, OneOf, Typed
from firephase_client.ui.kit.page import answer
from firephase_client.ui.kit.picker import Item, Picker, way_on
from firephase_client.ui.pages.ruleset import type_label, type_lines
from firephase_client.user.own_types import (
    add_type,
    armour_rows,
    own_types,
    ruleset_in,
    save_type,
    table_of,
)

T = TypeVar("T")

FIRST_RULESET = "my-units"  # the stem of the file for types, unless another is named
_WEAPON_ROWS = 3


def new_type_item(value: T) -> Item[T]:
    """The item of a list that leads to `new_type`."""
    about = _("Take a soldier or a vehicle, and give it your own name, weapons, armour and price.")
    return way_on(value, _("A new type of unit"), about)


async def new_type(app: Firephase, path: Path) -> tuple[Ruleset, str]:
    """Adds one to the ruleset in this file, which is made if need be. Raises `Cancelled`.

    It returns the ruleset as it now stands, and the new type's id.
    """
    ruleset = ruleset_in(path)
    items = [_item(ruleset, kind) for kind in ruleset.types.values()]
    like = ruleset.types[await answer(app, Picker(_("Start from which unit?"), items))]
    fields = TypeFields(ruleset, like, new=True)

    async def save() -> tuple[Ruleset, str]:
        return add_type(path, fields.name.value or fields.name.example, like, fields.table())

    return await fill_in_and_try(
        app, _("A new type of unit"), fields.rows, _("Save"), save, from_top=True
    )


async def edit_types(app: Firephase, path: Path) -> None:
    """Lists the types that the ruleset in this file adds, to change them or make more."""
    index = 0
    while True:
        ruleset = load_ruleset(path)
        items = [*(_item(ruleset, kind) for kind in own_types(ruleset)), new_type_item("")]
        page = Picker(path.name, items, min(index, len(items) - 1), keys=_type_keys)
        if (chosen := await app.push_screen_wait(page)) is None:
            return
        index = page.index
        async with telling_troubles(app):
            if not chosen:
                await new_type(app, path)
            elif page.pressed == "d":
                await _remove(app, path, ruleset.types[chosen])
            else:
                await _change(app, path, ruleset, ruleset.types[chosen])


def _type_keys(type_id: str) -> dict[str, str]:
    return {"enter": _("change"), "d": _("delete")} if type_id else {}


def _item(ruleset: Ruleset, kind: UnitType) -> Item[str]:
    return Item(kind.id, type_label(ruleset, kind), partial(type_lines, ruleset, kind))


async def _change(app: Firephase, path: Path, ruleset: Ruleset, kind: UnitType) -> None:
    fields = TypeFields(ruleset, kind, new=False)
    before = fields.table()

    async def save() -> None:
        save_type(path, kind.id, kind, fields.table(), before)

    await fill_in_and_try(app, named(kind.name), fields.rows, _("Save"), save, from_top=True)


async def _remove(app: Firephase, path: Path, kind: UnitType) -> None:
    text = _("Missions and armies that have it will not open. Battles already begun keep it.")
    await confirm(app, _("Delete {name}?").format(name=named(kind.name)), text, _("delete"))
    save_type(path, kind.id, kind, None)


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
        self._numbers = {"move": Number(_("Move"), kind.move, 0, MAX_MOVE, whole=False)}
        if kind.is_vehicle:
            self._numbers["hits"] = Number(_("Damage to wreck it"), kind.hits, 1, 99)
            self._numbers["seats"] = Number(_("Seats"), kind.seats, 0, 99)
        else:
            slowed = Number(_("Move, wounded"), kind.move_wounded, 0, MAX_MOVE, whole=False)
            self._numbers["move_wounded"] = slowed
        self._armour = self._armour_rows()
        self._weapons = self._weapon_rows()
        roles = {"": _("none"), **_roles(kind)}
        self._was_role = min(kind.traits, default="")
        self._role = OneOf(_("Role"), self._was_role, roles)
        sides = {"": _("either side"), **{side.value: side_name(side) for side in Side}}
        about = _("For missions in which the players pick their armies.")
        self._side = OneOf(_("Sold to"), kind.side or "", sides, about=about)
        self._cost = Number(_("Cost"), kind.cost, 1, 9999, _("not for sale"))
        self._cost.about = about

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
        table |= {key: field.number for key, field in self._numbers.items()}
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
        cost = int(self._cost) or ""
        table |= {"letter": self._letter.value, "side": self._side.value, "cost": cost}
        return {key: value for key, value in table.items() if value != ""}

    def _armour_rows(self) -> dict[str, OneOf]:
        rows = sorted((row_odds(row), id_) for id_, row in armour_rows(self._ruleset).items())
        holds = _("holds {chance} ({row})")
        choices = {id_: holds.format(chance=percent(n), row=id_) for n, id_ in rows}
        written = self._table["armour"]
        if not self._kind.is_vehicle:
            return {"": OneOf(_("Armour"), find(written, choices) or written, choices)}
        faces = {
            Face.FRONT: _("Front armour"),
            Face.LEFT: _("Side armour"),
            Face.REAR: _("Rear armour"),
        }
        return {
            face.value: OneOf(label, find(written[face], choices) or written[face], choices)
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
