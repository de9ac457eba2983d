"""Building an army, in a battle or outside one, with saving and loading."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from firephase.files.armies import SavedArmy
from firephase.files.rulesets import load_ruleset
from firephase.files.text import FileError
from firephase.generator.sizes import SIZES
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Allowance, Army, cost_of
from firephase.words.armies import army_words, fault_words
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.dialogs import read_mission
from firephase_client.ui.flows.files import open_shelf
from firephase_client.ui.flows.setup import side_field
from firephase_client.ui.flows.troubles import confirm, fill_in, telling_troubles
from firephase_client.ui.kit.dialogs import Ask
from firephase_client.ui.kit.fields import OneOf
from firephase_client.ui.kit.picker import Item, Picker
from firephase_client.ui.pages.army import ArmyBuilder, BuilderHooks
from firephase_client.ui.text import Line, Span, paragraph
from firephase_client.user import saved_armies as armies
from firephase_client.user.shelf import remove_file, shelf_folder


async def build_army(
    app: Firephase,
    battle: Battle,
    side: Side,
    army: Counter[str],
    notes: Callable[[], list[str]],
    keep: Callable[[Army], None],
) -> Army | None:
    """A sound army, or None if the player goes back to the map. `keep` is told each change."""
    allowance = Allowance.of(battle.scenario, side)
    hooks = BuilderHooks(
        partial(_save, app, side),
        partial(_load, app, allowance),
        partial(read_mission, app, battle),
        notes,
        keep,
    )
    return await app.push_screen_wait(ArmyBuilder(allowance, army, hooks))


async def army_workshop(app: Firephase) -> None:
    """Builds and saves armies outside a battle, until the user goes back from the form."""
    sizes = {mission: size.points for mission, size in SIZES.items()}
    labels = {
        "generated-small": _("small battle: {points}"),
        "generated-medium": _("medium battle: {points}"),
        "generated-large": _("large battle: {points}"),
    }
    budgets = {str(n): labels[mission].format(points=n) for mission, n in sizes.items()}
    own = {} if app.guest else (await open_shelf(app, shelf_folder())).rulesets
    names = {"": _("built-in"), **{stem: plain(stem) for stem in own}}
    side, budget = side_field(), OneOf(_("Budget"), next(iter(budgets)), budgets)
    rules = OneOf(_("Rules"), "", names)
    drafts = defaultdict[str, Counter[str]](Counter)
    while True:
        await fill_in(app, _("Armies"), [side, budget, *([rules] if own else [])], _("Build"))
        ruleset = own.get(rules.value) or load_ruleset()
        allowance = Allowance(ruleset, Side(side.value), int(budget.value))
        hooks = BuilderHooks(partial(_save, app, allowance.side), partial(_load, app, allowance))
        await app.push_screen_wait(ArmyBuilder(allowance, drafts[side.value], hooks))


async def _save(app: Firephase, side: Side, army: Army) -> str:
    asking = Ask(_("Save the army as"), longest=armies.MAX_ARMY_NAME)
    if name := await app.push_screen_wait(asking):
        async with telling_troubles(app):
            if armies.file_of(side, name):
                text = _("An army is saved under that name already.")
                await confirm(app, _("Replace it?"), text, _("replace"))
            armies.save_army(SavedArmy(side, name, army))
            return _("Saved as {name}.").format(name=plain(name))
    return ""


async def _load(app: Firephase, allowance: Allowance) -> Army | None:
    while True:
        saved = armies.saved_armies(allowance.side)
        items = [
            Item(path, plain(_name(path, army)), partial(_about, allowance, army))
            for path, army in saved.items()
        ]
        picker = Picker(_("Saved armies"), items, keys=lambda _path: {"d": _("delete")})
        if not (path := await app.push_screen_wait(picker)):
            return None
        async with telling_troubles(app):
            if picker.pressed == "d":
                await confirm(app, _("Delete it?"), plain(_name(path, saved[path])), _("delete"))
                remove_file(path)
            elif isinstance(army := saved[path], SavedArmy):
                return army.under(allowance.rules)


def _name(path: Path, army: SavedArmy | FileError) -> str:
    return army.name if isinstance(army, SavedArmy) else path.name


def _about(allowance: Allowance, saved: SavedArmy | FileError, width: int) -> list[Line]:
    if isinstance(saved, FileError):
        return paragraph(plain(f"{saved.place}: {saved.cause}".lstrip(": ")), width, "bad")
    army = saved.under(allowance.rules)
    cost = _("Cost: {cost} of {points}")
    return [
        [Span(cost.format(cost=cost_of(allowance.rules, army), points=allowance.points), "title")],
        *paragraph(army_words(allowance.rules, army), width),
        *(
            line
            for fault in allowance.faults(army)
            for line in paragraph(fault_words(fault, allowance), width, "bad")
        ),
    ]
