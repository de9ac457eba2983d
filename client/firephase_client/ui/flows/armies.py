"""Building an army, in turn 0 or outside a battle, with saving and loading, and placing it."""

from collections import Counter
from collections.abc import Awaitable, Mapping
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from firephase.files.armies import SavedArmy
from firephase.files.rulesets import load_ruleset
from firephase.files.text import FileError
from firephase.generator.sizes import SIZES
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.model.events import Phase
from firephase.rules.model.orders import ChooseArmy, Order
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Allowance, Army, cost_of
from firephase.rules.setup.recruiting import random_army
from firephase.words.armies import army_words, fault_words
from firephase.words.names import side_name
from firephase_client.play.controller import Controller
from firephase_client.play.placing import Placing
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.dialogs import read_mission
from firephase_client.ui.battle.mode import Mode
from firephase_client.ui.battle.modes.deploy import DeployMode
from firephase_client.ui.battle.modes.preparing import unless_overtaken
from firephase_client.ui.flows.files import open_shelf
from firephase_client.ui.flows.modes import run_mode
from firephase_client.ui.flows.setup import side_field
from firephase_client.ui.flows.troubles import confirm, telling_troubles
from firephase_client.ui.kit.dialogs import Ask, Confirm
from firephase_client.ui.kit.fields import OneOf
from firephase_client.ui.kit.form import Form
from firephase_client.ui.kit.picker import Item, Picker
from firephase_client.ui.pages.army import ArmyBuilder, BuilderHooks
from firephase_client.ui.text import Line, Span, paragraph
from firephase_client.user import saved_armies as armies
from firephase_client.user.shelf import remove_file, shelf_folder


async def prepare(
    app: Firephase, controller: Controller, given: Mapping[Side, Army], host: Mode[Any], side: Side
) -> Order | None:
    """Asks for the army or the placement that is due. A side with a `given` army is not asked."""
    asking: Awaitable[Order | None]
    if controller.battle.phase is not Phase.ARMY:
        asking = run_mode(app, DeployMode(Placing(controller), host))
    elif side in given:
        return ChooseArmy(dict(given[side]))
    else:
        asking = _army(app, controller, host, side)
    return await unless_overtaken(host, controller, side, asking)


async def _army(
    app: Firephase, controller: Controller, host: Mode[Any], side: Side
) -> Order | None:
    def keep(army: Army) -> None:
        controller.keep_drafts(side, [ChooseArmy(dict(army))])

    battle = controller.battle
    allowance, mission = Allowance.of(battle.scenario, side), partial(read_mission, app, battle)
    match controller.notes.drafts_of(battle, side):
        case [ChooseArmy(units)]:
            army = Counter(units)
        case _:  # The enemy must not be able to work this one out, so nothing in the log seeds it.
            keep(army := Counter(random_army(allowance, Random())))
    hooks = _hooks(app, allowance)._replace(show_mission=mission, notes=host.notes, keep=keep)
    built = await app.push_screen_wait(ArmyBuilder(allowance, army, hooks))
    return ChooseArmy(dict(built)) if built else None


async def army_workshop(app: Firephase) -> None:
    """Builds and saves armies outside a battle, until the user goes back from the form."""
    labels = {
        "generated-small": _("small battle: {points}"),
        "generated-medium": _("medium battle: {points}"),
        "generated-large": _("large battle: {points}"),
    }
    budgets = {str(s.points): labels[name].format(points=s.points) for name, s in SIZES.items()}
    own = {} if app.guest else (await open_shelf(app, shelf_folder())).rulesets
    names = {"": _("built-in"), **{stem: plain(stem) for stem in own}}
    side, budget = side_field(), OneOf(_("Budget"), next(iter(budgets)), budgets)
    rules = OneOf(_("Rules"), "", names)
    fields, drafts = [side, budget, *([rules] if own else [])], {s: Counter[str]() for s in Side}
    with app.asking_before_exit(may_leave := partial(_may_lose, app, drafts)):
        while True:
            if await app.push_screen_wait(Form(_("Armies"), fields, _("Build"))):
                ruleset = own.get(rules.value) or load_ruleset()
                allowance = Allowance(ruleset, Side(side.value), int(budget.value))
                builder = ArmyBuilder(allowance, drafts[allowance.side], _hooks(app, allowance))
                await app.push_screen_wait(builder)
            elif await may_leave():
                return


async def _may_lose(app: Firephase, drafts: Mapping[Side, Army]) -> bool:
    """Asks first, if any of these armies is not among the saved ones."""
    unsaved = [side for side, army in drafts.items() if army and not armies.is_saved(side, army)]
    text = [_("Your army: {side}").format(side=side_name(side)) for side in unsaved]
    asking = Confirm(_("The changes are not saved"), text, _("Leave without saving").lower())
    return not unsaved or bool(await app.push_screen_wait(asking))


def _hooks(app: Firephase, allowance: Allowance) -> BuilderHooks:
    return BuilderHooks(partial(_save, app, allowance.side), partial(_load, app, allowance))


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
    words = _("Cost: {cost} of {points}")
    cost = words.format(cost=cost_of(allowance.rules, army), points=allowance.points)
    lines = [[Span(cost, "title")], *paragraph(army_words(allowance.rules, army), width)]
    for fault in allowance.faults(army):
        lines += paragraph(fault_words(fault, allowance), width, "bad")
    return lines
