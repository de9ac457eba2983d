"""The page for picking a mission, and the rules to play it under."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

from firephase.files.text import FileError
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.battle import Battle
from firephase.rules.scenario import Scenario
from firephase.words.names import named
from firephase_client.problems import TROUBLES
from firephase_client.ui.map.backdrop import backdrop_of
from firephase_client.ui.pages.mission import preview
from firephase_client.ui.pages.picker import Item, Picker
from firephase_client.ui.pages.widgets.key_line import Shortcut
from firephase_client.ui.text import Span, paragraph


class Row(NamedTuple):
    """What a line of the list stands for. `name` is a mission's id, or a file's stem."""

    kind: Literal["offered", "own", "broken", "file", "rules"]
    name: str = ""


class MissionPicker(Picker[Row]):
    """`rules` names the ruleset, if the user may pick another. `fetch` gets a server's mission."""

    def __init__(
        self,
        items: Sequence[Item[Row]],
        index: int,
        rules: str | None,
        fetch: Callable[[str], Awaitable[Scenario]] | None = None,
    ) -> None:
        super().__init__(_("Pick a mission"), items, index)
        self._rules, self._fetch = rules, fetch
        self._asked: set[Row] = set()

    def shortcuts(self) -> list[Shortcut]:
        """A file that is broken cannot be picked."""
        item = self.highlighted
        keys = [] if item and item.value.kind == "broken" else super().shortcuts()
        if self._rules:
            label = _("rules: {name}").format(name=self._rules)
            row = Row("rules", item.value.name if item else "")
            keys.append(Shortcut("r", label, partial(self.close, row)))
        return keys

    def on_option_list_option_highlighted(self) -> None:
        """Asks the server for a mission that only it has."""
        item = self.highlighted
        unseen = item and item.value.kind == "offered" and not item.map
        if self._fetch and item and unseen and item.value not in self._asked:
            self._asked.add(item.value)
            self.run_worker(self._look_up(item))

    async def _look_up(self, item: Item[Row]) -> None:
        assert self._fetch
        with suppress(*TROUBLES):  # it can be picked unseen, and creating it names any trouble
            scenario = await self._fetch(item.value.name)
            self.replace(item, mission_item(item.value, scenario)._replace(label=item.label))


def mission_item(row: Row, scenario: Scenario, note: str = "") -> Item[Row]:
    """With its briefing and its map. The `note` stands after its name."""
    label = [Span(named(scenario.name) or row.name), Span(f"  {note}" if note else "", "dim")]
    return Item(row, label, partial(preview, scenario), backdrop_of(Battle.start(scenario)))


def broken_item(row: Row, fault: FileError) -> Item[Row]:
    """With what is wrong in place of a briefing."""
    label = [Span(row.name, "dim"), Span("  " + _("has a fault"), "bad")]
    return Item(row, label, partial(paragraph, plain(str(fault))))
