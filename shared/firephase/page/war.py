"""What the page tells of a campaign: its battles, who holds what, and its story."""

from collections.abc import Iterator
from typing import Any

from firephase.locales import _
from firephase.rules.model.campaign import Sector
from firephase.rules.model.units import Side
from firephase.rules.model.war import War
from firephase.words.campaigns import prize_words, supply_words
from firephase.words.chronicle import chronicle, roll_of_the_dead
from firephase.words.names import named, side_name

_Line = tuple[str, Side | None]  # with the side whose colour it takes


def war_json(war: War) -> dict[str, Any]:
    """Returns each battle that has its sector, and the sections of the War tab."""
    battles = [(named(past.sector.scenario.name), past.winner) for past in war.fought]
    battles += [(named(war.sector.scenario.name), None)] if war.sector else []
    sections = [(title, lines) for title, lines in _sections(war) if lines]
    return {"length": war.campaign.battles, "battles": battles, "sections": sections}


def _sections(war: War) -> Iterator[tuple[str, list[_Line]]]:
    stories = zip(chronicle(war), war.fought, strict=True)
    yield _("Chronicle"), [(story, past.winner) for story, past in stories]
    for front in war.campaign.fronts.values():
        lines = [_holding(war, sector) for sector in war.campaign.sectors_on(front)]
        if front.supply:
            whole = _("held whole, it gives {supply}").format(supply=supply_words(front.supply))
            holder = next((side for side in Side if front in war.fronts_of(side)), None)
            lines.append((f"{named(front.name)}: {whole}", holder))
        yield named(front.name), lines
    fallen = [(line, side) for side in reversed(Side) for line in roll_of_the_dead(war, side)]
    yield _("Roll of the dead"), list(fallen)


def _holding(war: War, sector: Sector) -> _Line:
    """Until a side holds it, both sides' prizes are named."""
    holder = next((past.winner for past in war.fought if past.sector is sector), None)
    rules, sides = war.campaign.ruleset, [holder] if holder else reversed(Side)
    prizes = " / ".join(dict.fromkeys(prize_words(sector.prize, rules, side) for side in sides))
    state = side_name(holder) if holder else _("nobody")
    return f"{named(sector.scenario.name)}: {state} ({prizes})", holder
