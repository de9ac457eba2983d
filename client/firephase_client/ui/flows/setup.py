"""The questions before a new battle."""

from collections.abc import Iterable, Mapping
from functools import partial

from firephase.files.missions import built_in_mission, mission_ids
from firephase.locales import _
from firephase.rules.ruleset import Localised
from firephase.rules.units import Side
from firephase.words.names import named, side_name
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.troubles import Cancelled
from firephase_client.ui.pages.form import Field, Form
from firephase_client.ui.pages.mission import preview
from firephase_client.ui.pages.picker import Item, Picker
from firephase_client.ui.text import Span


async def pick_mission(app: Firephase, offered: Mapping[str, Localised] | None = None) -> str:
    """From those that a server offers, or from our own."""
    ours = {mission: built_in_mission(mission) for mission in mission_ids()}
    titles = offered if offered is not None else {id_: ours[id_].name for id_ in ours}
    items = [
        Item(id_, [Span(named(title))], partial(preview, ours[id_]) if id_ in ours else None)
        for id_, title in titles.items()
    ]
    if mission := await app.push_screen_wait(Picker(_("Pick a mission"), items)):
        return mission
    raise Cancelled


async def fill_in(
    app: Firephase, heading: str, fields: Iterable[Field], go: str, note: str = ""
) -> None:
    if not await app.push_screen_wait(Form(heading, list(fields), go, note)):
        raise Cancelled


def side_field(first: Side = Side.STEEL) -> Field:
    about = _("The Steel Warriors of Lianra invade the Former Empire of Keno.")
    return Field(_("Your side"), first, {side: side_name(side) for side in Side}, about)


def level_field(levels: Iterable[str]) -> Field:
    names = {
        "random": _("random: does anything"),
        "regular": _("regular: a fair fight"),
        "veteran": _("veteran: plays to win"),
    }
    return Field(_("Bot"), "regular", {level: names[level] for level in levels if level in names})
