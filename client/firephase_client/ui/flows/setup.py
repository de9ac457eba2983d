"""The questions before a new battle."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TypeVar

from firephase.files.missions import built_in_mission, mission_ids
from firephase.locales import _
from firephase.rules.battle import Battle
from firephase.rules.ruleset import Localised
from firephase.rules.scenario import Scenario
from firephase.rules.units import Side
from firephase.words.names import named, side_name
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.troubles import Cancelled
from firephase_client.ui.map.backdrop import backdrop_of
from firephase_client.ui.pages.fields import Choice, Typed
from firephase_client.ui.pages.mission import preview
from firephase_client.ui.pages.picker import Item, Picker

T = TypeVar("T")


async def pick_mission(app: Firephase, offered: Mapping[str, Localised] | None = None) -> str:
    """From those that a server offers, or from our own."""
    ours = {mission: built_in_mission(mission) for mission in mission_ids()}
    titles = offered if offered is not None else {id_: ours[id_].name for id_ in ours}
    items = [
        mission_item(id_, ours[id_]) if id_ in ours else Item(id_, named(title))
        for id_, title in titles.items()
    ]
    if mission := await app.push_screen_wait(Picker(_("Pick a mission"), items)):
        return mission
    raise Cancelled


def mission_item(value: T, scenario: Scenario) -> Item[T]:
    """A mission for a `Picker`, with its briefing and its map."""
    backdrop = backdrop_of(Battle.start(scenario))
    return Item(value, named(scenario.name), partial(preview, scenario), backdrop)


def side_field(first: Side = Side.STEEL) -> Choice:
    """Which side to play."""
    about = _("The Steel Warriors of Lianra invade the Former Empire of Keno.")
    return Choice(_("Your side"), first, {side: side_name(side) for side in Side}, about=about)


def level_field(levels: Iterable[str]) -> Choice:
    """Which of these bots to play."""
    names = {
        "random": _("random: does anything"),
        "regular": _("regular: a fair fight"),
        "veteran": _("veteran: plays to win"),
    }
    return Choice(_("Bot"), "regular", {level: names[level] for level in levels if level in names})


def password_field(about: str) -> Typed:
    """A password that may be left empty."""
    return Typed(_("Password"), "", _("none: anyone may come in"), secret=True, about=about)
