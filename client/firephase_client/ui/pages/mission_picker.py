"""The page for picking a mission, and the rules to play it under."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

from textual import work

from firephase.files.missions import GENERATED_WAR, built_in_mission, with_seed
from firephase.files.text import FileError
from firephase.locales import N_, _
from firephase.plain import plain
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.scenario import Scenario
from firephase.words.names import named
from firephase_client.problems import TROUBLES
from firephase_client.ui.kit.page import Shortcut
from firephase_client.ui.kit.picker import Item, Picker
from firephase_client.ui.map.backdrop import backdrop_of
from firephase_client.ui.pages.mission import preview
from firephase_client.ui.text import Line, Span, paragraph

_GENERATED = {
    "generated-small": N_("New map: small"),
    "generated-medium": N_("New map: medium"),
    "generated-large": N_("New map: large"),
    GENERATED_WAR: N_("A new war"),
}


class Listed(NamedTuple):
    """What a line of the list stands for. `name` is a mission's id, or a file's stem."""

    kind: Literal["offered", "generated", "own", "broken", "file", "rules", "type", "new"]
    name: str = ""


class MissionPicker(Picker[Listed]):
    """`rules` names the ruleset, if the user may pick another. `fetch` gets a server's mission.

    A generated mission's map is drawn under `ruleset` when it is first looked at. Its row then
    has the seed in its name.
    """

    def __init__(
        self,
        items: Sequence[Item[Listed]],
        index: int,
        rules: str | None,
        fetch: Callable[[str], Awaitable[Scenario]] | None = None,
        ruleset: Ruleset | None = None,
        *,
        heading: str = "",
    ) -> None:
        super().__init__(heading or _("Pick a mission"), items, index)
        self._rules, self._fetch, self._ruleset = rules, fetch, ruleset
        self._asked: set[Listed] = set()

    def shortcuts(self) -> list[Shortcut]:
        """A file that is broken cannot be picked."""
        item = self.highlighted
        keys = [] if item and item.value.kind == "broken" else super().shortcuts()
        if item and item.value.kind == "generated":
            another = _("another war") if GENERATED_WAR in item.value.name else _("another map")
            keys.append(Shortcut("n", another, partial(self._draw, item, again=True)))
        if self._rules:
            label = _("rules: {name}").format(name=self._rules)
            row = Listed("rules", item.value.name if item else "")
            keys.append(Shortcut("r", label, partial(self.close, row)))
        return keys

    def on_option_list_option_highlighted(self) -> None:
        """Draws a generated map, or asks the server for a mission that only it has."""
        item = self.highlighted
        if item and item.value.kind == "generated" and not item.about:
            self._draw(item)
        unseen = item and item.value.kind == "offered" and not item.map
        if self._fetch and item and unseen and item.value not in self._asked:
            self._asked.add(item.value)
            self.run_worker(self._look_up(item))

    @work(exclusive=True, group="drawing")
    async def _draw(self, item: Item[Listed], *, again: bool = False) -> None:
        mission = with_seed(item.value.name.partition(":")[0] if again else item.value.name)
        try:
            scenario = await asyncio.to_thread(built_in_mission, mission, self._ruleset)
            drawn = mission_item(Listed("generated", mission), scenario)
            drawn = drawn._replace(about=partial(_titled, scenario))
        except FileError as fault:  # the ruleset cannot build armies
            drawn = broken_item(mission, fault)
        self.replace(item, drawn._replace(label=item.label))

    async def _look_up(self, item: Item[Listed]) -> None:
        assert self._fetch
        with suppress(*TROUBLES):  # it can be picked unseen, and creating it names any trouble
            scenario = await self._fetch(item.value.name)
            self.replace(item, mission_item(item.value, scenario)._replace(label=item.label))


def mission_item(row: Listed, scenario: Scenario, note: str = "") -> Item[Listed]:
    """Lists a mission with its briefing and its map. The `note` goes first, so it is never cut."""
    war = isinstance(scenario, Campaign)
    label = [Span(note and f"{note}  ", "dim"), Span(named(scenario.name) or row.name)]
    label += [Span("  " + _("campaign"), "dim")] * war
    map_ = None if war else backdrop_of(Battle.start(scenario))
    return Item(row, label, partial(preview, scenario), map_)


def generated_item(mission: str) -> Item[Listed]:
    """Lists a generated mission, whose map is drawn later. Its name may hold a seed."""
    return Item(Listed("generated", mission), _(_GENERATED[mission.partition(":")[0]]))


def _titled(scenario: Scenario, width: int) -> list[Line]:
    return [*paragraph(named(scenario.name), width, "title"), *preview(scenario, width)]


def broken_item(name: str, fault: FileError) -> Item[Listed]:
    """Lists a broken file, with its fault in place of a briefing."""
    label = [Span(name, "dim"), Span("  " + _("has a fault"), "bad")]
    return Item(Listed("broken", name), label, partial(paragraph, plain(str(fault))))
