"""Picking a mission: a built-in one, a server's, one from the user's shelf, or any file."""

import asyncio
from collections.abc import Iterator, Mapping
from enum import Flag, auto
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from firephase.files.differences import differences
from firephase.files.missions import (
    BUILT_IN_IDS,
    CAMPAIGN_IDS,
    GENERATED_IDS,
    GENERATED_WAR,
    built_in_mission,
    is_generated,
)
from firephase.files.rulesets import EARLIER, load_ruleset, our_ruleset
from firephase.files.shelves import Shelf, load_scenario_under, stem_of
from firephase.files.text import FileError
from firephase.locales import _
from firephase.protocol.log import scenario_of
from firephase.protocol.messages import Create, Describe, Described
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.ruleset import Localised, Ruleset
from firephase.rules.model.scenario import HouseRule, Scenario
from firephase.words.names import named
from firephase_client.connection.link import Server
from firephase_client.connection.sending import sendable
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.files import open_file, open_shelf
from firephase_client.ui.kit.page import Cancelled, answer
from firephase_client.ui.kit.picker import Item, Picker, way_on
from firephase_client.ui.pages.mission_picker import (
    Listed,
    MissionPicker,
    broken_item,
    generated_item,
    mission_item,
)
from firephase_client.ui.pages.ruleset import ruleset_lines
from firephase_client.ui.text import Span, paragraph
from firephase_client.user.shelf import shelf_folder


class Wanted(Flag):
    """What a picker lists."""

    MISSION = auto()
    CAMPAIGN = auto()
    EITHER = MISSION | CAMPAIGN


class Picked(NamedTuple):
    """A mission by its `name` where it is offered, or else as the user's own `scenario`."""

    name: str
    scenario: Scenario | None = None
    ruleset: Ruleset | None = None  # if the user picked one, or the scenario names one
    described: Scenario | None = None  # a host's own, as his server has it

    @property
    def house_rules(self) -> tuple[HouseRule, ...]:
        """The mission's own."""
        return (self.scenario or self.described or built_in_mission(self.name)).house_rules

    def edits(self, the_servers: tuple[str, ...]) -> tuple[str, ...]:
        """Where the tables that it will be played under differ from the built-in ones."""
        if self.described and self.described.ruleset_file:
            return differences(self.described.ruleset)
        return differences(self.ruleset) if self.ruleset else the_servers

    def filled_in(self, create: Create) -> Create:
        """The request, with this mission in it. Raises `FileError` if it cannot be sent."""
        mission, text = (None, self.scenario.source) if self.scenario else (self.name, None)
        rules = self.ruleset.source if self.ruleset else None
        return sendable(replace(create, mission=mission, scenario=text, rules=rules), self.name)


class _Rules(NamedTuple):
    name: str
    ruleset: Ruleset | None  # none: the built-in one, or the server's


async def pick_scenario(app: Firephase, wanted: Wanted = Wanted.MISSION) -> Scenario:
    """Asks for a mission to play at this terminal. Raises `Cancelled` if the user goes back."""
    picked = await pick_mission(app, wanted=wanted)
    return picked.scenario or built_in_mission(picked.name, picked.ruleset)


async def pick_mission(
    app: Firephase,
    server: Server | None = None,
    offered: Mapping[str, Localised] | None = None,
    wanted: Wanted = Wanted.EITHER,
) -> Picked:
    """Asks for a mission among the user's own, and the server's or the built-in ones."""
    usual = rules = _Rules(_("the server's") if server else _("built-in"), None)
    fetch = partial(_fetch, server) if server else None
    row, heading = Listed("offered"), _("Pick a campaign") if wanted is Wanted.CAMPAIGN else ""
    while True:
        shelf = Shelf() if app.guest else await open_shelf(app, shelf_folder(), rules.ruleset)
        theirs = list(_offered_items(offered, rules.ruleset, wanted))
        if server and server.own:  # it offers this very shelf
            theirs = [item for item in theirs if item.map or item.value.name not in shelf.missions]
        items = [
            mission_item(Listed("own", stem), scenario, _("yours"))
            for stem, scenario in shelf.missions.items()
            if _sort_of(scenario) in wanted
        ]
        items += [*theirs, *_generated_items(offered, row.name, wanted)]
        items += starmap(broken_item, shelf.faults.items())
        items += [] if app.guest else [_file_item()]
        last = (n for n, item in enumerate(items) if item.value.name == row.name)
        index = 0 if row == Listed("offered") else next(last, 0)
        label = None if app.guest else rules.name
        page = MissionPicker(items, index, label, fetch, rules.ruleset, heading=heading)
        row = await answer(app, page)
        try:
            match row:
                case Listed("rules"):
                    rules = await _pick_rules(app, shelf, usual, rules)
                case Listed("own", name):
                    return _own(name, shelf.missions[name], rules.ruleset)
                case Listed("generated", name):  # as text, so that any server gives the map shown
                    drawn = built_in_mission(name, rules.ruleset)
                    return Picked(name.partition(":")[0], drawn, rules.ruleset)
                case Listed("file"):
                    read = partial(_from_file, rules.ruleset, wanted)
                    return await open_file(app, _("A mission from a file"), "farm.toml", read)
                case Listed("offered", name) if fetch and name not in BUILT_IN_IDS:
                    return Picked(name, None, rules.ruleset, await fetch(name))
                case _:
                    return Picked(row.name, None, rules.ruleset)
        except Cancelled:
            continue


