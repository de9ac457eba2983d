"""Making a type of unit of one's own, and changing it."""

from functools import partial
from pathlib import Path

from firephase.files.rulesets import load_ruleset
from firephase.locales import _
from firephase.rules.model.ruleset import Ruleset, UnitType
from firephase.words.names import named
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.troubles import confirm, fill_in_and_try, telling_troubles
from firephase_client.ui.kit.page import answer
from firephase_client.ui.kit.picker import Item, Picker
from firephase_client.ui.pages.ruleset import type_label, type_lines
from firephase_client.ui.pages.type_fields import TypeFields
from firephase_client.ui.text import Span
from firephase_client.user.own_types import add_type, own_types, ruleset_in, save_type


async def new_type(app: Firephase, path: Path) -> tuple[Ruleset, str]:
    """Adds one to the ruleset in this file, which is made if need be. Raises `Cancelled`.

    It returns the ruleset as it now stands, and the new type's id.
    """
    ruleset = ruleset_in(path)
    items = [_item(ruleset, kind) for kind in ruleset.types.values()]
    like = await answer(app, Picker(_("Start from which unit?"), items))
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
        items: list[Item[UnitType | str]] = [
            Item(kind, *_item(ruleset, kind)[1:]) for kind in own_types(ruleset)
        ]
        items.append(Item("new", [Span(_("A new type of unit") + "…", "key")]))
        page = Picker(path.name, items, min(index, len(items) - 1), keys=_type_keys)
        if (chosen := await app.push_screen_wait(page)) is None:
            return
        index = page.index
        async with telling_troubles(app):
            if isinstance(chosen, str):
                await new_type(app, path)
            elif page.pressed == "d":
                await _remove(app, path, chosen)
            else:
                await _change(app, path, ruleset, chosen)


def _type_keys(value: UnitType | str) -> dict[str, str]:
    return {} if isinstance(value, str) else {"enter": _("change"), "d": _("delete")}


def _item(ruleset: Ruleset, kind: UnitType) -> Item[UnitType]:
    return Item(kind, type_label(ruleset, kind), partial(type_lines, ruleset, kind))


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