def _own(name: str, scenario: Scenario, ruleset: Ruleset | None) -> Picked:
    return Picked(name, scenario, scenario.ruleset if scenario.ruleset_file else ruleset)


async def _from_file(ruleset: Ruleset | None, wanted: Wanted, path: Path) -> Picked:
    if _sort_of(scenario := load_scenario_under(path, ruleset)) in wanted:
        return _own(stem_of(path), scenario, ruleset)
    if wanted is Wanted.CAMPAIGN:
        raise FileError(str(path), "", _("this is one mission, and not a campaign"))
    raise FileError(str(path), "", _("this is a campaign, and one map is needed here"))


def _sort_of(scenario: Scenario) -> Wanted:
    return Wanted.CAMPAIGN if isinstance(scenario, Campaign) else Wanted.MISSION


def _sort_named(mission: str) -> Wanted:
    return Wanted.CAMPAIGN if mission in (*CAMPAIGN_IDS, GENERATED_WAR) else Wanted.MISSION


async def _fetch(server: Server, mission: str) -> Scenario:
    texts = await server.ask(Describe(mission), Described)
    return await asyncio.to_thread(scenario_of, texts.scenario, texts.ruleset)


def _offered_items(
    offered: Mapping[str, Localised] | None, ruleset: Ruleset | None, wanted: Wanted
) -> Iterator[Item[Listed]]:
    for mission in BUILT_IN_IDS if offered is None else offered:
        if is_generated(mission) or _sort_named(mission) not in wanted:
            continue
        row = Listed("offered", mission)
        if offered and mission not in BUILT_IN_IDS:
            yield Item(row, [Span(_("the host's") + "  ", "dim"), Span(named(offered[mission]))])
            continue
        try:
            yield mission_item(row, built_in_mission(mission, ruleset))
        except FileError as fault:  # the ruleset lacks one of its types
            yield broken_item(mission, fault)


def _generated_items(
    offered: Mapping[str, Localised] | None, last: str, wanted: Wanted
) -> Iterator[Item[Listed]]:
    """The map or war that was `last` in view is kept."""
    for mission in GENERATED_IDS:
        if _sort_named(mission) in wanted and (offered is None or mission in offered):
            yield generated_item(last if last.startswith(f"{mission}:") else mission)


def _file_item() -> Item[Listed]:
    about = _("Any file on this computer. Those in {folder} are always listed here.")
    return way_on(Listed("file"), _("From a file"), about.format(folder=shelf_folder()))


async def pick_ruleset(app: Firephase) -> Ruleset:
    """Asks for a ruleset: built in, on the shelf or in any file. Going back raises `Cancelled`."""
    usual = _Rules(_("built-in"), load_ruleset())
    picked = await _pick_rules(app, await open_shelf(app, shelf_folder()), usual, usual)
    return picked.ruleset or load_ruleset()


async def _pick_rules(app: Firephase, shelf: Shelf, usual: _Rules, now: _Rules) -> _Rules:
    choices = [usual, *(_Rules(stem, ruleset) for stem, ruleset in shelf.rulesets.items())]
    choices.append(_Rules(_("as in {release}").format(release=EARLIER), our_ruleset(EARLIER)))
    about = partial(paragraph, _("A mission that names a ruleset of its own keeps that one."))
    items = [
        Item(Listed("rules", name), name, partial(ruleset_lines, ruleset) if ruleset else about)
        for name, ruleset in choices
    ]
    index = choices.index(now) if now in choices else 0
    page = Picker(_("Pick the rules"), [*items, _file_item()], index)
    if (await answer(app, page)).kind == "rules":
        return choices[page.index]

    async def read(path: Path) -> _Rules:
        return _Rules(stem_of(path), load_ruleset(path))

    return await open_file(app, _("Rules from a file"), "scouts.toml", read)
